"""All that an element is tied to: what it takes to do it, or what a change to it would affect."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from specplumb.model.elements import Requirement, Task
from specplumb.model.schedule import Schedule
from specplumb.model.symbols import Link, Symbol
from specplumb.model.text import Span, owners_by_line
from specplumb.model.unit import Unit

_FROM_THE_OTHER_END = {
    "traces": "traced by",
    "depends": "needed by",
    "follows": "followed by",
    "implements": "implemented by",
    "checks": "checked by",
    "concerns": "decision",
    "tested by": "tests",
    "proves": "proved by",
    "tracks": "tracked in",
    "removes": "removed at",
    "MODIFIED": "modified by",
    "REMOVED": "removed by",
    "RENAMED": "renamed by",
}
_CITING = ("cites", "mentions", "tags")
_MIRRORS = ("needed by", "addressed by")
"""Links that repeat another from its far end."""
_SCENARIOS = ("scenario", "feature file")
BACKGROUND = ("story", "design", "implements", "checks", "tested by", "follows", "decision")
"""The relations that lead out of the requirements and tasks."""


class Tie(NamedTuple):
    relation: str
    id: str
    """Empty for a place that is no element, such as a row of the design."""
    span: Span
    extent: Span | None = None
    """The text at the far end; None if there is none."""
    title: str = ""
    status: str = ""
    """Of a task or a requirement; "missing" if the id is not defined."""


class Ties:
    def __init__(self, unit: Unit, schedule: Schedule) -> None:
        self._unit = unit
        self._schedule = schedule

    def of(self, symbol: Symbol) -> list[Tie]:
        element = self.element(symbol)
        if isinstance(element, Task):
            return _once([*self._of_task(element), *self._written(symbol), *self._around(element)])
        members = (each for each in self._members.get((symbol.scope, symbol.id), ()) if not symbol.space)
        held = [self._to("contains", each) for each in members]
        if element is None and not held:
            return _once(self._written(symbol))
        requirements = [element] if element else self._requirements_in.get(symbol, [])
        groups = [self._to("part of", each) for each in self._groups(symbol)[:1]]
        tasks = [task for each in requirements for task in self._unit.tasks_tracing(each)]
        decisions = (each for task in tasks for each in self._outgoing(self._symbol(task)))
        return _once(
            [
                *groups,
                *held,
                *(self._to("traced by", self._symbol(task)) for task in tasks),
                *self._written(symbol),
                *self._citing(requirements),
                *(each._replace(relation="decision") for each in decisions if each.relation == "follows"),
            ]
        )

    def element(self, symbol: Symbol) -> Requirement | Task | None:
        return self._elements.get((symbol.span, symbol.id))

    def status(self, symbol: Symbol) -> str:
        element = self.element(symbol)
        if isinstance(element, Task):
            return self._schedule.of(element).state
        return self._schedule.of_requirement(element) if element else ""

    def background(self, element: Requirement | Task) -> list[Tie]:
        """Its own design rows, scenarios and decisions."""
        symbol = self._symbol(element)
        found = self._written(symbol) if isinstance(element, Task) else self.of(symbol)
        return _once(each for each in found if each.relation in BACKGROUND)

    def _of_task(self, task: Task) -> Iterator[Tie]:
        unit = self._unit
        relation = "traces" if any(each.traces for each in unit.lineage(task)) else "delivers"
        yield from (self._to(relation, self._symbol(each)) for each in unit.criteria_of(task))
        for ancestor in list(unit.lineage(task))[1:]:
            yield self._to("part of", self._symbol(ancestor))
            yield from (each for each in self._outgoing(self._symbol(ancestor)) if each.relation == "depends")
        yield from (self._to("contains", self._symbol(each)) for each in unit.subtasks(task))
        yield from (Tie("evidence", each.value, each.span()) for each in unit.evidence_for(task))

    def _around(self, task: Task) -> Iterator[Tie]:
        """What is written of its criteria, and the work that the format's order puts first."""
        unit = self._unit
        yield from self._citing(unit.criteria_of(task))
        named = {each.id for one in unit.lineage(task) for each in one.depends}
        for each in self._schedule.of(task).awaited:
            if each.id not in named and each.parent != task.id:
                yield self._to("after", self._symbol(each))

    def _citing(self, requirements: Iterable[Requirement]) -> Iterator[Tie]:
        for symbol in map(self._symbol, requirements):
            if story := self._stories.get(symbol.id):
                yield Tie("story", "", story, story)
            for cited in (symbol, *self._groups(symbol)):
                yield from (each for each in self._incoming(cited) if each.relation in BACKGROUND)

    def _written(self, symbol: Symbol) -> Iterator[Tie]:
        yield from self._outgoing(symbol)
        yield from self._incoming(symbol)

    def _outgoing(self, symbol: Symbol) -> Iterator[Tie]:
        for link in self._by_source.get(symbol.span, ()):
            target = self._unit.table.target(link)
            if link.owner not in ("", symbol.id) or link.relation in _MIRRORS:
                continue
            if target is None:
                yield Tie(link.relation.lower(), link.id, link.span, status="missing")
            elif not (link.relation == "traces" and (target.scope, target.id) in self._members):
                yield self._to(link.relation.lower(), target)

    def _incoming(self, symbol: Symbol) -> Iterator[Tie]:
        for link in self._unit.table.links_to(symbol):
            source = self._source(link)
            if link.relation in _MIRRORS or source == symbol:
                continue
            if link.relation in _CITING:
                relation = "tested by" if source and source.kind in _SCENARIOS else "design"
            else:
                relation = _FROM_THE_OTHER_END.get(link.relation, f"{link.relation} ←")
            if source:
                yield self._to(relation, source)
            else:
                extent = self._passages.get(link.span) or Span(
                    link.span.path, link.span.line, 1, link.span.line
                )
                yield Tie(relation, "", extent, extent)

    def _to(self, relation: str, symbol: Symbol) -> Tie:
        is_named_by_title = symbol.kind == "scenario" and symbol.space
        name, title = (symbol.title, "") if is_named_by_title else (symbol.id, symbol.title)
        return Tie(relation, name, symbol.span, symbol.extent, title, self.status(symbol))

    def _source(self, link: Link) -> Symbol | None:
        """The element that a link leads from: its owner, or else the innermost that it stands in."""
        if not link.owner:
            return self._enclosing.get((link.span.path, link.span.line))
        table = self._unit.table
        return table.find(link.owner, link.scope, self._unit.TASK_SPACE) or table.find(link.owner, link.scope)

    def _groups(self, symbol: Symbol) -> list[Symbol]:
        """Innermost first."""
        groups: list[Symbol] = []
        while (group := self._unit.table.find(symbol.group, symbol.scope)) and group not in groups:
            groups.append(symbol := group)
        return groups

    @cached_property
    def _requirements_in(self) -> dict[Symbol, list[Requirement]]:
        held: dict[Symbol, list[Requirement]] = {}
        for each in self._unit.requirements:
            for group in self._groups(self._symbol(each)):
                held.setdefault(group, []).append(each)
        return held

    def _symbol(self, element: Requirement | Task) -> Symbol:
        return self._symbols[element.span, element.id]

    @cached_property
    def _symbols(self) -> dict[tuple[Span, str], Symbol]:
        return {(each.span, each.id): each for each in self._unit.symbols}

    @cached_property
    def _elements(self) -> dict[tuple[Span, str], Requirement | Task]:
        elements: list[Requirement | Task] = [*self._unit.requirements, *self._unit.tasks]
        return {(each.span, each.id): each for each in elements}

    @cached_property
    def _members(self) -> dict[tuple[str, str], list[Symbol]]:
        members: dict[tuple[str, str], list[Symbol]] = {}
        for each in self._unit.symbols:
            if each.group and each.kind != "task":
                members.setdefault((each.scope, each.group), []).append(each)
        return members

    @cached_property
    def _by_source(self) -> dict[Span, list[Link]]:
        by_source: dict[Span, list[Link]] = {}
        for link in self._unit.links:
            if source := self._source(link):
                by_source.setdefault(source.span, []).append(link)
        return by_source

    @cached_property
    def _stories(self) -> dict[str, Span]:
        return dict(self._unit.stories)

    @cached_property
    def _passages(self) -> dict[Span, Span]:
        return {each.span: cited.extent for cited in self._unit.citations for each in cited.traces}

    @cached_property
    def _enclosing(self) -> dict[tuple[str, int], Symbol]:
        spans = (each.span for each in self._unit.links if not each.owner)
        inwards = sorted(self._unit.symbols, key=lambda each: each.extent.line - each.extent.end_line)
        return owners_by_line(spans, ((each.extent, each) for each in inwards))


def _once(ties: Iterable[Tie]) -> list[Tie]:
    """A place that is reached in two ways keeps the first relation."""
    firsts: dict[tuple[Span, str], Tie] = {}
    for each in ties:
        firsts.setdefault((each.span, each.id), each)
    return list(firsts.values())
