import click

from specplumb.cli import options as shared
from specplumb.cli.console import show
from specplumb.cli.opening import open_catalog
from specplumb.cli.reading import read_with_code
from specplumb.project.location import Location
from specplumb.report import trace_mermaid
from specplumb.report.code_links import tally_data, tally_sentences
from specplumb.report.json_text import as_json
from specplumb.report.trace import unit_data, unit_lines


@click.command("trace")
@shared.paths_argument
@shared.format_option("text", "json", "mermaid", "html")
@shared.code_options
@shared.location_options
def command(location: Location, format_name: str, junit: tuple[str, ...] | None) -> None:
    """Show requirements, tasks and their links, as they were read."""
    if junit is not None and format_name == "mermaid":
        raise click.UsageError("--code and --junit go with the formats text, json and html.")
    catalog = open_catalog(location)
    units, code = read_with_code(catalog, junit)
    if format_name == "json":
        show(as_json({"version": 1, "units": [unit_data(each, code) for each in units], **tally_data(code)}))
    elif format_name == "mermaid":
        show(trace_mermaid.render(units))
    elif format_name == "html":
        from specplumb.cli.page import trace_page

        show(trace_page(catalog, units, code))
    else:
        parts = [
            *(list(unit_lines(unit, code)) for unit in units),
            *([tally_sentences(code.tally)] if code else []),
        ]
        show("\n".join("\n".join(each) + "\n" for each in parts))
