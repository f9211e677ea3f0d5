import os
from collections.abc import Iterator

import click

from specplumb.cli import options as shared
from specplumb.cli.console import show_error, show_lines, show_patch, warn
from specplumb.cli.opening import open_catalog
from specplumb.cli.reading import chosen
from specplumb.errors import CannotCheck
from specplumb.lint.rewrites import Plan
from specplumb.lint.source_lines import SourceLines
from specplumb.messages import counted, listed, shorten
from specplumb.model.site import Site
from specplumb.model.symbols import Symbol
from specplumb.plans.briefs import symbols_named
from specplumb.project.catalog import Catalog
from specplumb.project.location import Location
from specplumb.readers.spelling import did_you_mean
from specplumb.renaming.choosing import is_a_position, original
from specplumb.renaming.in_code import InCode, citations
from specplumb.renaming.plan import Renaming, plan_rename
from specplumb.report.escaping import for_terminal
from specplumb.sources.writing import write_files

_MOST_LISTED = 10


@click.command("rename")
@click.argument("old")
@click.argument("new")
@click.argument("paths", nargs=-1, metavar="[PATH]")
@click.option("--diff", is_flag=True, help="Only show the edits, as a patch.")
@click.option("--links-only", is_flag=True, help="Leave the id alone where running text mentions it.")
@shared.location_options
def command(location: Location, old: str, new: str, diff: bool, links_only: bool) -> None:
    """Rename an id and every reference to it, in all files or none.

    If several specs or files have the id, PATH chooses. Citations in code are listed, and not changed.
    """
    catalog = open_catalog(location)
    project = catalog.project
    site, symbol = _find(catalog, old)
    renaming = plan_rename(catalog, site, symbol, new, links_only)
    in_code = citations(catalog, site, symbol)
    rewrites = [*renaming.rewrites, *filter(None, [renaming.baseline])]
    report = list(_report(renaming, in_code, SourceLines(project.source)))
    if diff:
        show_patch(b"".join(each.patch(renaming.moves) for each in rewrites))
    else:
        moves = {
            os.path.join(project.root, before): os.path.join(project.root, after)
            for before, after in renaming.moves.items()
        }
        write_files(Plan(project.root, rewrites, 1).contents(), moves)
    places = f"{counted(len(renaming.edits), 'place')} in {counted(len(renaming.rewrites), 'file')}"
    if diff:
        warn("diff", f"This would rename {symbol.id} to {new}: {places}.")
        for line in report:
            show_error(line)
    else:
        show_lines(map(for_terminal, [f"Renamed {symbol.id} to {new}: {places}.", *report]))
    for remark in renaming.remarks:
        warn("note", remark)


def _find(catalog: Catalog, name: str) -> tuple[Site, Symbol]:
    skipped = list(catalog.project.skipped)
    found: dict[tuple[Site, Symbol], None] = {}
    known: set[str] = set()
    for site in catalog.sites(skipped):
        unit = catalog.unit(site)
        found |= {(site, original(unit, each)): None for each in symbols_named(unit, name)}
        known |= unit.table.all_ids
    for reason in skipped:
        warn("skipped", reason)
    if not found:
        where = ", ".join(filter(None, catalog.project.named)) or "any spec"
        raise CannotCheck(f"{name} is not defined in {where}.{did_you_mean(name, sorted(known))}")
    exact = [each for each in found if each[1].id == name] or list(found)
    matches = chosen(catalog.project, exact, lambda each: each[1].span.path)
    lines = SourceLines(catalog.project.source)
    if len(matches) > 1 and not all(is_a_position(symbol, lines) for _, symbol in matches):
        places = [
            f"{each.span.path}:{each.span.line} ({'positional ' * is_a_position(each, lines)}{each.kind})"
            for _, each in matches
        ]
        raise CannotCheck(
            f"{name} is defined in {len(matches)} places: {listed(places, _MOST_LISTED)}. "
            "Add the path of the one that you mean."
        )
    return matches[0]


def _report(renaming: Renaming, in_code: InCode, lines: SourceLines) -> Iterator[str]:
    for rewrite in renaming.rewrites:
        moved = renaming.moves.get(rewrite.path)
        yield f"  {rewrite.path}" + (f" -> {moved}" if moved else "")
    if renaming.baseline:
        yield f"  {renaming.baseline.path}, so that its findings stay absorbed"
    for title, spans in (
        ("in the specs", renaming.left_alone),
        ("in code", in_code.cited),
        ("in code that may mean another spec's id", in_code.doubtful),
    ):
        rows = sorted({(each.path, each.line) for each in spans})
        if rows:
            yield f"Left alone {title}, {counted(len(rows), 'line')}:"
        for path, line in rows:
            yield f"  {path}:{line}: {shorten(lines.line(path, line))}"
