import click

from specplumb.cli import options as shared
from specplumb.cli.console import show, show_lines
from specplumb.cli.opening import open_catalog
from specplumb.cli.reading import chosen, read_units
from specplumb.errors import CannotCheck
from specplumb.lint.source_lines import SourceLines
from specplumb.plans.briefs import Brief, briefs_of, symbols_named
from specplumb.project.catalog import Catalog
from specplumb.project.location import Location
from specplumb.readers.spelling import did_you_mean
from specplumb.report.briefs import brief_data, brief_lines, choice_lines
from specplumb.report.json_text import as_json

_MOST_IN_FULL = 3


@click.command("show")
@click.argument("name", metavar="ID")
@shared.paths_argument
@shared.format_option("text", "json")
@shared.location_options
def command(location: Location, name: str, format_name: str) -> None:
    """Show one element with all that it is tied to.

    For a task, that is what it takes to do it; for a requirement, what a change would affect.
    If several specs or files have the ID, PATHS choose.
    """
    briefs = _find(open_catalog(location), name)
    if format_name == "json":
        show(as_json({"version": 1, "matches": list(map(brief_data, briefs))}))
    elif len({each.unit for each in briefs}) > 1 or len(briefs) > _MOST_IN_FULL:
        show_lines(choice_lines(briefs))
    else:
        show("\n".join("\n".join(brief_lines(each)) + "\n" for each in briefs))


def _find(catalog: Catalog, name: str) -> list[Brief]:
    lines = SourceLines(catalog.project.source)
    briefs: list[Brief] = []
    known: set[str] = set()
    for unit in read_units(catalog):
        briefs += briefs_of(unit, symbols_named(unit, name), lines)
        known.update(each.id for each in unit.symbols)
    if not briefs:
        where = ", ".join(filter(None, catalog.project.named)) or "any spec"
        raise CannotCheck(f"{name} is not defined in {where}.{did_you_mean(name, sorted(known))}")
    briefs = [each for each in briefs if each.symbol.id == name] or briefs
    return chosen(catalog.project, briefs, lambda each: each.symbol.span.path)
