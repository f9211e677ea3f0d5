"""Which lapses still stand after a later change, and where."""

from collections.abc import Iterable
from functools import cached_property

from specplumb.changes.lapses import Drift, Lapses, Shift
from specplumb.changes.renumbering import Holder, Renumbering, outside_ranges, repeat_of
from specplumb.changes.unit_diff import UnitDiff, is_untouched, says_the_same
from specplumb.changes.wording import asks_the_same
from specplumb.model.elements import Task


class Carrier:
    """An edit of a task settles its lapses: somebody has looked. Ticking it says nothing of its numbers."""

    def __init__(self, diff: UnitDiff) -> None:
        self._diff = diff

    def carry(self, lapses: Lapses) -> Lapses:
        overhauls = (
            each._replace(tasks=self._tasks(each.tasks, each.was_delivered)) for each in lapses.overhauls
        )
        return Lapses(
            tuple(filter(None, map(self._drift, lapses.drifts))),
            tuple(filter(None, map(self._shift, lapses.shifts))),
            tuple(each for each in overhauls if each.tasks),
        )

    def _tasks(self, tasks: Iterable[Task], were_done: bool) -> tuple[Task, ...]:
        is_same = is_untouched if were_done else says_the_same
        pairs = filter(None, map(self._diff.tasks.of, tasks))
        return tuple(each.new for each in pairs if is_same(each.old, each.new))

    def _drift(self, drift: Drift) -> Drift | None:
        pair, tasks = self._diff.requirements.of(drift.requirement), self._tasks(drift.tasks, were_done=True)
        if pair and tasks and not asks_the_same(drift.was, pair.new.text.value):
            return drift._replace(requirement=pair.new, tasks=tasks)
        return None

    def _shift(self, shift: Shift) -> Shift | None:
        stale, holder = shift.stale, self._holder(shift.holder)
        if holder is None:
            return None
        places = {each.text.value: (each.text.span(), each.members) for each in holder.ranges}
        places |= {each.id: (each.span, (each.id,)) for each in reversed(outside_ranges(holder))}
        if stale.written not in places:
            return None
        span, cited = places[stale.written]
        meant = self._renumbering.follow(stale.meant)
        if set(meant) == set(cited):  # a later change moved it back
            return None
        return shift._replace(
            holder=holder,
            stale=stale._replace(
                span=span,
                meant=meant,
                is_certain=stale.is_certain and self._renumbering.guessed.isdisjoint(stale.meant),
                surplus=repeat_of(meant[0], span, holder) if stale.surplus and meant else None,
            ),
        )

    def _holder(self, old: Holder) -> Holder | None:
        if isinstance(old, Task):
            return next(iter(self._tasks([old], were_done=False)), None)
        return self._diff.unedited_citations.get(old.owner)

    @cached_property
    def _renumbering(self) -> Renumbering:
        return Renumbering(self._diff)
