"""One unit drawn: requirements on the left, tasks on the right, and the links between them."""

from bisect import bisect_left
from collections.abc import Iterator

from specplumb.messages import shorten
from specplumb.model.elements import Requirement, Task
from specplumb.model.finding import Finding, most_severe_first
from specplumb.model.unit import Unit
from specplumb.report.trace_html.markup import finding_list, text
from specplumb.report.trace_layout import Layout, lay_out, requirement_state, task_states
from specplumb.syntax.inline import plain

_ROW = 30
_INDENT = 22
_MOST_INDENTS = 20
_STATES = {"done": "done", "ready": "ready to start", "open": "open", "gap": "no task"}


def draw(unit: Unit, findings: list[Finding], anchor: str) -> str:
    layout, states = lay_out(unit), task_states(unit)
    if not layout.rows:
        return ""
    places = [each.span[:2] for each in findings]

    def node(element: Requirement | Task, name: str, state: str, row: float, depth: int = 0) -> str:
        path, first, _, last, _ = element.extent
        inside = findings[bisect_left(places, (path, first)) : bisect_left(places, (path, last + 1))]
        return _node(
            element, f"{anchor}{name}", state, f"top:{row * _ROW:.0f}px;left:{_indent(depth)}px", inside
        )

    left = [
        node(each, f"r{index}", requirement_state(unit, each), row)
        for index, (each, row) in enumerate(layout.requirements)
    ]
    right = [
        node(task, f"t{row}", states[task.span], row, depth) for row, (task, depth) in enumerate(layout.tasks)
    ]
    height = layout.rows * _ROW
    columns = (
        [f'<div class="column" role="group" aria-label="Requirements">{"".join(left)}</div>'] if left else []
    )
    if left and right:
        columns.append(
            f'<svg class="traces" viewBox="0 0 100 {height}" preserveAspectRatio="none" '
            f'aria-hidden="true">{"".join(_traces(layout, anchor))}</svg>'
        )
    if right:
        columns.append(
            '<div class="column" role="group" aria-label="Tasks"><svg class="branches" '
            f'aria-hidden="true">{"".join(_branches(layout, anchor))}</svg>{"".join(right)}</div>'
        )
        columns.append(f'<svg class="waits" aria-hidden="true">{"".join(_waits(layout, anchor))}</svg>')
    titles = ["Requirements"] * bool(left) + [
        "Goal and prerequisites" if unit.format == "mikado" else "Tasks"
    ] * bool(right)
    kind = "both" if left and right else "one"
    return (
        f'<div class="titles {kind}">{"".join(f"<h3>{each}</h3>" for each in titles)}</div><div '
        f'class="graph {kind}" style="height:{height}px">{"".join(columns)}</div>'
    )


def _node(element: Requirement | Task, name: str, state: str, position: str, findings: list[Finding]) -> str:
    worst = most_severe_first(findings)[:2]
    badges = "".join(f'<span class="badge {each.level}">{text(each.rule)}</span>' for each in worst)
    title = "" if element.title == element.id else shorten(element.title, 160)
    words = plain(element.text.value) if isinstance(element, Requirement) else element.title
    facts = ", ".join(
        filter(None, [_STATES[state], element.scope, element.held if isinstance(element, Task) else ""])
    )
    place = f'<span class="place">{text(element.span.path)}:{element.span.line}</span>'
    detail = f"<p>{text(facts)} {place}</p><p>{text(shorten(words, 700))}</p>{finding_list(findings)}"
    return (
        f'<div class="node {state}" id="{name}" style="{position}"><button type="button" '
        f'tabindex="{-(not name.endswith(("r0", "t0")))}">'
        f'<span class="mark {state}" role="img" '
        f'aria-label="{_STATES[state]}"></span><b>{text(element.id)}</b> '
        f'<span class="title">{text(title)}</span>{badges}</button><div '
        f'class="more" hidden>{detail}</div></div>'
    )


def _indent(depth: int) -> int:
    return min(depth, _MOST_INDENTS) * _INDENT


def _middle(row: float) -> int:
    return round(row * _ROW) + 13


def _path(source: str, target: str, shape: str) -> str:
    return f'<path data-from="{source}" data-to="{target}" d="{shape}"/>'


def _traces(layout: Layout, anchor: str) -> Iterator[str]:
    for index, row in layout.traces:
        start, end = _middle(layout.requirements[index][1]), _middle(row)
        yield _path(f"{anchor}r{index}", f"{anchor}t{row}", f"M0 {start}C50 {start} 50 {end} 100 {end}")


def _branches(layout: Layout, anchor: str) -> Iterator[str]:
    for parent, child in layout.branches:
        yield _path(
            f"{anchor}t{parent}",
            f"{anchor}t{child}",
            f"M{_indent(layout.tasks[parent][1]) + 12} {_middle(parent) + 13}V{_middle(child)}h10",
        )


def _waits(layout: Layout, anchor: str) -> Iterator[str]:
    for row, needed in layout.waits:
        reach = min(110, 14 + 5 * abs(row - needed))
        yield _path(
            f"{anchor}t{row}",
            f"{anchor}t{needed}",
            f"M0 {_middle(row)}C{reach} {_middle(row)} {reach} {_middle(needed)} 0 {_middle(needed)}",
        )
