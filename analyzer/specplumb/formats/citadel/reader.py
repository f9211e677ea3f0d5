"""Puts the files of a `.work/` folder together."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import NamedTuple

from specplumb.formats.citadel import role_of, values
from specplumb.formats.citadel.definitions import Definition
from specplumb.formats.citadel.features import read_feature_file
from specplumb.formats.citadel.journal import active_tasks, tasks_looked_back_on
from specplumb.formats.citadel.model import Card, Decision, State
from specplumb.formats.citadel.records import read_decision, read_gates, read_state
from specplumb.formats.citadel.requirements import RequirementsFile, read_requirements
from specplumb.formats.citadel.schemas import Schemas
from specplumb.formats.citadel.settings import CitadelSettings
from specplumb.formats.citadel.tasks import TaskFile, read_task
from specplumb.formats.citadel.workspace import Workspace
from specplumb.model.elements import Element, Reference, Requirement, Task
from specplumb.model.files import NearMiss
from specplumb.model.text import END_OF_FILE
from specplumb.readers.loader import Loader, Value
from specplumb.syntax.encoding import searchable

_DECLARES_A_TASK = re.compile(rb"(?m)^\W*(?:task[ _-])?id\W+tsk-")


def read(loader: Loader) -> Workspace:
    paths = _paths_by_role(loader)
    schemas = Schemas(loader, paths["schema"])

    def read_all(role: str, read_one: Callable[[Loader, str, Schemas], Value]) -> list[Value]:
        return loader.read_each(paths[role], lambda path: read_one(loader, path, schemas), paths["schema"])

    task_files = read_all("task", read_task)
    required = _merged(read_all("requirements", read_requirements))
    decision_files = read_all("decision", read_decision)
    state, state_mismatches = next(iter(read_all("state", read_state)), (State(), ()))
    gates = tuple(gate for path in paths["gates"] for gate in read_gates(loader, path))
    feature_files = loader.read_each(paths["feature"], partial(read_feature_file, loader))
    active = tuple(each for path in paths["active"] for each in active_tasks(loader, path))
    retrospectives = loader.read_each(paths["retrospective"], partial(tasks_looked_back_on, loader))

    requirements = tuple(each.requirement for each in required.definitions)
    decisions = tuple(decision for decision, _ in decision_files)
    cards = tuple(map(_Surroundings(state, decisions, requirements).complete, task_files))
    return Workspace(
        **loader.basics(),
        requirements=requirements,
        tasks=tuple(card.task for card in cards),
        elements=tuple(map(_as_element, decisions)),
        near_misses=(*chain.from_iterable(file.near_misses for file in task_files), *required.near_misses),
        removals=required.removals,
        unread=required.unread | _unread("tasks", task_files),
        unread_ids=required.unread_ids,
        cards=cards,
        ledgers=tuple(each.ledger for each in required.definitions),
        decisions=decisions,
        state=state,
        gates=gates,
        active=active,
        looked_back_on=frozenset(
            chain(*retrospectives, (each.task.id for each in cards if each.has_retrospective))
        ),
        feature_files=tuple(feature_files),
        mismatches=(
            *chain.from_iterable(each.mismatches for each in task_files),
            *chain.from_iterable(each.mismatches for each in required.definitions),
            *chain.from_iterable(mismatches for _, mismatches in decision_files),
            *state_mismatches,
        ),
        settings=loader.settings.of(CitadelSettings),
    )


def _paths_by_role(loader: Loader) -> dict[str | None, list[str]]:
    paths: dict[str | None, list[str]] = defaultdict(list)
    for path in loader.site.files:
        role = role_of(loader.site.relative(path))
        # A task is not lost because its file has another name.
        is_task = role == "other" and _DECLARES_A_TASK.search(searchable(loader.source.peek(path))[:600])
        paths["task" if is_task else role].append(path)
    return paths


class _Required(NamedTuple):
    """What all the files of requirements say."""

    definitions: list[Definition]
    near_misses: tuple[NearMiss, ...]
    removals: tuple[Reference, ...]
    unread: frozenset[str]
    unread_ids: frozenset[str]


def _merged(files: list[RequirementsFile]) -> _Required:
    return _Required(
        _without_listings([each for file in files for each in file.definitions]),
        tuple(each for file in files for each in file.near_misses),
        tuple(each for file in files for each in file.removals),
        _unread("requirements", files),
        frozenset(name for file in files for name in file.mentions or ()),
    )


def _unread(kind: str, files: Iterable[TaskFile | RequirementsFile]) -> frozenset[str]:
    return frozenset(kind for file in files if file.mentions is None)


def _without_listings(definitions: list[Definition]) -> list[Definition]:
    """An index or a matrix names requirements again. A row with no modal verb is no second definition."""

    def is_listing(each: Definition) -> bool:
        return each.is_brief and not (each.requirement.ears and each.requirement.ears.modal)

    defined = {each.requirement.id for each in definitions if not is_listing(each)}
    return [each for each in definitions if not (is_listing(each) and each.requirement.id in defined)]


def _as_element(decision: Decision) -> Element:
    return Element(
        decision.id,
        decision.span,
        decision.span._replace(line=1, end_line=END_OF_FILE),
        "decision",
        decision.title,
    )


class _Surroundings:
    """What the other files say about the tasks."""

    def __init__(
        self, state: State, decisions: tuple[Decision, ...], requirements: tuple[Requirement, ...]
    ) -> None:
        self._completed = {each.id for each in state.completed}
        self._blocked = {each.id for each in state.blocked}
        self._current = state.current_task.id if state.current_task else None
        self._decisions = {values.decision_number(each.id): each.id for each in reversed(decisions)} | {
            None: ""
        }
        self._requirements = {each.id for each in requirements}

    def complete(self, file: TaskFile) -> Card:
        card, task = file.card, self._in_state(file.card.task)
        if file.mentions:  # an unread task may well address what it mentions
            names = (name for name in file.mentions if name in self._requirements)
            task = task._replace(
                traces=tuple(Reference(name, task.span, task.id, "implied", False) for name in names)
            )
        if task is card.task and not card.decisions:
            return card
        return card._replace(task=task, decisions=tuple(map(self._spelt, card.decisions)))

    def _in_state(self, task: Task) -> Task:
        if task.id in self._completed:
            task = task._replace(status="done")
        elif task.id == self._current and task.status == "open":
            task = task._replace(status="started")
        return task._replace(held=task.held or "blocked") if task.id in self._blocked else task

    def _spelt(self, cited: Reference) -> Reference:
        name = self._decisions.get(values.decision_number(cited.id)) or cited.id
        return cited._replace(id=name, written=cited.written or cited.id)
