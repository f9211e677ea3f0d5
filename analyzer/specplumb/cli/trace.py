import click

from specplumb.cli import options as shared
from specplumb.cli.console import show
from specplumb.cli.reading import read_units
from specplumb.project.location import Location
from specplumb.project.project import open_project
from specplumb.report.escaping import as_json
from specplumb.report.trace import unit_data, unit_lines


@click.command("trace")
@shared.paths_argument
@shared.format_option("text", "json", "mermaid", "html")
@shared.location_options
def command(location: Location, format_name: str) -> None:
    """Show requirements, tasks and their links, as they were read."""
    project = open_project(location)
    units = read_units(project)
    if format_name == "json":
        show(as_json({"version": 1, "units": list(map(unit_data, units))}))
    elif format_name == "mermaid":
        from specplumb.report import trace_mermaid

        show(trace_mermaid.render(units))
    elif format_name == "html":
        from specplumb.lint.checker import Options
        from specplumb.lint.run import check
        from specplumb.report import trace_html

        show(trace_html.render(units, check(project, Options())))
    else:
        show("\n".join("\n".join(unit_lines(unit)) + "\n" for unit in units))
