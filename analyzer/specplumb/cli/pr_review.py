from typing import Any

import click

from specplumb.cli import options as shared
from specplumb.cli.console import Progress, show, warn
from specplumb.cli.notices import say_what_was_skipped
from specplumb.cli.opening import open_catalog
from specplumb.errors import CannotCheck
from specplumb.github.pull_request import current_pull_request
from specplumb.github.review import DEFAULT_AUTHOR, Publisher
from specplumb.lint.result import Options
from specplumb.lint.run import check
from specplumb.messages import counted
from specplumb.project.location import Location
from specplumb.report import render
from specplumb.report.json_text import as_json


@click.command("pr-review")
@shared.paths_argument
@click.option("--base", metavar="REV", help="What to compare with. Default: the pull request's base.")
@click.option(
    "--dry-run",
    is_flag=True,
    help="Read the pull request, and print the writes as JSON instead of sending them.",
)
@click.option(
    "--author",
    default=DEFAULT_AUTHOR,
    show_default=True,
    help="The login that a GitHub App's token posts as.",
)
@shared.history_option
@shared.coverage_option
@shared.level_option
@shared.fail_on_option
@shared.now_option
@shared.rule_options
@shared.location_options
def command(location: Location, base: str | None, dry_run: bool, author: str, **rest: Any) -> None:
    """Post new findings to the GitHub pull request that this workflow runs for.

    Reads GITHUB_TOKEN, GITHUB_EVENT_PATH, GITHUB_REPOSITORY and GITHUB_API_URL. Exits as `check` does,
    whether or not the review could be posted.
    """
    pull = current_pull_request()
    if pull is None:
        raise CannotCheck(
            "There is no pull request in GITHUB_EVENT_PATH. Run this in a workflow on `pull_request`."
        )
    catalog = open_catalog(location)
    project = catalog.project
    pull.require_checkout(project.repository)
    base = base or (pull.base_of_checkout(project.repository) if project.repository else pull.base)
    report = check(catalog, Options(base=base, formats=("markdown",), **rest), Progress())
    say_what_was_skipped(report)
    review = Publisher(project, report, pull, author, dry_run)
    if failure := review.publish():
        warn("warning", failure)
        show(render("github", report))
    elif dry_run:
        show(as_json({"version": 1, "writes": review.writes}))
    else:
        show(
            render("text", report)
            + f"Sent {counted(len(review.writes), 'update')} to pull request {pull.number}.\n"
        )
    raise SystemExit(report.exit_code)
