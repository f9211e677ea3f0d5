"""One spec drawn, in pixels: requirements on the left, tasks on the right, and the links between them.

Tests stand to the left of the requirements, so that no line has to cross a column.
"""

from collections.abc import Iterator
from typing import NamedTuple

from specplumb.model.code_links import Test
from specplumb.model.unit import Spec, Unit
from specplumb.report.trace_html.rows import Row
from specplumb.report.trace_layout import key_of, lay_out

_ROW = 30
_INDENT = 22
_MOST_INDENTS = 20


class Node(NamedTuple):
    row: Row
    top: int
    left: int = 0
    heading: str = ""
    """Stands above the first of a scope, in a row of its own."""

    @property
    def middle(self) -> int:
        return self.top + _ROW // 2


class Line(NamedTuple):
    source: int
    target: int
    shape: str
    """An SVG path."""


class Drawing(NamedTuple):
    requirements: list[Node]
    tasks: list[Node]
    tasks_title: str
    traces: list[Line]
    branches: list[Line]
    waits: list[Line]
    lists: dict[str, list[Row]]
    """The rows that are neither requirements nor tasks, by heading."""
    tests: list[Node]
    cites: list[Line]
    """From a test to a requirement."""

    @property
    def height(self) -> int:
        return max((each.top + _ROW for each in (*self.requirements, *self.tasks, *self.tests)), default=0)


def draw(unit: Unit, spec: Spec, rows: list[Row]) -> Drawing:
    layout = lay_out(unit, spec)
    row_of = {key_of(row.symbol): row for row in rows if row.item.element}
    others = [row for row in rows if not (row.item.element or row.item.test)]
    traced = [row_of[key_of(each)] for each, _ in layout.requirements]
    if any(row.scope for row in (*traced, *filter(_names_requirement, others))):
        requirements = list(_by_scope([*traced, *filter(_names_requirement, others)]))
    else:
        requirements = [Node(row_of[key_of(each)], round(at * _ROW)) for each, at in layout.requirements]
    left = {each.row.number: each for each in requirements}
    tasks = [
        Node(row_of[key_of(task)], at * _ROW, min(depth, _MOST_INDENTS) * _INDENT)
        for at, (task, depth) in enumerate(layout.tasks)
    ]
    tests, cites = _tests([row for row in rows if row.item.test], requirements)
    return Drawing(
        requirements,
        tasks,
        unit.TASKS_TITLE,
        [_trace(left[traced[requirement].number], tasks[task]) for requirement, task in layout.traces],
        [_branch(tasks[parent], tasks[child]) for parent, child in layout.branches],
        [_wait(tasks[task], tasks[needed]) for task, needed in layout.waits],
        _by_kind([row for row in others if row.number not in left]),
        tests,
        cites,
    )


def _tests(rows: list[Row], requirements: list[Node]) -> tuple[list[Node], list[Line]]:
    """Each as near to level with the first requirement that it cites as there is room for."""
    cited: dict[Test | None, list[Node]] = {row.item.test: [] for row in rows}
    for node in requirements:
        for test in node.row.item.tests or ():
            cited[test].append(node)
    end = max((each.top for each in requirements), default=0)
    wanted = {row.number: min((each.top for each in cited[row.item.test]), default=end) for row in rows}
    nodes: list[Node] = []
    for row in sorted(rows, key=lambda row: wanted[row.number]):
        nodes.append(Node(row, max(wanted[row.number], nodes[-1].top + _ROW if nodes else 0)))
    return nodes, [_trace(node, each) for node in nodes for each in cited[node.row.item.test]]


def _names_requirement(row: Row) -> bool:
    """As a change does that removes or renames one."""
    return row.symbol.kind == "requirement" and bool(row.scope)


def _by_scope(rows: list[Row]) -> Iterator[Node]:
    top, scope = 0, ""
    for row in sorted(rows, key=lambda row: row.scope.split("/")):
        heading = row.scope if row.scope != scope else ""
        top += _ROW if heading else 0
        yield Node(row, top, heading=heading)
        top, scope = top + _ROW, row.scope


def _by_kind(rows: list[Row]) -> dict[str, list[Row]]:
    has_scopes = len({row.scope for row in rows if row.scope}) > 1
    lists: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: row.symbol.kind):
        scope = f" in part {row.scope}" if has_scopes and row.scope else ""
        lists.setdefault(row.symbol.kind + scope, []).append(row)
    return lists


def _trace(left: Node, right: Node) -> Line:
    start, end = left.middle, right.middle
    return Line(left.row.number, right.row.number, f"M0 {start}C50 {start} 50 {end} 100 {end}")


def _branch(parent: Node, child: Node) -> Line:
    shape = f"M{parent.left + 12} {parent.middle + 13}V{child.middle}h10"
    return Line(parent.row.number, child.row.number, shape)


def _wait(task: Node, needed: Node) -> Line:
    start, end = task.middle, needed.middle
    reach = min(110, 14 + 5 * abs(start - end) // _ROW)
    return Line(task.row.number, needed.row.number, f"M0 {start}C{reach} {start} {reach} {end} 0 {end}")
