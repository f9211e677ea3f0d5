"""Where each requirement and task stands in a drawing of a unit. Positions are rows."""

from typing import NamedTuple

from specplumb.model.elements import Requirement, Task
from specplumb.model.unit import Unit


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

    @property
    def rows(self) -> int:
        return max(len(self.requirements), len(self.tasks))


def lay_out(unit: Unit) -> Layout:
    tasks, branches = _tree(unit)
    row_of = {task.span: row for row, (task, _) in enumerate(tasks)}
    tracers = {
        each.span: [row_of[task.span] for task in unit.tasks_tracing(each)] for each in unit.requirements
    }
    # Placing a requirement level with its tasks saves most crossings. Those with none come first, to be seen.
    middle = {span: sum(rows) / len(rows) if rows else -1 for span, rows in tracers.items()}
    ordered = sorted(
        unit.requirements,
        key=lambda each: middle[each.span] if tracers[each.span] or each.needs_task else len(tasks),
    )
    gaps = sum(each.needs_task and not tracers[each.span] for each in ordered)
    step = (
        max(1.0, (len(tasks) - gaps - 1) / max(1, len(ordered) - gaps - 1)) if any(tracers.values()) else 1.0
    )
    links = dict.fromkeys(
        (row_of[task.span], row_of[needed.span]) for task, _ in tasks for _, needed in unit.dependencies(task)
    )
    is_branch = set(branches).__contains__
    return Layout(
        [(each, min(index, gaps) + max(0, index - gaps) * step) for index, each in enumerate(ordered)],
        tasks,
        [(index, row) for index, each in enumerate(ordered) for row in tracers[each.span]],
        branches,
        [link for link in links if not is_branch(link)],
    )


def _tree(unit: Unit) -> tuple[list[tuple[Task, int]], list[tuple[int, int]]]:
    children = {task.span: unit.branches(task) for task in unit.tasks}
    has_parent = {child.span for each in children.values() for child in each}
    rows: list[tuple[Task, int]] = []
    branches, placed = [], set()
    # Roots first; then whatever only a cycle leads to.
    pending = [(task, -1) for task in sorted(unit.tasks, key=lambda task: task.span in has_parent)[::-1]]
    while pending:
        task, parent_row = pending.pop()
        if task.span not in placed:
            placed.add(task.span)
            branches += [(parent_row, len(rows))] if parent_row >= 0 else []
            pending += [(child, len(rows)) for child in reversed(children[task.span])]
            rows.append((task, rows[parent_row][1] + 1 if parent_row >= 0 else 0))
    return rows, branches
