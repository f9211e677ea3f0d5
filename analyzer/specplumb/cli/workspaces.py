"""Finds Citadel workspaces and tasks, for the commands that only that format has."""

import os

from specplumb.cli.reading import read_units
from specplumb.errors import CannotCheck
from specplumb.formats.citadel import Citadel
from specplumb.formats.citadel.model import Card
from specplumb.formats.citadel.workspace import Workspace
from specplumb.project.catalog import Catalog
from specplumb.project.opening import Project
from specplumb.readers.ids import loose_form
from specplumb.readers.spelling import did_you_mean
from specplumb.sources.working_tree import stays_inside


def read_workspaces(catalog: Catalog) -> list[Workspace]:
    workspaces = [unit for unit in read_units(catalog, Citadel.name) if isinstance(unit, Workspace)]
    if not workspaces:
        project = catalog.project
        raise CannotCheck(
            f"No Citadel workspace (.work/) found in {', '.join(project.named) or project.root}."
        )
    return workspaces


def find_task(workspaces: list[Workspace], name: str) -> tuple[Workspace, Card]:
    cards = ((each, card) for each in workspaces for card in each.cards)
    alike = [each for each in cards if loose_form(each[1].task.id) == loose_form(name)]
    found = [each for each in alike if each[1].task.id == name.upper()] or alike
    if not found:
        ids = (task.id for each in workspaces for task in each.tasks)
        raise CannotCheck(f"There is no task {name}.{did_you_mean(name, ids)}")
    if len(found) > 1:
        raise CannotCheck(
            f"{name} is defined in {' and '.join(card.task.span.path for _, card in found)}. "
            "Choose one with --root."
        )
    if found[0][1].is_unread:
        raise CannotCheck(f"{found[0][1].task.span.path} cannot be read.")
    return found[0]


def new_file(project: Project, path: str) -> str:
    """Where on disk a file of the project goes. A symbolic link must not lead the writing elsewhere."""
    if not stays_inside(os.path.realpath(project.root), path):
        raise CannotCheck(f"{path} cannot be written: a symbolic link leads it out of the project.")
    return os.path.join(project.root, path)
