from collections.abc import Iterable

import click

from specplumb.cli import options as shared
from specplumb.cli.console import show, show_lines
from specplumb.cli.opening import open_catalog
from specplumb.cli.reading import chosen, read_with_code
from specplumb.errors import CannotCheck
from specplumb.lint.source_lines import SourceLines
from specplumb.model.code_links import CodeLinks
from specplumb.model.unit import Unit
from specplumb.plans.briefs import Brief, briefs_of, symbols_named
from specplumb.project.catalog import Catalog
from specplumb.project.location import Location
from specplumb.readers.spelling import did_you_mean
from specplumb.report.briefs import brief_data, brief_lines, choice_lines
from specplumb.report.code_links import tally_data, tally_sentences
from specplumb.report.json_text import as_json

_MOST_IN_FULL = 3


@click.command("show")
@click.argument("name", metavar="ID")
@shared.paths_argument
@shared.format_option("text", "json")
@shared.code_options
@shared.location_options
def command(location: Location, name: str, format_name: str, junit: tuple[str, ...] | None) -> None:
    """Show one element with all that it is tied to.

    For a task, that is what it takes to do it; for a requirement, what a change would affect.
    If several specs or files have the ID, PATHS choose.
    """
    catalog = open_catalog(location)
    units, code = read_with_code(catalog, junit)
    briefs = _find(catalog, name, units, code)
    if format_name == "json":
        show(as_json({"version": 1, "matches": list(map(brief_data, briefs)), **tally_data(code)}))
    elif len({each.unit for each in briefs}) > 1 or len(briefs) > _MOST_IN_FULL:
        show_lines(choice_lines(briefs))
    else:
        show("\n".join("\n".join(brief_lines(each)) + "\n" for each in briefs))
        if code:
            show_lines(["", *tally_sentences(code.tally)])


def _find(catalog: Catalog, name: str, units: Iterable[Unit], code: CodeLinks | None) -> list[Brief]:
    lines = SourceLines(catalog.project.source)
    briefs: list[Brief] = []
    known: set[str] = set()
    for unit in units:
        briefs += briefs_of(unit, symbols_named(unit, name), lines, code)
        known.update(each.id for each in unit.symbols)
    if not briefs:
        where = ", ".join(filter(None, catalog.project.named)) or "any spec"
        raise CannotCheck(f"{name} is not defined in {where}.{did_you_mean(name, sorted(known))}")
    briefs = [each for each in briefs if each.symbol.id == name] or briefs
    return chosen(catalog.project, briefs, lambda each: each.symbol.span.path)
