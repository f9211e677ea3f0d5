"""Reads units for the commands that show rather than check."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from specplumb.cli.console import Progress, warn
from specplumb.errors import CannotCheck
from specplumb.model.unit import Unit
from specplumb.project.project import Project
from specplumb.readers.spelling import did_you_mean

if TYPE_CHECKING:
    from specplumb.formats.citadel.model import Card, Workspace


def read_units(project: Project, *formats: str) -> Iterator[Unit]:
    """The project's units, of the given formats if any. What cannot be read is said on standard error."""
    skipped = list(project.skipped)
    sites = [site for site in project.find_sites(skipped) if not formats or site.format in formats]
    for reason in skipped:
        warn("skipped", reason)
    progress = Progress()
    for number, site in enumerate(sites, 1):
        unit = project.read(site)
        for defect in (
            each for file in unit.files for each in file.defects if each.level == "error" or each.kind == "id"
        ):
            warn("skipped", f"{defect.span.path}:{defect.span.line}: {defect.message}")
        progress(number, len(sites))
        yield unit


def read_workspaces(project: Project) -> "list[Workspace]":
    from specplumb.formats.citadel.model import Workspace

    workspaces = [unit for unit in read_units(project, "citadel") if isinstance(unit, Workspace)]
    if not workspaces:
        raise CannotCheck(
            f"No Citadel workspace (.work/) found in {', '.join(project.named) or project.root}."
        )
    return workspaces


def find_task(workspaces: "list[Workspace]", name: str) -> "tuple[Workspace, Card]":
    found = [(each, card) for each in workspaces for card in each.cards if card.task.id == name.upper()]
    if not found:
        ids = (task.id for each in workspaces for task in each.tasks)
        raise CannotCheck(f"There is no task {name}.{did_you_mean(name, ids)}")
    if len(found) > 1:
        raise CannotCheck(
            f"{name} is defined in {' and '.join(card.task.span.path for _, card in found)}. "
            "Choose one with --root."
        )
    if found[0][1].task.is_unread:
        raise CannotCheck(f"{found[0][1].task.span.path} cannot be read.")
    return found[0]
