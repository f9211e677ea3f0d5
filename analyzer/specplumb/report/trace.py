"""Requirements, tasks and their links, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from click import style

from specplumb.messages import counted, shorten
from specplumb.model.code_links import CodeLinks
from specplumb.model.elements import Element, Requirement, Task
from specplumb.model.schedule import Schedule
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.plans.ties import Tie, Ties
from specplumb.report.briefs import tie_data
from specplumb.report.code_links import cite_summary, cites_data
from specplumb.report.escaping import for_terminal
from specplumb.sources.paths import basename
from specplumb.syntax.inline import plain


def unit_data(unit: Unit, code: CodeLinks | None = None) -> dict[str, Any]:
    def where(element: Requirement | Task) -> dict[str, Any]:
        return {
            "id": element.id,
            "scope": element.scope,
            "path": element.span.path,
            "line": element.span.line,
            **({"cited_by": cites_data(code.of(unit, element))} if code else {}),
        }

    schedule = Schedule(unit)
    ties = Ties(unit, schedule)
    return {
        "format": unit.format,
        "path": unit.path or ".",
        "requirements": [
            {
                **where(each),
                "text": plain(each.text.value),
                "pattern": each.ears and each.ears.pattern,
                "tasks": [task.id for task in unit.tasks_tracing(each)],
                "links": list(map(tie_data, ties.background(each))),
            }
            for each in unit.requirements
        ],
        "tasks": [
            {
                **where(each),
                "title": each.title,
                "done": each.done,
                "status": schedule.of(each).state,
                "traces": unit.traced_ids(each),
                "depends": list(dict.fromkeys(reference.id for reference in each.depends)),
                "links": list(map(tie_data, ties.background(each))),
            }
            for each in unit.tasks
        ],
        "other_ids": [
            {"id": each.id, "path": each.span.path, "line": each.span.line} for each in _other_ids(unit)
        ],
        "unread": [{"path": span.path, "line": span.line, "text": text} for span, text in _unread(unit)],
    }


def unit_lines(unit: Unit, code: CodeLinks | None = None) -> Iterator[str]:
    tally = ", ".join(counted(number, noun) for noun, number in unit.counts().items())
    yield style(for_terminal(unit.path or "."), bold=True) + f" ({unit.format}: {tally})"
    schedule = Schedule(unit)
    ties = Ties(unit, schedule)
    for requirement in unit.requirements:
        yield "  " + for_terminal(f"{_name(requirement)}  {shorten(requirement.title)}")
        if tasks := unit.tasks_tracing(requirement):
            yield style("      ← " + for_terminal(", ".join(task.id for task in tasks)), dim=True)
        elif requirement.needs_task:
            yield style("      ← no task", fg="yellow")
        yield from _background(ties.background(requirement))
        yield from cite_summary(code.of(unit, requirement), wants_a_test=True) if code else ()
    for task in unit.tasks:
        state = schedule.of(task).state
        remark = f" ({state})" if state in ("optional", "cancelled") else ""
        yield f"  [{'x' if task.done else ' '}] " + for_terminal(
            f"{_name(task)}  {shorten(task.title)}{remark}"
        )
        traces = [
            each + " (missing)" * (unit.table.find(each, task.scope) is None)
            for each in unit.traced_ids(task)
        ]
        depends = [
            each.id + " (missing)" * (not unit.can_depend_on(task.scope, each.id)) for each in task.depends
        ]
        for label, ids in (("traces", traces), ("after", depends)):
            if ids:
                yield style(f"      {label} " + for_terminal(", ".join(ids)), dim=True)
        yield from _background(ties.background(task))
        yield from cite_summary(code.of(unit, task), wants_a_test=False) if code else ()
    if others := _other_ids(unit):
        yield style("  also defines " + for_terminal(", ".join(each.id for each in others)), dim=True)
    for span, text in _unread(unit):
        yield style("  not read ", fg="yellow") + for_terminal(
            f"{span.path}:{span.line}  {shorten(text, 160)}"
        )


def _background(ties: list[Tie]) -> Iterator[str]:
    names: dict[str, list[str]] = {}
    for each in ties:
        name = shorten(each.id, 50) or f"{basename(each.span.path)}:{each.span.line}"
        names.setdefault(each.relation, []).append(name + " (missing)" * (each.status == "missing"))
    return (
        style(for_terminal(f"      {label} {', '.join(each)}"), dim=True) for label, each in names.items()
    )


def _other_ids(unit: Unit) -> list[Element]:
    return [each for each in unit.elements if each.kind == "element"]


def _unread(unit: Unit) -> list[tuple[Span, str]]:
    """Each place with its text, or else with what is wrong there."""
    defects = (each for file in unit.files for each in file.defects if each.level == "error")
    return sorted(
        [
            *((each.span, each.text or "Nothing in this file.") for each in unit.leftovers),
            *((each.span, each.message) for each in unit.near_misses),
            *((each.span, each.message) for each in defects),
        ]
    )


def _name(element: Requirement | Task) -> str:
    return f"{element.scope}: {element.id}" if element.scope else element.id
