import click

from specplumb.cli import options as shared
from specplumb.cli.console import show
from specplumb.cli.opening import open_catalog
from specplumb.cli.reading import read_units
from specplumb.lint.result import Options
from specplumb.lint.run import check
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
        from specplumb.report import trace_html

        show(trace_html.render(units, check(catalog, Options())))
    else:
        show("\n".join("\n".join(unit_lines(unit)) + "\n" for unit in units))
