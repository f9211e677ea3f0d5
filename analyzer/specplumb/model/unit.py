"""A unit: the files whose ids refer to each other, as read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import ClassVar, NamedTuple

from specplumb.model.elements import Citation, Element, Reference, Requirement, Task
from specplumb.model.files import Leftover, NearMiss, SpecFile
from specplumb.model.finding import Edit
from specplumb.model.sentence import Sentence
from specplumb.model.stages import Closure, closure_by_folder, closure_by_status
from specplumb.model.symbols import TASKS, Link, Symbol, SymbolTable, links_from
from specplumb.model.text import Span, Text

ScopedId = tuple[str, str]


class Spec(NamedTuple):
    """What is planned, built and finished as a whole: most often a unit, and in OpenSpec a change."""

    path: str
    requirements: tuple[Requirement, ...]
    tasks: tuple[Task, ...]
    is_a_plan: bool = True


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Unit:
    """What every format has. A format with more to say subclasses this."""

    TASK_SPACE: ClassVar[str] = TASKS
    TASKS_TITLE: ClassVar[str] = "Tasks"
    IS_A_PLAN: ClassVar[bool] = True
    """False if it never has tasks."""
    IS_THE_ONLY_SPEC: ClassVar[bool] = False
    """It holds all of a project's work, so that its ids need no feature's name."""

    format: str
    path: str
    name: str
    files: tuple[SpecFile, ...]
    requirements: tuple[Requirement, ...] = ()
    tasks: tuple[Task, ...] = ()
    elements: tuple[Element, ...] = ()
    near_misses: tuple[NearMiss, ...] = ()
    leftovers: tuple[Leftover, ...] = ()
    """What looks like an element or a link, and was not read."""
    doubtful: frozenset[Span] = frozenset()
    """Second definitions that may be only reports on the first."""
    sketched: tuple[Reference, ...] = ()
    """Places that explain or speak of an id, whether or not the requirements define it."""
    phase_titles: tuple[tuple[str, str], ...] = ()
    """The stories that head a phase of the task list, each with the title that it has there."""
    other_prose: tuple[Text, ...] = ()
    """Text of its documents that belongs to no element."""
    citations: tuple[Citation, ...] = ()
    mentioned_tasks: tuple[Reference, ...] = ()
    """Ids that remarks on the order of work name, and that are no task's."""
    echoes: tuple[Link, ...] = ()
    """Places that write an id and tell nothing new, such as a node's label. Only a rename needs them."""
    removals: tuple[Reference, ...] = ()
    """Places that mark an id as removed."""
    unread: frozenset[str] = frozenset()
    """Holds "requirements", "elements" or "tasks" if some may be missing because a file could not be read."""
    unread_ids: frozenset[str] = frozenset()
    """Ids that occur in text which could not be read, and so may be defined there."""
    unread_tasks: frozenset[str] = frozenset()
    """Likewise for the ids of tasks."""
    miscounted: frozenset[str] = frozenset()
    """In a list that is out of order, the criteria whose written number is another, or stands twice."""
    uncounted: frozenset[str] = frozenset()
    """The requirements whose criteria have no written numbers."""
    lacks_requirements: str = ""
    """Why it cannot have any, such as "spec.md is empty"."""
    has_tasks_file: bool = False
    traces_all: Span | None = None
    """A task that claims every requirement, and names none."""
    remarked: frozenset[str] = frozenset()
    """The requirements that the task list names outside its tasks, most often to say why they have none."""
    opts_out_of_tracing: bool = False
    """Its authors have chosen, as their format allows, to cite no requirement in any task."""
    mode: str = ""
    """A way of working that its own text declares, for which its format may waive rules."""
    stated_status: Text | None = None
    """What it says of itself, such as "Draft"."""
    is_said_to_be_done: bool = False
    """Its task list says so, which holds for each task whose own status is unknown."""
    stories: tuple[tuple[str, Span], ...] = ()
    """For a requirement that is only a row of a table, the passage that spells it out."""

    @cached_property
    def table(self) -> SymbolTable:
        return SymbolTable(self._symbols(), self._links())

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        return self.table.symbols

    @property
    def links(self) -> tuple[Link, ...]:
        return self.table.links

    def _symbols(self) -> Iterator[Symbol]:
        """A format adds the ids that only its own model has."""
        for each in self.requirements:
            yield Symbol(
                each.id,
                each.span,
                each.extent,
                "requirement",
                each.title,
                each.scope,
                "",
                each.group,
                each.positional,
            )
        for other in self.elements:
            yield Symbol(
                other.id, other.span, other.extent, other.kind, other.title, other.scope, "", other.group
            )
        for task in self.tasks:
            yield Symbol(
                task.id,
                task.span,
                task.extent,
                "task",
                task.title,
                task.scope,
                self.TASK_SPACE,
                task.parent,
                task.positional,
            )

    def _links(self) -> Iterator[Link]:
        """A format adds the links that only its own model has."""
        for task in self.tasks:
            yield from links_from(task.traces, "traces", task.id, task.scope)
            yield from links_from(task.depends, "depends", task.id, task.scope, self.TASK_SPACE)
        for citation in self.citations:
            yield from links_from(citation.traces, "cites")
        yield from links_from(self.mentioned_tasks, "mentions", space=self.TASK_SPACE)
        yield from links_from(self.removals, "removes")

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

    @cached_property
    def dependents(self) -> dict[ScopedId, list[Task]]:
        dependents: dict[ScopedId, list[Task]] = {}
        for task in self.tasks:
            for reference in task.depends:
                dependents.setdefault((task.scope, reference.id), []).append(task)
        return dependents

    @cached_property
    def files_with_elements(self) -> set[str]:
        """Those that gave a requirement or a task, and not just something that can be cited."""
        return {each.span.path for each in self.requirements} | {each.span.path for each in self.tasks}

    @cached_property
    def is_archived(self) -> bool:
        """It has been moved to a folder of finished work, where advice comes too late."""
        return closure_by_folder(self.path) == "archived"

    @cached_property
    def closure(self) -> Closure:
        """Why nobody is to work on it; empty if they are."""
        return closure_by_folder(self.path) or closure_by_status(
            self.stated_status.value if self.stated_status else ""
        )

    @cached_property
    def repeated_ids(self) -> set[str]:
        """Those of requirements and groups that stand twice, and of the members of such a group."""
        twice = {each.id for each in self.table.repeated() if not each.space}
        return twice | {each.id for each in self.requirements if each.group in twice}

    def partly_read_files(self) -> set[str]:
        return {each.span.path for each in self.leftovers}

    def emptied(self) -> "Unit":
        """As before it was written, or after it was deleted."""
        return Unit(format=self.format, path=self.path, name=self.name, files=())

    def parts(self) -> dict[str, Span]:
        """The specs within it that come and go on their own, by the scope that holds their elements."""
        return {}

    @cached_property
    def files_not_in_utf8(self) -> set[str]:
        return {file.path for file in self.files for each in file.defects if each.kind == "encoding"}

    def titles_by_file(self) -> dict[str, list[str]]:
        """Those of the requirements, in order, if they have no other ids."""
        return {}

    def as_specs(self) -> list[Spec]:
        return [Spec(self.path, self.requirements, self.tasks, self.IS_A_PLAN)]

    def stated_statuses(self) -> dict[Span, str]:
        """What things other than requirements and tasks say of themselves, by their symbol's span or file."""
        return {}

    def definitions(self) -> list[Requirement | Element | Task]:
        return [*self.requirements, *self.elements, *self.tasks]

    def writing_order(self, path: str) -> int:
        """Of two files that define one id, the higher holds the repeat. Equals go by name."""
        return 0

    def english_sentences(self) -> Iterator[tuple[Requirement, Sentence]]:
        """Those that the EARS rules judge."""
        return (
            (each, each.ears)
            for each in self.requirements
            if each.ears and each.ears.is_english and (each.ears.shalls or not each.informal)
        )

    def may_be_unread(self, name: str) -> bool:
        """Whether an id that is not defined may stand in a file that could not be read."""
        return name in self.unread_ids or "requirements" in self.unread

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
            for group in self.groups_of(requirement):
                members.setdefault((requirement.scope, group), []).append(requirement.id)
        return members

    @cached_property
    def _outer_groups(self) -> dict[str, str]:
        return {each.id: each.group for each in self.elements if each.group}

    def groups_of(self, requirement: Requirement) -> list[str]:
        """Innermost first."""
        groups: list[str] = []
        group = requirement.group
        while group and group not in groups:
            groups.append(group)
            group = self._outer_groups.get(group, "")
        return groups

    @cached_property
    def _subtasks(self) -> dict[ScopedId, list[Task]]:
        subtasks: dict[ScopedId, list[Task]] = {}
        for task in self.tasks:
            if task.parent:
                subtasks.setdefault((task.scope, task.parent), []).append(task)
        return subtasks

    def tasks_tracing(self, requirement: Requirement) -> list[Task]:
        """The tasks that cover a requirement, by its own id or that of anything that holds it."""
        tasks = self._tracers.get((requirement.scope, requirement.id), [])
        for group in self.groups_of(requirement):
            tasks = tasks + [
                each for each in self._tracers.get((requirement.scope, group), ()) if each not in tasks
            ]
        return tasks

    def tasks_delivering(self, requirement: Requirement) -> list[Task]:
        """Those that decide whether it is done."""
        return self.tasks_tracing(requirement)

    def is_built(self, requirement: Requirement) -> bool:
        """Whether it describes what there is, and not what is planned."""
        return False

    def members_of(self, name: str, scope: str = "") -> list[str]:
        """The requirements of a group; any other id stands for itself."""
        return self._members.get((scope, name), [name])

    def traced_ids(self, task: Task) -> list[str]:
        """What a task traces, once each, with a group given as its members."""
        members = (self.members_of(each.id, task.scope) for each in task.traces)
        return list(dict.fromkeys(name for names in members for name in names))

    @cached_property
    def requirement_by_id(self) -> dict[ScopedId, Requirement]:
        return {(each.scope, each.id): each for each in reversed(self.requirements)}

    def criteria_of(self, task: Task) -> list[Requirement]:
        """What a task is to satisfy: the requirements that it traces, or else those that its parent does."""
        names = next(filter(None, map(self.traced_ids, self.lineage(task))), [])
        return list(filter(None, (self.requirement_by_id.get((task.scope, name)) for name in names)))

    def checklist_of(self, task: Task) -> list[Text]:
        """The criteria that a task sets itself."""
        return []

    def pattern_slots(self) -> list[tuple[Requirement, Edit | None]]:
        """If its format has a field for the EARS pattern: those that lack it, and how to put it in."""
        return []

    def evidence_for(self, task: Task) -> list[Text]:
        """What showed that a task is needed."""
        return []

    def subtasks(self, task: Task) -> list[Task]:
        return self._subtasks.get((task.scope, task.id), [])

    def branches(self, task: Task) -> list[Task]:
        """What is drawn below a task in a tree."""
        return self.subtasks(task)

    def dependencies(self, task: Task) -> Iterator[tuple[Reference, Task]]:
        """A task's dependencies that exist, each with the reference to it."""
        for reference in task.depends:
            if dependency := self.task_by_id.get((task.scope, reference.id)):
                yield reference, dependency

    def lineage(self, task: Task) -> Iterator[Task]:
        """A task, its parent, and so on."""
        found: Task | None = task
        while found:
            yield found
            found = self.task_by_id.get((found.scope, found.parent)) if found.parent else None

    def prerequisites(self, task: Task) -> Iterator[tuple[Reference, Task]]:
        """Its dependencies, and those of its parents but for a parent's own sub-tasks."""
        yield from self.dependencies(task)
        for parent in islice(self.lineage(task), 1, None):
            for reference, needed in self.dependencies(parent):
                if not any(each is parent for each in self.lineage(needed)):
                    yield reference, needed

    def is_optional(self, task: Task) -> bool:
        return any(each.optional for each in self.lineage(task))

    def is_cancelled(self, task: Task) -> bool:
        return not task.done and any(each.status == "dropped" for each in self.lineage(task))

    def is_finished(self, task: Task) -> bool:
        """It is ticked, or only heads finished sub-tasks: many tools never tick those."""
        is_vouched_for = task.status == "unknown" and self.is_said_to_be_done
        return task.done or is_vouched_for or (task.span, task.id) in self._finished_headings

    @cached_property
    def _finished_headings(self) -> set[tuple[Span, str]]:
        finished: set[tuple[Span, str]] = set()
        parents = filter(None, map(self.task_by_id.get, self._subtasks))
        for task in sorted(parents, key=lambda each: -len(each.id)):  # the innermost first
            parts = [each for each in self.subtasks(task) if not (each.optional or each.status == "dropped")]
            is_only_a_heading = parts and not (task.traces or task.is_settled)
            if is_only_a_heading and all(each.done or (each.span, each.id) in finished for each in parts):
                finished.add((task.span, task.id))
        return finished

    def is_due(self, task: Task) -> bool:
        """Whether the plan cannot finish without more work on it."""
        return not (self.is_finished(task) or self.is_optional(task) or self.is_cancelled(task))

    def is_heading(self, task: Task) -> bool:
        """Whether its work lies in its sub-tasks. One with only optional tests below it has its own."""
        return not all(each.optional for each in self.subtasks(task))

    def open_subtasks(self, task: Task) -> list[Task]:
        return [each for each in self.subtasks(task) if not (each.is_settled or each.optional)]

    def hold_on(self, task: Task) -> str:
        """Why a task cannot be started although its dependencies may be done; empty if it can."""
        return task.held

    def caveat(self, task: Task) -> str:
        """What to know about a task that can be started."""
        if self.is_heading(task):
            return "its sub-tasks are finished"
        return "in progress" if task.status == "started" else ""

    def can_depend_on(self, scope: str, name: str) -> bool:
        return self.table.find(name, scope, self.TASK_SPACE) is not None

    def can_take(self, edit: Edit) -> bool:
        """False if, through a YAML alias, the edit would change some other value too."""
        place = edit.span
        # A line that is put in below a list becomes part of it.
        return not any(
            each.start <= place.end and place.start <= (each.end_line + 1, 1)
            for each in self._aliased.get(place.path, ())
        )

    @cached_property
    def _aliased(self) -> dict[str, tuple[Span, ...]]:
        return {file.path: file.aliased for file in self.files if file.aliased}

    def extents(self) -> list[Span]:
        """The elements that a suppression comment can precede or sit in."""
        return [each.extent for each in self.definitions()]

    def counts(self) -> dict[str, int]:
        """What was read, by singular noun, for the summary."""
        return {"requirement": len(self.requirements), "task": len(self.tasks)}
