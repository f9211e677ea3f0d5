"""How far each spec has got."""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from specplumb.model.stages import Stage

if TYPE_CHECKING:  # a warm `status` needs only the tuple
    from specplumb.model.schedule import Schedule
    from specplumb.model.unit import Spec, Unit


class SpecProgress(NamedTuple):
    format: str
    unit: str
    path: str
    stage: Stage | None
    """None for what has no plan of work, such as a review."""
    requirements: int
    covered: int
    """Those that a task traces, unless it is cancelled."""
    uncovered: int
    """Those that need such a task, and lack it."""
    tasks: int
    done: int
    optional: int
    cancelled: int
    waiting: int
    ready: int
    """What `next` offers, optional tasks included."""

    @property
    def due(self) -> int:
        """The requirements that coverage is measured against."""
        return self.covered + self.uncovered

    @property
    def needed(self) -> int:
        """The tasks that the spec needs."""
        return self.tasks - self.optional - self.cancelled


def progress_of(unit: "Unit") -> list[SpecProgress]:
    from specplumb.model.schedule import Schedule

    schedule = Schedule(unit)
    return [_progress(unit, spec, schedule) for spec in unit.as_specs()]


def stage_of(unit: "Unit", spec: "Spec") -> Stage | None:
    if not spec.is_a_plan:
        return None
    if unit.closure:
        return unit.closure
    if "tasks" in unit.unread:
        return "unknown"
    if not spec.tasks:
        return "draft"
    has_begun = any(task.status == "started" or unit.is_finished(task) for task in spec.tasks)
    if any(map(unit.is_due, spec.tasks)):
        return "in progress" if has_begun else "planned"
    return "done" if has_begun or all(map(unit.is_cancelled, spec.tasks)) else "planned"


def _progress(unit: "Unit", spec: "Spec", schedule: "Schedule") -> SpecProgress:
    standings = list(map(schedule.of, spec.tasks))
    states = Counter(each.state for each in standings)
    lacking = [each for each in spec.requirements if all(map(unit.is_cancelled, unit.tasks_tracing(each)))]
    return SpecProgress(
        unit.format,
        unit.path or ".",
        spec.path or ".",
        stage_of(unit, spec),
        requirements=len(spec.requirements),
        covered=len(spec.requirements) - len(lacking),
        uncovered=0 if unit.opts_out_of_tracing else sum(each.needs_task for each in lacking),
        tasks=len(spec.tasks),
        done=states["done"],
        optional=states["optional"],
        cancelled=states["cancelled"],
        waiting=states["waiting"],
        ready=sum(each.can_start for each in standings),
    )
