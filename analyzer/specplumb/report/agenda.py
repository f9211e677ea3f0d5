"""What `next` prints."""

from collections.abc import Iterator
from typing import Any

from click import style

from specplumb.messages import counted, listed, shorten
from specplumb.model.elements import Task
from specplumb.plans.agenda import Agenda
from specplumb.plans.audit import Ranked
from specplumb.report.audit import ranked_data, ranked_line
from specplumb.report.escaping import for_terminal
from specplumb.report.places import place_data, place_text

_MOST_OBSTACLES = 5
_MOST_OPTIONAL = 3
_WHY_IDLE = {
    "draft": "with no tasks yet",
    "unknown": "with tasks that cannot be read",
    "paused": "paused",
    "done": "done",
    "archived": "archived",
    "rejected": "rejected",
}


def agenda_data(agendas: list[Agenda], urgent: list[Ranked]) -> dict[str, Any]:
    def task_data(task: Task, remark: str) -> dict[str, Any]:
        return {"id": task.id, "title": task.title, **place_data(task.span), "remark": remark}

    return {
        "version": 1,
        "findings": list(map(ranked_data, urgent)),
        "ready": [
            {
                **task_data(task, standing.remark),
                "unit": agenda.unit,
                "spec": agenda.path,
                "status": standing.state,
                "criteria": [
                    {"id": each.id, **place_data(each.span), "text": each.text} for each in criteria
                ],
            }
            for agenda in agendas
            for task, standing, criteria in agenda.offers
        ],
        "idle": [
            {
                "unit": agenda.unit,
                "spec": agenda.path,
                "stage": agenda.stage,
                "waiting": [task_data(task, standing.remark) for task, standing in agenda.obstacles],
            }
            for agenda in agendas
            if agenda.obstacles or not agenda.offers
        ],
    }


def agenda_lines(agendas: list[Agenda], urgent: list[Ranked]) -> Iterator[str]:
    """What is due comes before all that is optional."""
    yield from map(ranked_line, urgent)
    offers = [each for agenda in agendas for each in agenda.offers]
    yield from (_task_line(task, each.remark) for task, each, _ in offers if each.state != "optional")
    for agenda in agendas:
        yield from _optional_lines([each.task for each in agenda.offers if each.standing.state == "optional"])
    if not offers:
        yield "No task that was read is ready to start."
    for agenda in (each for each in agendas if each.obstacles):
        yield style(for_terminal(f"{agenda.path} is waiting:"), fg="yellow")
        yield from ("  " + _task_line(task, each.remark) for task, each in agenda.obstacles[:_MOST_OBSTACLES])
        if len(agenda.obstacles) > _MOST_OBSTACLES:
            yield f"  and {len(agenda.obstacles) - _MOST_OBSTACLES:,} more"
    idle = [each for each in agendas if not (each.offers or each.obstacles)]
    yield from _idle_lines([each for each in idle if each.left or each.stage == "unknown" or not offers])


def _optional_lines(tasks: list[Task]) -> Iterator[str]:
    """A finished plan often leaves dozens."""
    if len(tasks) <= _MOST_OPTIONAL:
        yield from (_task_line(task, "optional") for task in tasks)
    else:
        names = for_terminal(listed([task.id for task in tasks], 12))
        yield f"{place_text(tasks[0].span, ':')} {len(tasks):,} optional tasks: {names}"


def _idle_lines(idle: list[Agenda]) -> Iterator[str]:
    for stage, why in _WHY_IDLE.items():
        if specs := [each for each in idle if each.stage == stage]:
            names = listed([each.path.rpartition("/")[2] for each in specs], 3)
            left = sum(each.left for each in specs) if stage in ("archived", "rejected") else 0
            more = f" --all adds the {counted(left, 'open task')} there." if left else ""
            yield style(for_terminal(f"{counted(len(specs), 'spec')} {why}: {names}.{more}"), dim=True)


def _task_line(task: Task, remark: str) -> str:
    title = for_terminal(shorten(task.title) + (f" ({shorten(remark, 160)})" if remark else ""))
    return f"{place_text(task.span, ':')} {style(for_terminal(task.id), bold=True)} {title}"
