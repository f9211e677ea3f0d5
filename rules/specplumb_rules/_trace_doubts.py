"""How sure it is that a trace which leads nowhere is a fault."""

import re
from functools import cached_property

from specplumb.api import Context, Span, Unit
from specplumb.model.levels import Level
from specplumb.model.symbols import Link
from specplumb.readers.ids import family_of, loose_form

_LATEST_OWN_START = 10


class TraceDoubts:
    def __init__(self, unit: Unit, context: Context) -> None:
        self._unit, self._context = unit, context
        self._sketches = {loose_form(each.id): each.span for each in unit.sketched}

    def level(self, link: Link) -> Level | None:
        """An id with letters that is named in passing, like a doubtful one in a design, often foreign."""
        if link.is_sure:
            is_old = link.id in self._long_broken or (link.owner, link.id) in self._long_doubted
            return "warning" if is_old or self._may_stand_elsewhere(link) else None
        is_ours = link.relation != "cites" and not (family_of(link.id) or self._is_an_aside(link))
        return "warning" if is_ours or self.existed(link) else "note"

    def has_series(self, link: Link) -> bool:
        """A bare number may mean an id of any series if others do, and R1 one that has no letters."""
        family = family_of(link.id)
        is_neutral = self._numbers_resolve if not family else family in ("R", "REQ") and "" in self._families
        return is_neutral or family in self._families

    def sketch_of(self, link: Link) -> Span | None:
        is_looked_for = link.is_sure and family_of(link.id) and "open-ids" in self._context.traits
        name = loose_form(link.id)
        return self._sketches.get(name) or (self._below.get(name) if is_looked_for else None)

    def existed(self, link: Link) -> bool:
        before = self._context.before
        target = before.table.target(link) if before else None
        # A heading of a task list may pass for a definition until a box is put above it.
        return target is not None and not (
            "open-ids" in self._context.traits and target.span.path == link.span.path
        )

    def _may_stand_elsewhere(self, link: Link) -> bool:
        """It is built unlike the spec's ids, or the feature speaks of it, or it is a story long missing."""
        if "open-ids" not in self._context.traits:
            return False
        family = family_of(link.id)
        is_one_more = family == "US" and link.owner not in self._old_tracers.get(link.id, {link.owner})
        if is_one_more or link.id in self._planned_anew:
            return True
        is_unlike = bool(family) and (family != "US" or family in self._families)
        is_unlike = is_unlike and _shape(link.id) not in self._shapes
        is_doubtful = is_unlike or self._precedes_the_series(link) or self.sketch_of(link) is not None
        return is_doubtful and not self.existed(link)

    def _precedes_the_series(self, link: Link) -> bool:
        """A spec that starts at FR-040 counts on from other features."""
        family = family_of(link.id)
        first = self._series_starts.get(family, 0)
        return bool(family) and first % 100 > _LATEST_OWN_START and _count(link.id) < first

    def _is_an_aside(self, link: Link) -> bool:
        """Its task says what it traces on another line."""
        lines = self._lines_of_traces.get(link.owner, set())
        return bool(lines) and link.span.line not in lines

    @cached_property
    def _series_starts(self) -> dict[str, int]:
        highest_first = sorted(self._unit.table.ids(), key=_count, reverse=True)
        return {family_of(each): _count(each) for each in highest_first}

    @cached_property
    def _below(self) -> dict[str, Span]:
        return {each.id: each.span for each in reversed(self._context.ids_set_out_below(self._unit.path))}

    @cached_property
    def _long_broken(self) -> set[str]:
        """The change brings the first requirements, and so only shows what was wrong before it."""
        before = self._context.before if self._context.rewords(self._unit) else None
        if before is None or before.requirements or before.unread or not before.leftovers:
            return set()
        return {each.id for each in before.table.broken("traces", "cites")}

    @cached_property
    def _long_doubted(self) -> set[tuple[str, str]]:
        """They led nowhere before either, and only a change to other text makes that sure."""
        if (before := self._context.before) is None:
            return set()
        is_reworded, sketched = self._context.rewords(self._unit), {each.id for each in before.sketched}
        broken = before.table.broken("traces", "cites")
        return {
            (each.owner, each.id)
            for each in broken
            if each.id in sketched or (is_reworded and not each.is_sure)
        }

    @cached_property
    def _planned_anew(self) -> set[str]:
        """The change gives each a phase with a title of its own, so its author means to have that story."""
        if self._context.change is None:
            return set()
        from specplumb.changes.wording import words_of

        before, known = self._context.before, dict[str, set[str]]()
        for name, title in before.phase_titles if before else ():
            known.setdefault(name, set()).update(words_of(title))
        titles = ((name, set(words_of(title))) for name, title in self._unit.phase_titles)
        kept = {name for name, words in titles if len(words & known.get(name, set())) * 2 >= len(words)}
        return {name for name, _ in self._unit.phase_titles} - kept

    @cached_property
    def _old_tracers(self) -> dict[str, set[str]]:
        """By id, the tasks that traced it in vain before the change."""
        before, tracers = self._context.before, dict[str, set[str]]()
        for each in before.table.broken("traces") if before else ():
            tracers.setdefault(each.id, set()).add(each.owner)
        return tracers

    @cached_property
    def _shapes(self) -> set[str]:
        """A plan may name a few ids of another document, and they make no series of the spec's."""
        paths = {each.span.path for each in self._unit.requirements}
        own = (each for each in self._unit.symbols if each.span.path in paths or not paths)
        return {_shape(each.id) for each in own}

    @cached_property
    def _lines_of_traces(self) -> dict[str, set[int]]:
        return {
            task.id: {each.span.line for each in task.traces if each.is_sure} for task in self._unit.tasks
        }

    @cached_property
    def _numbers_resolve(self) -> bool:
        """Those that tasks write with no letters, mostly. One or two alone are slips."""
        traces = (each for task in self._unit.tasks for each in task.traces)
        bare = {each.id for each in traces if not family_of(each.written or each.id)}
        missing = sum(self._unit.table.find(each) is None for each in bare)
        return "" in self._families or (bool(self._families) and (missing < 3 or missing * 2 < len(bare)))

    @cached_property
    def _families(self) -> set[str]:
        return set(map(family_of, [*self._unit.table.ids(), *(each.id for each in self._unit.removals)]))


def _count(name: str) -> int:
    return int(match[0]) if (match := re.search("[0-9]{1,9}", name)) else 0


def _shape(name: str) -> str:
    """FR-007, FR-007b and FR12 have one, and FR12.4 another."""
    return re.sub("-?[0-9]+[a-z]?", "9", name)
