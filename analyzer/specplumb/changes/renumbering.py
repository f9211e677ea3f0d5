"""Where ids are positions: which criteria a change moved, and which references it left behind."""

from collections.abc import Iterator
from typing import NamedTuple

from specplumb.changes.rewording import paired_requirements
from specplumb.model.elements import Citation, Reference, Task
from specplumb.model.text import Span
from specplumb.model.unit import Unit

Holder = Task | Citation


class Stale(NamedTuple):
    """A reference or range that no longer means what it did."""

    written: str
    span: Span
    meant: list[str]
    """The new ids of what it meant; none if that is gone."""
    is_certain: bool = True
    """False if the author has edited these numbers, so that what was meant is a guess."""
    surplus: Span | None = None
    """What to delete, where the right number is there already."""


class _Cited(NamedTuple):
    """The ids that one task or line cites."""

    was: set[str]
    now: set[str]
    meant: set[str]
    """What it cited before, under the new numbers."""

    def edited_groups(self) -> set[str]:
        """Adding a number says nothing of the others. Dropping one, or citing all that was meant, does."""
        taken_from, added_to, still_lacking = (
            set(map(_group, names))
            for names in (self.was - self.now, self.now - self.was, self.meant - self.now)
        )
        return taken_from | (added_to - still_lacking)


class Renumbering:
    def __init__(self, before: Unit, after: Unit) -> None:
        pairs = paired_requirements(before, after)
        successor = {old.id: new.id for old, new in pairs}
        destinations: dict[str, set[str]] = {}
        for old, new in pairs:
            destinations.setdefault(old.group, set()).add(new.group)
        # A whole requirement has moved only if it stayed in one piece.
        successor |= {old: min(new) if len(new) == 1 else old for old, new in destinations.items()}
        self.moved = {old: new for old, new in successor.items() if old != new}
        self.new_numbers = set(self.moved.values())
        self._deleted = {name for each in before.requirements for name in (each.id, each.group)} - set(
            successor
        )
        self._inserted = {each.id for each in after.requirements} - set(successor.values())

    def stale_references(self, old: Holder, new: Holder) -> Iterator[Stale]:
        was, now = ({each.id for each in holder.traces} for holder in (old, new))
        cited = _Cited(was, now, {self.moved.get(name, name) for name in was - self._deleted})
        if now == cited.meant:
            return
        yield from self._stale_ranges(old, new, was, now)
        edited, singles = cited.edited_groups(), _outside_ranges(new)
        for previous, reference in zip([None, *singles], singles, strict=False):
            if _group(reference.id) in edited:
                yield from self._doubtful(reference, cited)
            elif reference.id in was:
                yield from self._left_behind(reference, previous, cited)

    def _doubtful(self, reference: Reference, cited: _Cited) -> Iterator[Stale]:
        """Among numbers that the author has edited, one that seems to have been missed or mistaken."""
        name, target = reference.id, self.moved.get(reference.id)
        if name in cited.was:
            if target and name not in cited.meant and target not in cited.now:
                yield Stale(name, reference.span, [target], is_certain=False)
        elif name in self._inserted and (lost := (cited.meant - cited.now) & self.new_numbers):
            yield Stale(name, reference.span, [min(lost)], is_certain=False)

    def _left_behind(
        self, reference: Reference, previous: Reference | None, cited: _Cited
    ) -> Iterator[Stale]:
        """An untouched number that now means something else."""
        name, span = reference.id, reference.span
        if target := self.moved.get(name):
            # The number just before it is the right one, and has lost its own meaning.
            is_there = (
                previous
                and previous.id == target
                and target in self._deleted
                and previous.span.line == span.line
            )
            surplus = span._replace(column=previous.span.end_column) if previous and is_there else None
            yield Stale(name, span, [target], surplus=surplus)
        elif name in self._deleted and name in self.new_numbers and name not in cited.meant:
            yield Stale(name, span, [])

    def _stale_ranges(self, old: Holder, new: Holder, was: set[str], now: set[str]) -> Iterator[Stale]:
        old_ranges = {each.text.value: each.members for each in old.ranges}
        for written, members in new.ranges:
            wanted = [
                self.moved.get(name, name)
                for name in old_ranges.get(written.value, ())
                if name not in self._deleted
            ]
            # The author may have added what the range lost beside it.
            is_mended = set(wanted) <= now and not set(wanted) - set(members) <= was
            if wanted and set(wanted) != set(members) and not is_mended:
                yield Stale(written.value, written.span(), wanted)


def paired_citations(before: Unit, after: Unit) -> list[tuple[Citation, Citation]]:
    """By the words beside them; where those were edited, by their numbers."""
    by_owner = {each.owner: each for each in before.citations}
    pairs = [(by_owner.pop(each.owner), each) for each in after.citations if each.owner in by_owner]
    paired = {new.owner for _, new in pairs}
    by_ids = {tuple(each.id for each in old.traces): old for old in by_owner.values()}
    rest = (
        (tuple(each.id for each in new.traces), new) for new in after.citations if new.owner not in paired
    )
    return pairs + [(by_ids.pop(ids), new) for ids, new in rest if ids in by_ids]


def _outside_ranges(holder: Holder) -> list[Reference]:
    ranges = [each.text.span() for each in holder.ranges]
    return [
        each
        for each in holder.traces
        if each.form != "implied"
        and not any(whole.holds(each.span.path, *each.span.start) for whole in ranges)
    ]


def _group(name: str) -> str:
    return name.partition(".")[0] if "." in name else ""
