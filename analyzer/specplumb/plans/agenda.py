"""What can be started in each spec, or why nothing can."""

from collections.abc import Iterator
from typing import NamedTuple

from specplumb.lint.source_lines import SourceLines
from specplumb.model.elements import Task
from specplumb.model.progress import stage_of
from specplumb.model.schedule import Schedule, Standing
from specplumb.model.stages import Stage
from specplumb.model.text import Span
from specplumb.model.unit import Spec, Unit
from specplumb.plans.briefs import wording
from specplumb.syntax.inline import plain


class Criterion(NamedTuple):
    id: str
    """Empty for one of the task's own."""
    span: Span
    text: str


class Offer(NamedTuple):
    task: Task
    standing: Standing
    criteria: list[Criterion]


class Agenda(NamedTuple):
    """That of one spec."""

    unit: str
    path: str
    stage: Stage
    offers: list[Offer]
    left: int
    """How many tasks are neither done nor cancelled."""
    obstacles: list[tuple[Task, Standing]]
    """If nothing that the spec needs can be started: the tasks that the others wait for."""


def agendas_of(unit: Unit, lines: SourceLines, revives: bool) -> Iterator[Agenda]:
    schedule = Schedule(unit, revives)
    for spec in unit.as_specs():
        if stage := stage_of(unit, spec):
            offers = [
                Offer(task, standing, _criteria(unit, task, lines))
                for task, standing in schedule.startable(spec.tasks)
            ]
            left = sum(schedule.of(task).state not in ("done", "cancelled") for task in spec.tasks)
            is_stuck = stage != "paused" and all(each.standing.state == "optional" for each in offers)
            obstacles = _obstacles(spec, schedule) if is_stuck else []
            yield Agenda(unit.path or ".", spec.path or ".", stage, offers, left, obstacles)


def _criteria(unit: Unit, task: Task, lines: SourceLines) -> list[Criterion]:
    return [
        *(Criterion(each.id, each.span, wording(each, lines)) for each in unit.criteria_of(task)),
        *(Criterion("", each.span(), plain(each.value)) for each in unit.checklist_of(task)),
    ]


def _obstacles(spec: Spec, schedule: Schedule) -> list[tuple[Task, Standing]]:
    """Those that wait for no other task. If there are none, the tasks wait for each other."""
    waiting = [(task, standing) for task in spec.tasks if (standing := schedule.of(task)).state == "waiting"]
    return [each for each in waiting if not each[1].awaited] or waiting
