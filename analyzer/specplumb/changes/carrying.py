"""Which lapses still stand after a later change, and where."""

from collections.abc import Iterable
from functools import cached_property, reduce

from specplumb.changes.editorial import Editorial
from specplumb.changes.lapses import Drift, Key, Lapses, Overhaul, Shift, joined, texts_by_id
from specplumb.changes.renumbering import Holder, Renumbering, outside_ranges, repeat_of
from specplumb.changes.unit_diff import UnitDiff, is_untouched, says_the_same
from specplumb.changes.uptake import Uptake
from specplumb.changes.wording import asks_the_same
from specplumb.model.elements import Task


def lapses_after(parents: Iterable[tuple[UnitDiff, Lapses]], new: Lapses) -> Lapses:
    """Of one version: what it has from each parent, given with the diff from it, and what it adds."""
    carried, undone = [], set[Key]()
    for diff, lapses in parents:
        carrier = _Carrier(diff)
        carried.append(carrier.carry(lapses))
        undone |= carrier.undone
    return reduce(joined, [*carried, new.without(undone)])


class _Carrier:
    """An edit of a task settles its lapses: somebody has looked. Ticking it says nothing of its numbers."""

    def __init__(self, diff: UnitDiff) -> None:
        self._diff, self._editorial, self._uptake = diff, Editorial(diff), Uptake(diff)
        self.undone: set[Key] = set()
        """Where the change put back what the task was written for. Seen alone, that would be a lapse too."""

    def carry(self, lapses: Lapses) -> Lapses:
        return Lapses(
            tuple(filter(None, map(self._drift, lapses.drifts))),
            tuple(filter(None, map(self._shift, lapses.shifts))),
            tuple(filter(None, map(self._overhaul, lapses.overhauls))),
        )

    def _tasks(self, tasks: Iterable[Task], were_done: bool) -> tuple[Task, ...]:
        is_same = is_untouched if were_done else says_the_same
        pairs = filter(None, map(self._diff.tasks.of, tasks))
        return tuple(each.new for each in pairs if is_same(each.old, each.new))

    def _drift(self, drift: Drift) -> Drift | None:
        pair, tasks = self._diff.requirements.of(drift.requirement), self._tasks(drift.tasks, were_done=True)
        if not (pair and tasks):
            return None
        if asks_the_same(drift.was, pair.new.text.value):
            self.undone.update((id(task), pair.new.span) for task in tasks)
            return None
        is_a_note = drift.is_editorial or drift.is_taken_up
        stays_a_note = is_a_note and (not pair.is_reworded or self._editorial.covers(pair.old, pair.new))
        return drift._replace(
            requirement=pair.new,
            tasks=tasks,
            is_editorial=drift.is_editorial and stays_a_note,
            is_taken_up=self._uptake.covers(drift.was, pair.new) or (drift.is_taken_up and stays_a_note),
        )

    def _shift(self, shift: Shift) -> Shift | None:
        stale, holder = shift.stale, self._holder(shift.holder)
        if holder is None or not self._renumbering.unclear.isdisjoint(stale.meant):
            return None
        places = {each.text.value: (each.text.span(), each.members) for each in holder.ranges}
        places |= {each.id: (each.span, (each.id,)) for each in reversed(outside_ranges(holder))}
        if stale.written not in places:
            return None
        span, cited = places[stale.written]
        meant = self._renumbering.follow(stale.meant)
        if set(meant) == set(cited) or self._says_again(stale.written, shift.was):
            self.undone.add((id(holder), span))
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

    def _overhaul(self, overhaul: Overhaul) -> Overhaul | None:
        was, adrift = texts_by_id(overhaul.was), []
        for task in self._tasks(overhaul.tasks, overhaul.was_delivered):
            names = [each.id for each in task.traces if each.id in was]
            if names and all(self._says_again(name, was[name]) for name in names):
                self.undone.add((id(task), None))
            else:
                adrift.append(task)
        # It stands in for whatever later befalls those tasks, which need not be a translation.
        is_editorial = overhaul.is_editorial and not (self._diff.reworded or self._diff.rewritten)
        return overhaul._replace(tasks=tuple(adrift), is_editorial=is_editorial) if adrift else None

    def _says_again(self, name: str, text: str) -> bool:
        return bool(text) and asks_the_same(text, self._texts.get(name, ""))

    @cached_property
    def _texts(self) -> dict[str, str]:
        return texts_by_id(self._diff.after.requirements)

    def _holder(self, old: Holder) -> Holder | None:
        if isinstance(old, Task):
            return next(iter(self._tasks([old], were_done=False)), None)
        return self._diff.unedited_citations.get(old.owner)

    @cached_property
    def _renumbering(self) -> Renumbering:
        return Renumbering(self._diff)
