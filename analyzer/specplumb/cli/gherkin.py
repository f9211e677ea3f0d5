import click

from specplumb.cli import options as shared
from specplumb.cli.console import show
from specplumb.cli.opening import open_catalog
from specplumb.cli.workspaces import find_task, read_workspaces
from specplumb.errors import CannotCheck
from specplumb.project.location import Location
from specplumb.report.gherkin import feature_file


@click.command("gherkin")
@click.argument("task", required=False)
@click.option("--write", is_flag=True, help="Write the file of each task that has no scenario, and link it.")
@shared.location_options
def command(location: Location, task: str | None, write: bool) -> None:
    """Draft a feature file with a scenario for each of a Citadel task's criteria."""
    if task is None and not write:
        raise click.UsageError("Give a TASK to print its feature file, or --write for all that lack one.")
    catalog = open_catalog(location)
    workspaces = read_workspaces(catalog)
    chosen = find_task(workspaces, task) if task else None
    if chosen and not chosen[1].criteria:
        raise CannotCheck(f"{chosen[1].task.span.path} has no checkboxes under Acceptance Criteria.")
    if write:
        from specplumb.cli.feature_files import write_feature_files

        write_feature_files(catalog.project, workspaces, chosen[1] if chosen else None)
    elif chosen:
        show(feature_file(chosen[1]))
