"""Puts the files of a `.work/` folder together."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from specplumb.formats.citadel import invest, role_of, values
from specplumb.formats.citadel.features import read_feature_file
from specplumb.formats.citadel.model import Card, Decision, Score, State, Workspace
from specplumb.formats.citadel.records import read_decision, read_gates, read_state
from specplumb.formats.citadel.requirements import Definition, read_requirements
from specplumb.formats.citadel.schemas import Schemas
from specplumb.formats.citadel.tasks import TaskFile, read_task
from specplumb.model.elements import Element, Reference
from specplumb.model.text import END_OF_FILE
from specplumb.project.cache.memo import Value
from specplumb.readers.loader import Loader
from specplumb.syntax.encoding import searchable

_DECLARES_A_TASK = re.compile(rb"(?m)^\W*(?:task[ _-])?id\W+tsk-")


def read_workspace(loader: Loader) -> Workspace:
    paths: dict[str | None, list[str]] = defaultdict(list)
    for path in loader.site.files:
        role = role_of(loader.site.relative(path))
        # A task is not lost because its file has another name.
        is_task = role == "other" and _DECLARES_A_TASK.search(searchable(loader.source.peek(path)[:600]))
        paths["task" if is_task else role].append(path)
    schemas = Schemas(loader, paths["schema"])

    def read_all(role: str, read: Callable[[Loader, str, Schemas], Value]) -> list[Value]:
        return loader.read_each(paths[role], lambda path: read(loader, path, schemas), paths["schema"])

    task_files = read_all("task", read_task)
    requirement_files = read_all("requirements", read_requirements)
    decision_files = read_all("decision", read_decision)
    state, state_violations = next(iter(read_all("state", read_state)), (State(), ()))
    gates = tuple(gate for path in paths["gates"] for gate in read_gates(loader, path))
    feature_files = tuple(loader.read_each(paths["feature"], partial(read_feature_file, loader)))

    definitions = _without_listings([each for file in requirement_files for each in file.definitions])
    decisions = tuple(decision for decision, _ in decision_files)
    unread_ids = frozenset(name for file in requirement_files for name in file.mentions or ())
    cards = _in_context(task_files, state, decisions, {each.requirement.id for each in definitions})
    scores = _scores(loader, cards, {each.requirement.id for each in definitions} | unread_ids, state)
    cards = [
        _held_back(card, score, loader.settings.citadel.ready_score)
        for card, score in zip(cards, scores, strict=True)
    ]
    unread = {
        "tasks": any(file.mentions is None for file in task_files),
        "requirements": any(file.mentions is None for file in requirement_files),
    }
    return Workspace(
        **loader.basics(),
        requirements=tuple(each.requirement for each in definitions),
        tasks=tuple(card.task for card in cards),
        elements=tuple(
            Element(each.id, each.span, each.span._replace(line=1, end_line=END_OF_FILE), "decision")
            for each in decisions
        ),
        near_misses=tuple(
            miss for group in (task_files, requirement_files) for file in group for miss in file.near_misses
        ),
        removals=tuple(each for file in requirement_files for each in file.removals),
        unread=frozenset(kind for kind in unread if unread[kind]),
        unread_ids=unread_ids,
        cards=tuple(cards),
        scored=tuple(
            (card, score) for card, score in zip(cards, scores, strict=True) if not card.task.is_unread
        ),
        ledgers=tuple(each.ledger for each in definitions),
        decisions=decisions,
        state=state,
        gates=gates,
        feature_files=feature_files,
        violations=(
            *(each for group in (task_files, definitions) for file in group for each in file.violations),
            *(each for _, violations in decision_files for each in violations),
            *state_violations,
        ),
    )


def _without_listings(definitions: list[Definition]) -> list[Definition]:
    """An index or a matrix names requirements again. A row with no modal verb is no second definition."""

    def is_listing(each: Definition) -> bool:
        return each.is_brief and not (each.requirement.ears and each.requirement.ears.modal)

    defined = {each.requirement.id for each in definitions if not is_listing(each)}
    return [each for each in definitions if not (is_listing(each) and each.requirement.id in defined)]


def _in_context(
    files: list[TaskFile], state: State, decisions: tuple[Decision, ...], requirements: set[str]
) -> list[Card]:
    """The cards with what the other files say about them."""
    completed, blocked = ({each.id for each in listed} for listed in (state.completed, state.blocked))
    current = state.current_task.id if state.current_task else None
    by_number = {values.decision_number(each.id): each.id for each in reversed(decisions)} | {None: ""}
    cards = []
    for card, _, _, mentions in files:
        task = card.task
        if task.id in completed or task.id in blocked or task.id == current:
            held = task.held or ("blocked" if task.id in blocked else "")
            task = task._replace(
                done=task.done or task.id in completed, started=task.started or task.id == current, held=held
            )
        if mentions:  # an unread task may well address what it mentions
            task = task._replace(
                traces=tuple(Reference(name, task.span) for name in mentions if name in requirements)
            )
        cited = tuple(
            each._replace(id=by_number.get(values.decision_number(each.id)) or each.id)
            for each in card.decisions
        )
        cards.append(
            card
            if task is card.task and cited == card.decisions
            else card._replace(task=task, decisions=cited)
        )
    return cards


def _scores(loader: Loader, cards: list[Card], requirements: set[str], state: State) -> list[Score]:
    """What cannot be read is not held against the tasks that depend on it."""
    finished = {
        task.id for task, *_ in cards if task.done or task.dropped or task.is_unread or state.is_unread
    }
    return [invest.score(card, finished, requirements, loader.settings.citadel) for card in cards]


def _held_back(card: Card, score: Score, ready_score: int) -> Card:
    if score.total >= ready_score or card.task.held:
        return card
    return card._replace(task=card.task._replace(held=f"INVEST {score.total}/12"))
