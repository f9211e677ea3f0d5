import click

from specplumb.changes.comparison import Comparison
from specplumb.changes.overview import changes_in
from specplumb.cli import options as shared
from specplumb.cli.console import show, warn
from specplumb.cli.opening import open_catalog
from specplumb.project.location import Location
from specplumb.report import changes as renderers
from specplumb.report.json_text import as_json


@click.command("diff")
@shared.paths_argument
@shared.format_option("text", "markdown", "json")
@shared.base_option("Compare with the merge base with REV. Default: HEAD.")
@click.option("--staged", is_flag=True, help="Compare the index with HEAD.")
@click.option("--code", is_flag=True, help="List the tests that cite each changed requirement.")
@shared.location_options
def command(location: Location, format_name: str, base: str | None, staged: bool, code: bool) -> None:
    """Show what changed in the specs, by requirement and task."""
    if staged and base:
        raise click.UsageError("Give only one of --staged and --base.")
    catalog = open_catalog(location, "index" if staged else "working-tree")
    comparison, skipped = Comparison(catalog, base), list(catalog.project.skipped)
    changes = changes_in(comparison, comparison.sites(skipped))
    if code:
        from specplumb.changes.citing_tests import with_citing_tests

        changes = with_citing_tests(changes, comparison)
    changes.skipped[:0] = skipped
    for reason in changes.skipped:
        warn("skipped", reason)
    if format_name == "json":
        show(as_json(renderers.as_data(changes)))
    else:
        show(renderers.as_text(changes) if format_name == "text" else renderers.as_markdown(changes))
