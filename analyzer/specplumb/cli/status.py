import click

from specplumb.cli import options as shared
from specplumb.cli.console import Progress, show, show_lines
from specplumb.cli.notices import say_what_was_skipped
from specplumb.cli.opening import open_catalog
from specplumb.cli.reading import chosen
from specplumb.lint.result import Options
from specplumb.lint.run import check
from specplumb.project.location import Location
from specplumb.report.json_text import as_json
from specplumb.report.status import status_data, status_lines


@click.command("status")
@shared.paths_argument
@shared.format_option("text", "json")
@shared.location_options
def command(location: Location, format_name: str) -> None:
    """Give a line for each spec: its stage, coverage, progress and findings."""
    catalog = open_catalog(location)
    report = check(catalog, Options(with_progress=True), Progress())
    say_what_was_skipped(report)
    statuses = chosen(catalog.project, report.statuses, lambda each: each.progress.path)
    if format_name == "json":
        show(as_json({"version": 1, "units": list(map(status_data, statuses)), "skipped": report.skipped}))
    else:
        show_lines(status_lines(statuses))
    raise SystemExit(2 if report.crashes else 0)
