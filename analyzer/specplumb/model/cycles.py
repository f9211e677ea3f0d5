"""Cycles among a unit's tasks, with the places that form them."""

from collections.abc import Iterator
from typing import NamedTuple

from specplumb.model.finding import Related
from specplumb.model.graph import cycles, show_cycle
from specplumb.model.text import Span
from specplumb.model.unit import Unit

_MOST_RELATED = 5


class Cycle(NamedTuple):
    first: str
    shown: str
    is_loop: bool
    span: Span
    """The first task's reference to the second."""
    related: tuple[Related, ...]


def dependency_cycles(unit: Unit) -> Iterator[Cycle]:
    for cycle in cycles(unit.dependency_graph):
        names = [name for _, name in cycle]
        links = []
        for key, needed in zip(cycle[: _MOST_RELATED + 1], [*names[1:], names[0]], strict=False):
            reference = next(each for each in unit.task_by_id[key].depends if each.id == needed)
            links.append(Related(reference.span, f"{key[1]} waits for {needed}"))
        yield Cycle(names[0], show_cycle(names), len(names) == 1, links[0].span, tuple(links[1:]))
