"""The only command that runs anything."""

import re
import subprocess
from collections.abc import Iterator

import click

from specplumb.changes.change import Change
from specplumb.changes.comparison import Comparison
from specplumb.cli import options as shared
from specplumb.cli.console import show, warn
from specplumb.cli.opening import open_catalog
from specplumb.cli.workspaces import find_task, read_workspaces
from specplumb.errors import CannotCheck
from specplumb.formats.citadel import Citadel
from specplumb.formats.citadel.model import Card
from specplumb.formats.citadel.settings import CitadelSettings
from specplumb.formats.citadel.workspace import Workspace
from specplumb.project.catalog import Catalog
from specplumb.project.location import Location
from specplumb.report.escaping import for_terminal


@click.command("fitness")
@click.argument("task", required=False)
@click.option("--staged", is_flag=True, help="For the tasks that the staged change marks done.")
@shared.location_options
def command(location: Location, task: str | None, staged: bool) -> None:
    """Run the configured fitness command for each decision that a task cites (default: the current task)."""
    if task and staged:
        raise click.UsageError("Give a task or --staged, not both.")
    catalog = open_catalog(location, "index" if staged else "working-tree")
    project = catalog.project
    chosen = list(_newly_done(catalog)) if staged else _named_or_current(catalog, task)
    decisions = list(
        dict.fromkeys(
            _decision(workspace, card, each.id) for workspace, card in chosen for each in card.decisions
        )
    )
    template = project.config.settings.of(CitadelSettings).fitness_command
    if not template and (decisions or not staged):
        raise CannotCheck(
            "No fitness command is configured. "
            'Set `fitness-command = ["pytest", "-k", "{adr}"]` under [citadel].'
        )
    failed = [decision for decision in decisions if not _passes(template, decision, project.root)]
    if failed:
        warn("error", f"Fitness failed for {', '.join(failed)}.")
        raise SystemExit(1)
    show(
        for_terminal(f"Fitness passed for {', '.join(decisions)}." if decisions else "No decision to check.")
        + "\n"
    )


def _named_or_current(catalog: Catalog, task: str | None) -> list[tuple[Workspace, Card]]:
    workspaces = read_workspaces(catalog)
    if task:
        return [find_task(workspaces, task)]
    chosen = [find_task([each], each.state.current_task.id) for each in workspaces if each.state.current_task]
    if not chosen:
        raise CannotCheck("state.json names no current_task. Name a task.")
    return chosen


def _newly_done(catalog: Catalog) -> Iterator[tuple[Workspace, Card]]:
    comparison = Comparison(catalog)
    for site in catalog.discovery.units_of(comparison.changed):
        if site.format == Citadel.name and isinstance(workspace := catalog.unit(site), Workspace):
            earlier = [change.read_before() for change in Change.to(site, comparison)]
            were_done = {task.id for unit in earlier if unit for task in unit.tasks if task.done}
            yield from (
                (workspace, card)
                for card in workspace.cards
                if card.task.done and card.task.id not in were_done
            )


def _decision(workspace: Workspace, card: Card, name: str) -> str:
    """The id becomes an argument, so it must be a decision's and look like one."""
    if name not in workspace.decision_by_id or not re.fullmatch(r"\w[\w.-]*", name):
        raise CannotCheck(f"{card.task.span.path} cites {name}, which is not the id of a decision.")
    return name


def _passes(template: tuple[str, ...], decision: str, root: str) -> bool:
    arguments = [each.replace("{adr}", decision) for each in template]
    try:
        return subprocess.run(arguments, cwd=root, stdin=subprocess.DEVNULL, check=False).returncode == 0
    except (OSError, ValueError) as error:
        raise CannotCheck(f"The fitness command {arguments[0]} cannot be run: {error}.") from None
