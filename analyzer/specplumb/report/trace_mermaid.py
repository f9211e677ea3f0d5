"""The trace as a Mermaid flowchart, which GitHub draws in a `mermaid` fence."""

import re
from collections.abc import Iterable, Iterator

from specplumb.messages import shorten
from specplumb.model.elements import Requirement, Task
from specplumb.model.schedule import Schedule
from specplumb.model.unit import Spec, Unit
from specplumb.report.trace_layout import lay_out
from specplumb.report.trace_marks import WORDS, mark_of

_STYLES = {
    "done": "fill:#dcf3e3,stroke:#1a7f45",
    "ready": "fill:#dbe9ff,stroke:#1f62d0",
    "caveat": "fill:#fff,stroke:#1f62d0,stroke-dasharray:4",
    "waiting": "fill:#fff3d6,stroke:#8a5a00",
    "optional": "fill:#fff,stroke:#586373,stroke-dasharray:2",
    "cancelled": "fill:#e6e8eb,stroke:#8d98a7",
    "gap": "fill:#ffe3e0,stroke:#c9302c,stroke-dasharray:4",
}


def render(units: Iterable[Unit]) -> str:
    lines = ["flowchart LR"]
    for number, unit in enumerate((each for each in units if each.requirements or each.tasks), 1):
        lines += [
            f'  subgraph u{number}["{_label(unit.path or ".")}"]',
            *(f"    {line}" for line in _unit(unit, f"u{number}")),
            "  end",
        ]
    return "".join(
        line + "\n"
        for line in lines + [f"  classDef {state} {style},color:#111" for state, style in _STYLES.items()]
    )


def _unit(unit: Unit, prefix: str) -> Iterator[str]:
    layout, schedule = lay_out(unit, Spec(unit.path, unit.requirements, unit.tasks)), Schedule(unit)

    def node(element: Requirement | Task, shape: str) -> str:
        mark, remark = mark_of(element, schedule)
        # A chart has no legend, so the state is given in words too.
        state = f" ({remark if mark == 'caveat' else WORDS[mark]})" if mark in _STYLES else ""
        label = f'"{_label(element.id + state)}<br/>{_label(shorten(element.title, 40))}"'
        return shape.format(label) + (f":::{mark}" if state else "")

    for index, (each, _) in enumerate(layout.requirements):
        yield f"{prefix}r{index}" + node(each, "([{}])")
    for index, (task, _) in enumerate(layout.tasks):
        yield f"{prefix}t{index}" + node(task, "[{}]")
    yield from (f"{prefix}r{requirement} --> {prefix}t{task}" for requirement, task in layout.traces)
    yield from (f"{prefix}t{parent} --> {prefix}t{child}" for parent, child in layout.branches)
    yield from (f"{prefix}t{task} -.->|needs| {prefix}t{needed}" for task, needed in layout.waits)


def _label(text: str) -> str:
    """Entity codes for all that Mermaid, HTML or the fence around it could act on."""
    return re.sub(r"[^\w ,./'()…-]", lambda match: f"#{ord(match[0])};", text)
