"""What the reader made of a unit: the lines that it took, and the ids that it knows."""

import re
from collections.abc import Iterable
from functools import cached_property

from specplumb.model.elements import Task
from specplumb.model.text import Span
from specplumb.model.unit import Unit

_DIGIT = re.compile("[0-9]")
_PARTS = re.compile("[0-9]+|[a-z]+")


class Ledger:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit

    @cached_property
    def defining(self) -> dict[str, set[int]]:
        return _lines(each.span for each in self.unit.symbols)

    @cached_property
    def linking(self) -> dict[str, set[int]]:
        return _lines(each.span for each in self.unit.links)

    @cached_property
    def told(self) -> dict[str, set[int]]:
        unit = self.unit
        return _lines([*(each.span for each in unit.near_misses), *(each.span for each in unit.removals)])

    @cached_property
    def known(self) -> set[str]:
        ids = [each.id for each in self.unit.symbols] + [each.id for each in self.unit.removals]
        return set(map(key_of, filter(_DIGIT.search, ids)))  # every suspect's has one

    @cached_property
    def requirements(self) -> set[str]:
        return {key_of(each.id) for each in self.unit.requirements}

    @cached_property
    def missing(self) -> dict[bool, set[str]]:
        """The ids that links name in vain, by whether they are tasks'."""
        broken = self.unit.table.broken
        return {
            True: {key_of(each.id) for each in broken("depends")},
            False: {key_of(each.id) for each in broken("traces", "cites")},
        }

    @cached_property
    def missing_groups(self) -> set[str]:
        defined = {key_of(each.id) for each in self.unit.symbols if each.kind != "task"}
        return {name.rpartition(".")[0] for name in self.missing[False]} - defined

    @cached_property
    def extents(self) -> dict[str, list[Span]]:
        """A requirement with criteria is only their heading: what stands beside them is not read."""
        groups = {each.group for each in self.unit.requirements}
        extents: dict[str, list[Span]] = {}
        for each in self.unit.definitions():
            if each.id not in groups or isinstance(each, Task):
                extents.setdefault(each.extent.path, []).append(each.extent)
        return extents

    @cached_property
    def tasks(self) -> dict[str, list[Task]]:
        tasks: dict[str, list[Task]] = {}
        for each in self.unit.tasks:
            tasks.setdefault(each.span.path, []).append(each)
        return tasks


def _lines(spans: Iterable[Span]) -> dict[str, set[int]]:
    lines: dict[str, set[int]] = {}
    for span in spans:
        lines.setdefault(span.path, set()).add(span.line)
    return lines


def key_of(name: str) -> str:
    return ".".join(part.lstrip("0") or "0" for part in _PARTS.findall(name.lower()))
