import click

from specplumb.cli import options as shared
from specplumb.cli.console import Progress, show, show_lines
from specplumb.cli.notices import say_what_was_skipped
from specplumb.cli.opening import open_catalog
from specplumb.cli.reading import chosen, read_with_code
from specplumb.lint.result import Options
from specplumb.lint.run import check
from specplumb.project.location import Location
from specplumb.report.code_links import tally_data, tally_sentences
from specplumb.report.json_text import as_json
from specplumb.report.status import status_data, status_lines


@click.command("status")
@shared.paths_argument
@shared.format_option("text", "json")
@shared.code_options
@shared.location_options
def command(location: Location, format_name: str, junit: tuple[str, ...] | None) -> None:
    """Give a line for each spec: its stage, coverage, progress and findings."""
    catalog = open_catalog(location)
    units, code = read_with_code(catalog, junit, is_quiet=True)
    report = check(catalog, Options(with_progress=True, lists_every_spec=bool(code)), Progress())
    say_what_was_skipped(report)
    statuses = chosen(catalog.project, report.statuses, lambda each: each.progress.path)
    if code:
        tested = {
            (unit.format, each.path or "."): code.tested(unit, each)
            for unit in units
            for each in unit.as_specs()
        }
        statuses = [
            each._replace(tested=tested.get((each.progress.format, each.progress.path))) for each in statuses
        ]
    if format_name == "json":
        show(
            as_json(
                {
                    "version": 1,
                    "units": list(map(status_data, statuses)),
                    "skipped": report.skipped,
                    **tally_data(code),
                }
            )
        )
    else:
        show_lines([*status_lines(statuses), *(["", *tally_sentences(code.tally)] if code else [])])
    raise SystemExit(2 if report.crashes else 0)
