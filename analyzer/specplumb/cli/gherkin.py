import click

from specplumb.cli import options as shared
from specplumb.cli.console import show
from specplumb.cli.opening import open_catalog
from specplumb.cli.workspaces import find_task, read_workspaces
from specplumb.errors import CannotCheck
from specplumb.project.location import Location
from specplumb.report.gherkin import feature_file


@click.command("gherkin")
@click.argument("task")
@shared.location_options
def command(location: Location, task: str) -> None:
    """Print a feature file with a scenario for each of a Citadel task's criteria."""
    _, card = find_task(read_workspaces(open_catalog(location)), task)
    if not card.criteria:
        raise CannotCheck(f"{card.task.span.path} has no checkboxes under Acceptance Criteria.")
    show(feature_file(card))
