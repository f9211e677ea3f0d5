from collections.abc import Iterable

import click

from specplumb.cli import options as shared
from specplumb.cli.console import show
from specplumb.cli.opening import open_catalog
from specplumb.cli.reading import read_units
from specplumb.lint.result import Options
from specplumb.lint.run import check
from specplumb.lint.source_lines import SourceLines
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog
from specplumb.project.location import Location
from specplumb.report import trace_mermaid
from specplumb.report.json_text import as_json
from specplumb.report.trace import unit_data, unit_lines


@click.command("trace")
@shared.paths_argument
@shared.format_option("text", "json", "mermaid", "html")
@shared.location_options
def command(location: Location, format_name: str) -> None:
    """Show requirements, tasks and their links, as they were read."""
    catalog = open_catalog(location)
    units = read_units(catalog)
    if format_name == "json":
        show(as_json({"version": 1, "units": list(map(unit_data, units))}))
    elif format_name == "mermaid":
        show(trace_mermaid.render(units))
    elif format_name == "html":
        show(_page(catalog, units))
    else:
        show("\n".join("\n".join(unit_lines(unit)) + "\n" for unit in units))


def _page(catalog: Catalog, units: Iterable[Unit]) -> str:
    from specplumb.plans.briefs import wording
    from specplumb.report import trace_html
    from specplumb.report.trace_html.outline import Outline, Texts, outline_of

    lines = SourceLines(catalog.project.source)

    def with_texts(outline: Outline) -> tuple[Outline, Texts]:
        wordings = {each.span: wording(each, lines) for each in outline.unit.requirements}
        return outline, Texts(wordings, {each: lines.excerpt(each) for each in outline.extents()})

    report = check(catalog, Options(with_progress=True))
    return trace_html.render(map(with_texts, map(outline_of, units)), report)
