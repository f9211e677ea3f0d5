"""One unit drawn, in pixels: requirements on the left, tasks on the right, and the links between them."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.messages import shorten
from specplumb.model.elements import Requirement, Task
from specplumb.model.finding import Finding, most_severe_first
from specplumb.model.schedule import Schedule
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.report.trace_layout import Layout, lay_out
from specplumb.syntax.inline import plain

_ROW = 30
_INDENT = 22
_MOST_INDENTS = 20
_STATES = {"done": "done", "ready": "ready to start", "open": "open", "gap": "no task"}


class Node(NamedTuple):
    name: str
    """Unique within the unit: r0, r1, … for requirements, and t0, t1, … for tasks."""
    id: str
    title: str
    words: str
    span: Span
    state: str
    facts: list[str]
    """The state in words, and what else there is to say."""
    top: int
    left: int
    findings: list[Finding]

    @property
    def worst(self) -> list[Finding]:
        return most_severe_first(self.findings)[:2]


class Line(NamedTuple):
    source: str
    target: str
    shape: str
    """An SVG path."""


class Drawing(NamedTuple):
    requirements: list[Node]
    tasks: list[Node]
    tasks_title: str
    traces: list[Line]
    branches: list[Line]
    waits: list[Line]
    height: int


def draw(unit: Unit, findings: list[Finding]) -> Drawing:
    layout, schedule = lay_out(unit), Schedule(unit)
    places = [(each.span.path, each.span.line) for each in findings]

    def node(element: Requirement | Task, name: str, state: str, row: float, depth: int = 0) -> Node:
        extent = element.extent
        first, end = (bisect_left(places, (extent.path, line)) for line in (extent.line, extent.end_line + 1))
        words, hold = (
            (element.title, schedule.of(element).remark)
            if isinstance(element, Task)
            else (plain(element.text.value), "")
        )
        return Node(
            name,
            element.id,
            "" if element.title == element.id else shorten(element.title, 160),
            shorten(words, 700),
            element.span,
            state,
            list(filter(None, [_STATES.get(state, state), element.scope, hold])),
            round(row * _ROW),
            _indent(depth),
            findings[first:end],
        )

    return Drawing(
        [
            node(each, f"r{at}", schedule.of_requirement(each), row)
            for at, (each, row) in enumerate(layout.requirements)
        ],
        [
            node(task, f"t{row}", schedule.of(task).state, row, depth)
            for row, (task, depth) in enumerate(layout.tasks)
        ],
        unit.TASKS_TITLE,
        list(_traces(layout)),
        list(_branches(layout)),
        list(_waits(layout)),
        layout.rows * _ROW,
    )


def _indent(depth: int) -> int:
    return min(depth, _MOST_INDENTS) * _INDENT


def _middle(row: float) -> int:
    return round(row * _ROW) + 13


def _traces(layout: Layout) -> Iterator[Line]:
    for index, row in layout.traces:
        start, end = _middle(layout.requirements[index][1]), _middle(row)
        yield Line(f"r{index}", f"t{row}", f"M0 {start}C50 {start} 50 {end} 100 {end}")


def _branches(layout: Layout) -> Iterator[Line]:
    for parent, child in layout.branches:
        shape = f"M{_indent(layout.tasks[parent][1]) + 12} {_middle(parent) + 13}V{_middle(child)}h10"
        yield Line(f"t{parent}", f"t{child}", shape)


def _waits(layout: Layout) -> Iterator[Line]:
    for row, needed in layout.waits:
        reach, start, end = min(110, 14 + 5 * abs(row - needed)), _middle(row), _middle(needed)
        yield Line(f"t{row}", f"t{needed}", f"M0 {start}C{reach} {start} {reach} {end} 0 {end}")
