"""Where each requirement and task stands in a drawing. Positions are rows."""

from typing import NamedTuple

from specplumb.model.elements import Requirement, Task
from specplumb.model.symbols import Symbol
from specplumb.model.text import Span
from specplumb.model.unit import Spec, Unit


class Layout(NamedTuple):
    requirements: list[tuple[Requirement, float]]
    tasks: list[tuple[Task, int]]
    """One a row, each with its depth in the tree."""
    traces: list[tuple[int, int]]
    """Indexes of a requirement and a task."""
    branches: list[tuple[int, int]]
    """Indexes of a parent task and its child."""
    waits: list[tuple[int, int]]
    """Indexes of a task and one that it depends on, other than its child."""


def key_of(element: Requirement | Task | Symbol) -> tuple[Span, str]:
    """One line may define several ids, and one id may stand twice."""
    return element.span, element.id


def lay_out(unit: Unit, spec: Spec) -> Layout:
    tasks, branches = _tree(unit, spec.tasks)
    row_of = {key_of(task): row for row, (task, _) in enumerate(tasks)}
    tracers = {
        each.span: [row_of[key_of(task)] for task in unit.tasks_tracing(each)] for each in spec.requirements
    }
    # Placing a requirement level with its tasks saves most crossings. Those with none come first, to be seen.
    middle = {span: sum(rows) / len(rows) if rows else -1 for span, rows in tracers.items()}
    ordered = sorted(
        spec.requirements,
        key=lambda each: middle[each.span] if tracers[each.span] or each.needs_task else len(tasks),
    )
    gaps = sum(each.needs_task and not tracers[each.span] for each in ordered)
    step = (
        max(1.0, (len(tasks) - gaps - 1) / max(1, len(ordered) - gaps - 1)) if any(tracers.values()) else 1.0
    )
    links = dict.fromkeys(
        (row_of[key_of(task)], row_of[key_of(needed)])
        for task, _ in tasks
        for _, needed in unit.dependencies(task)
    )
    is_branch = set(branches).__contains__
    return Layout(
        [(each, min(index, gaps) + max(0, index - gaps) * step) for index, each in enumerate(ordered)],
        tasks,
        [(index, row) for index, each in enumerate(ordered) for row in tracers[each.span]],
        branches,
        [link for link in links if not is_branch(link)],
    )


def _tree(unit: Unit, tasks: tuple[Task, ...]) -> tuple[list[tuple[Task, int]], list[tuple[int, int]]]:
    children = {key_of(task): unit.branches(task) for task in tasks}
    has_parent = {key_of(child) for each in children.values() for child in each}
    rows: list[tuple[Task, int]] = []
    branches, placed = [], set()
    # Roots first; then whatever only a cycle leads to.
    pending = [(task, -1) for task in sorted(tasks, key=lambda task: key_of(task) in has_parent)[::-1]]
    while pending:
        task, parent_row = pending.pop()
        if key_of(task) not in placed:
            placed.add(key_of(task))
            branches += [(parent_row, len(rows))] if parent_row >= 0 else []
            pending += [(child, len(rows)) for child in reversed(children[key_of(task)])]
            rows.append((task, rows[parent_row][1] + 1 if parent_row >= 0 else 0))
    return rows, branches
