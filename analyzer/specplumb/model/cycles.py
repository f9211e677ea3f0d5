"""Cycles among a unit's tasks, with the places that form them."""

from collections.abc import Iterator
from typing import NamedTuple

from specplumb.model.finding import Related
from specplumb.model.graph import components, cycles, show_cycle
from specplumb.model.text import Span
from specplumb.model.unit import ScopedId, Unit

_MOST_RELATED = 5


class Cycle(NamedTuple):
    first: str
    shown: str
    is_loop: bool
    span: Span
    """The first task's reference to the second."""
    related: tuple[Related, ...]


def _sure_edges(unit: Unit) -> dict[ScopedId, list[ScopedId]]:
    """A dependency that was gleaned from a sentence earns no error."""
    graph = dict(unit.dependency_graph)
    for key, task in unit.task_by_id.items():
        if not all(each.is_sure for each in task.depends):
            graph[key] = [(one.scope, one.id) for each, one in unit.dependencies(task) if each.is_sure]
    return graph


def dependency_cycles(unit: Unit) -> Iterator[Cycle]:
    for cycle in cycles(_sure_edges(unit)):
        names = [name for _, name in cycle]
        links = []
        for key, needed in zip(cycle[: _MOST_RELATED + 1], [*names[1:], names[0]], strict=False):
            reference = next(each for each in unit.task_by_id[key].depends if each.id == needed)
            links.append(Related(reference.span, f"{key[1]} waits for {needed}"))
        yield Cycle(names[0], show_cycle(names), len(names) == 1, links[0].span, tuple(links[1:]))


def cycles_through_parents(unit: Unit) -> Iterator[Cycle]:
    """Those that close only because a parent waits for its sub-tasks, or passes its dependencies to them."""
    if not (any(task.parent for task in unit.tasks) and any(task.depends for task in unit.tasks)):
        return
    written = _sure_edges(unit)
    reported = {
        key for tangle in components(written) for key in tangle if len(tangle) > 1 or key in written[key]
    }
    edges = {
        key: [
            *((each.scope, each.id) for reference, each in unit.prerequisites(task) if reference.is_sure),
            *((each.scope, each.id) for each in unit.open_subtasks(task)),
        ]
        for key in written
        if key not in reported and not (task := unit.task_by_id[key]).is_settled
    }
    for cycle in cycles(edges):
        steps = (
            (at, reference)
            for at, (key, needed) in enumerate(zip(cycle, [*cycle[1:], cycle[0]], strict=True))
            for reference, _ in unit.prerequisites(unit.task_by_id[key])
            if reference.id == needed[1]
        )
        start, reference = next(steps)
        names = [name for _, name in (*cycle[start:], *cycle[:start])]
        yield Cycle(names[0], show_cycle(names), len(names) == 1, reference.span, ())
