"""A unit: the files whose ids refer to each other, as read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from specplumb.model.elements import Citation, Element, Ready, Reference, Requirement, Task
from specplumb.model.files import NearMiss, SpecFile
from specplumb.model.sentence import Sentence
from specplumb.model.text import Span

TRACED_FORMATS = ("feature-specs", "citadel", "kiro", "speckit", "openspec")
"""The formats that have requirements and tasks."""

ScopedId = tuple[str, str]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Unit:
    """What every format has. A format with more to say subclasses this."""

    format: str
    path: str
    name: str
    files: tuple[SpecFile, ...]
    requirements: tuple[Requirement, ...] = ()
    tasks: tuple[Task, ...] = ()
    elements: tuple[Element, ...] = ()
    near_misses: tuple[NearMiss, ...] = ()
    citations: tuple[Citation, ...] = ()
    removals: tuple[Reference, ...] = ()
    """Places that mark an id as removed."""
    unread: frozenset[str] = frozenset()
    """Holds "requirements", "elements" or "tasks" if some may be missing because a file could not be read."""
    unread_ids: frozenset[str] = frozenset()
    """Ids that occur in text which could not be read, and so may be defined there."""
    has_tasks_file: bool = False
    shared_ids: bool = False
    """Tasks and requirements share one name space."""
    tracing_is_optional: bool = False
    """Its authors may choose to cite no requirement in any task."""
    waves_cover_all: bool = False
    """Once one task has a wave, all must."""
    waived_rules: frozenset[str] = frozenset()
    """Codes that the unit's own text turns off."""

    @cached_property
    def traceable(self) -> dict[ScopedId, Requirement | Element | Task]:
        """What a trace may name. The first definition of an id wins."""
        tasks = self.tasks if self.shared_ids else ()
        definitions: list[Requirement | Element | Task] = [*self.requirements, *self.elements, *tasks]
        return {(each.scope, each.id): each for each in reversed(definitions)}

    @cached_property
    def task_by_id(self) -> dict[ScopedId, Task]:
        return {(task.scope, task.id): task for task in reversed(self.tasks)}

    @cached_property
    def dependency_graph(self) -> dict[ScopedId, list[ScopedId]]:
        """In the order of the tasks, and only between those that exist."""
        graph: dict[ScopedId, list[ScopedId]] = {}
        for task in self.tasks:
            needed = [(each.scope, each.id) for _, each in self.dependencies(task)]
            graph.setdefault((task.scope, task.id), needed)
        return graph

    @property
    def opts_out_of_tracing(self) -> bool:
        return self.tracing_is_optional and bool(self.tasks) and not any(task.traces for task in self.tasks)

    def definitions(self) -> list[Requirement | Element | Task]:
        return [*self.requirements, *self.elements, *self.tasks]

    def english_sentences(self) -> Iterator[tuple[Requirement, Sentence]]:
        """Those that the EARS rules judge."""
        return (
            (each, each.ears)
            for each in self.requirements
            if each.ears and each.ears.is_english and (each.ears.shalls or not each.informal)
        )

    def may_be_unread(self, name: str) -> bool:
        """Whether an id that is not defined may stand in a file that could not be read."""
        return (
            name in self.unread_ids
            or "requirements" in self.unread
            or ("elements" in self.unread and not name.startswith("ac-"))
        )

    @cached_property
    def _tracers(self) -> dict[ScopedId, list[Task]]:
        tracers: dict[ScopedId, list[Task]] = {}
        for task in self.tasks:
            for traced in {reference.id for reference in task.traces}:
                tracers.setdefault((task.scope, traced), []).append(task)
        return tracers

    @cached_property
    def _members(self) -> dict[ScopedId, list[str]]:
        members: dict[ScopedId, list[str]] = {}
        for requirement in self.requirements:
            if requirement.group:
                members.setdefault((requirement.scope, requirement.group), []).append(requirement.id)
        return members

    @cached_property
    def _subtasks(self) -> dict[ScopedId, list[Task]]:
        subtasks: dict[ScopedId, list[Task]] = {}
        for task in self.tasks:
            if task.parent:
                subtasks.setdefault((task.scope, task.parent), []).append(task)
        return subtasks

    def tasks_tracing(self, requirement: Requirement) -> list[Task]:
        """The tasks that cover a requirement, by its own id or its group's."""
        direct = self._tracers.get((requirement.scope, requirement.id), [])
        by_group = self._tracers.get((requirement.scope, requirement.group), [])
        return direct + [task for task in by_group if task not in direct]

    def traced_ids(self, task: Task) -> list[str]:
        """What a task traces, once each, with a group given as its members."""
        members = (self._members.get((task.scope, each.id), [each.id]) for each in task.traces)
        return list(dict.fromkeys(name for names in members for name in names))

    def subtasks(self, task: Task) -> list[Task]:
        return self._subtasks.get((task.scope, task.id), [])

    def dependencies(self, task: Task) -> Iterator[tuple[Reference, Task]]:
        """A task's dependencies that exist, each with the reference to it."""
        for reference in task.depends:
            if dependency := self.task_by_id.get((task.scope, reference.id)):
                yield reference, dependency

    def open_subtasks(self, task: Task) -> list[Task]:
        return [each for each in self.subtasks(task) if not (each.done or each.optional or each.dropped)]

    def ready(self) -> list[Ready]:
        """Open tasks that wait for nothing. A dependency that does not exist is never done."""
        return [
            Ready(task, "optional" if task.optional else "")
            for task in self.tasks
            if not (task.done or task.dropped or task.held or self.open_subtasks(task) or self._waits(task))
        ]

    def _waits(self, task: Task) -> bool:
        parent = self.task_by_id.get((task.scope, task.parent))
        for reference in task.depends + (parent.depends if parent else ()):
            dependency = self.task_by_id.get((task.scope, reference.id))
            if dependency and not (dependency.done or dependency.dropped):
                return True
            if not self.can_depend_on(task.scope, reference.id):
                return True
        return False

    def can_depend_on(self, scope: str, name: str) -> bool:
        return (scope, name) in (self.traceable if self.shared_ids else self.task_by_id)

    def extents(self) -> list[Span]:
        """The elements that a suppression comment can precede or sit in."""
        return [each.extent for each in self.definitions()]

    def counts(self) -> dict[str, int]:
        """What was read, by singular noun, for the summary."""
        return {"requirement": len(self.requirements), "task": len(self.tasks)}
