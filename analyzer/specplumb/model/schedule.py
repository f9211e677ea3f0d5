"""Where each task and requirement stands: the one notion of status that every command and the page use."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from specplumb.messages import listed
from specplumb.model.elements import Requirement, Task
from specplumb.model.text import Span
from specplumb.model.unit import ScopedId, Unit

State = Literal["open", "ready", "waiting", "done", "optional", "cancelled"]
"""`open` is what is neither ready nor waiting: a parent with work left below it, or work in a closed spec."""

RequirementState = Literal["open", "done", "optional", "cancelled", "gap"]


class Standing(NamedTuple):
    state: State
    remark: str = ""
    """Why it cannot be started, or what to know before starting it."""
    can_start: bool = False
    """It is ready, or it is optional and its turn has come."""
    awaited: tuple[Task, ...] = ()


class Schedule:
    def __init__(self, unit: Unit, revives: bool = False) -> None:
        """With `revives`, an archived or rejected spec is taken for one that is being worked on."""
        self._unit = unit
        self._closure = "" if revives and unit.closure != "paused" else unit.closure

    def of(self, task: Task) -> Standing:
        return self._standings[task.span, task.id]

    def startable(self, tasks: tuple[Task, ...]) -> list[tuple[Task, Standing]]:
        """In the order of the plan, with work under way first and optional work last."""
        found = [(task, standing) for task in tasks if (standing := self.of(task)).can_start]
        return sorted(found, key=lambda each: (each[0].status != "started", each[1].state == "optional"))

    def of_requirement(self, requirement: Requirement) -> RequirementState:
        unit = self._unit
        if unit.is_built(requirement):
            return "done"
        states = {self.of(task).state for task in unit.tasks_delivering(requirement)}
        if not states:
            return "gap" if requirement.needs_task and unit.tasks and not unit.opts_out_of_tracing else "open"
        if states - {"done", "optional", "cancelled"}:
            return "open"
        return "done" if "done" in states else "optional" if "optional" in states else "cancelled"

    @cached_property
    def _standings(self) -> dict[tuple[Span, str], Standing]:
        """One line may define several tasks, and one id may stand twice."""
        return {(task.span, task.id): self._standing(task) for task in self._unit.tasks}

    def _standing(self, task: Task) -> Standing:
        unit = self._unit
        if unit.is_finished(task):
            return Standing("done", "" if task.done else "not ticked")
        if unit.is_cancelled(task):
            return Standing("cancelled")
        standing = self._obstacle(task) or Standing("ready", unit.caveat(task), True)
        if unit.is_optional(task):
            return standing._replace(state="optional", remark=standing.remark or "optional")
        return standing

    def _obstacle(self, task: Task) -> Standing | None:
        unit = self._unit
        if self._closure:
            return Standing(
                "waiting" if self._closure == "paused" else "open", f"the spec is {self._closure}"
            )
        if parts := [each for each in unit.open_subtasks(task) if not unit.is_finished(each)]:
            return Standing("open", f"has open sub-tasks: {_names(parts)}", awaited=tuple(parts))
        needed = tuple(self._open_dependencies(task))
        named = (one.id for each in unit.lineage(task) for one in each.depends)
        reasons = [
            self._hold_on(task),
            *(
                f"needs {name}, which does not exist"
                for name in named
                if not unit.can_depend_on(task.scope, name)
            ),
            f"waits for {_names(needed)}" if needed else "",
        ]
        if any(reasons):
            return Standing("waiting", "; ".join(filter(None, reasons)), awaited=needed)
        if earlier := self._earlier(task):
            return Standing("waiting", f"comes after {_names(earlier)}", awaited=earlier)
        return None

    def _hold_on(self, task: Task) -> str:
        return next(filter(None, map(self._unit.hold_on, self._unit.lineage(task))), "")

    def _open_dependencies(self, task: Task) -> Iterator[Task]:
        return (needed for _, needed in self._unit.prerequisites(task) if self._unit.is_due(needed))

    def _earlier(self, task: Task) -> tuple[Task, ...]:
        """The work that the format's order puts before a task. A wave overrules the order of the list."""
        for each in self._unit.lineage(task):
            place = self._place(each)
            number, holders = self._fronts.get(place[0], (place[1], ())) if place else (0, ())
            if place and number < place[1]:
                return holders
            if each.wave is not None:
                break
        return ()

    def _place(self, task: Task) -> "tuple[_Queue, int] | None":
        if task.wave is not None:
            return task.scope, task.wave
        return None if task.turn is None else (self._siblings(task), task.turn)

    def _siblings(self, task: Task) -> ScopedId:
        parent = task.scope, task.parent
        return parent if parent in self._unit.task_by_id else (task.scope, "")

    @cached_property
    def _fronts(self) -> "dict[_Queue, tuple[int, tuple[Task, ...]]]":
        """For each queue, its lowest wave or turn that has work left, and some of that work."""
        fronts: dict[_Queue, tuple[int, tuple[Task, ...]]] = {}
        for task in filter(self._holds_others, self._unit.tasks):
            for each in self._unit.lineage(task):
                for queue, number in ((each.scope, each.wave), (self._siblings(each), each.turn)):
                    if number is None:
                        continue
                    lowest, holders = fronts.get(queue, (number, ()))
                    if number < lowest:
                        fronts[queue] = number, (task,)
                    elif number == lowest and len(holders) < _MOST_HOLDERS:
                        fronts[queue] = number, (*holders, task)
        return fronts

    def _holds_others(self, task: Task) -> bool:
        """Work goes on past a task that is blocked, or that needs one further down the list."""
        unit = self._unit
        return (
            unit.is_due(task)
            and not unit.is_heading(task)
            and not self._hold_on(task)
            and not any(self._open_dependencies(task))
        )


_Queue = str | ScopedId
"""The waves of a scope, or the tasks under one parent."""
_MOST_HOLDERS = 50


def _names(tasks: list[Task] | tuple[Task, ...]) -> str:
    return listed(list(dict.fromkeys(each.id for each in tasks)), 4)
