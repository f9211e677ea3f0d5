"""Which requirements a change gave other numbers, and which references it left behind."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from specplumb.changes.unit_diff import UnitDiff
from specplumb.model.elements import Citation, Reference, Task, is_made_up
from specplumb.model.graph import components
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.readers.ranges import follows

Holder = Task | Citation


class Stale(NamedTuple):
    """A reference or range that no longer means what it did."""

    written: str
    span: Span
    meant: list[str]
    """The new ids of what it meant; none if that is gone."""
    is_certain: bool = True
    """False if what was meant is a guess: its text changed as it moved, or see `was_edited`."""
    was_edited: bool = False
    """The author has changed these numbers, and seems to have missed or mistaken this one."""
    surplus: Span | None = None
    """What to delete, where the right number is there already."""


class _Cited(NamedTuple):
    """The ids that one task or line cites."""

    was: set[str]
    now: set[str]
    meant: set[str]
    """What it cited before, under the new numbers."""
    is_as_written: bool
    """Then `now` differs only in what a range passes over, which is no edit."""

    @property
    def added(self) -> set[str]:
        return set() if self.is_as_written else self.now - self.was

    def edited_groups(self, group_of: Callable[[str], str]) -> set[str]:
        """Adding a number says nothing of the others. Dropping one, or citing all that was meant, does."""
        if self.is_as_written:
            return set()
        taken_from, added_to, still_lacking = (
            set(map(group_of, names)) for names in (self.was - self.now, self.added, self.meant - self.now)
        )
        return taken_from | (added_to - still_lacking)


class Renumbering:
    def __init__(self, diff: UnitDiff) -> None:
        # No reference can follow a criterion to an id that the reader made up.
        self.unclear = diff.unclear.union(
            old.id for old, new, _, _ in diff.requirements.pairs if is_made_up(new.id) and old.id != new.id
        )
        clear = [each for each in diff.before.requirements if each.id not in self.unclear]
        pairs = [each for each in diff.requirements.pairs if each.old.id not in self.unclear]
        successor = {each.old.id: each.new.id for each in pairs}
        self.guessed = {each.old.id for each in pairs if not each.is_sure}
        destinations: dict[str, set[str]] = {}
        for each in pairs:
            destinations.setdefault(each.old.group, set()).add(each.new.group)
        self.guessed |= set(destinations) - {each.old.group for each in pairs if each.is_sure}
        # A reference to a number that stands twice might not lead to the one that was meant.
        self.guessed |= {
            name
            for each in pairs
            if each.new.id in diff.after.repeated_ids
            for name in (each.old.id, each.old.group)
        }
        # A whole requirement has moved only if it stayed in one piece.
        successor = {old: min(new) if len(new) == 1 else old for old, new in destinations.items()} | successor
        self.moved = {old: new for old, new in successor.items() if old != new and old and new}
        self.new_numbers = set(self.moved.values())
        self.deleted = {name for each in clear for name in (each.id, each.group)} - set(successor)
        self._before = diff.before
        self._inserted = {each.id for each in diff.requirements.added} - set(successor.values())
        self._members = _members_of(diff.before), _members_of(diff.after)
        self._reused = self.deleted & self.new_numbers.union(each.id for each in diff.after.requirements)

    def __bool__(self) -> bool:
        """Whether any id means something else than it did."""
        return bool(self.moved or self._reused)

    def follow(self, names: Iterable[str]) -> list[str]:
        """Under their new numbers, without those that are gone."""
        return [self.moved.get(name, name) for name in names if name not in self.deleted]

    def stale_references(self, old: Holder, new: Holder, is_retitled: bool) -> Iterator[Stale]:
        """Under a new title it may be about something else, and its other numbers may be meant."""
        was, now = ({each.id for each in holder.traces} for holder in (old, new))
        meant = set(self.follow(was))
        if now == meant:
            return
        cited = _Cited(was, now, meant, _as_written(old) == _as_written(new))
        singles, edited = outside_ranges(new), cited.edited_groups(_group)
        # Where whole requirements moved up, the 7.1 that stays may be the 6.1 that was renumbered.
        edited_chains = cited.edited_groups(self._chain_of)
        yield from self._stale_ranges(old, new, cited, edited_chains)
        repeats = _repeats(singles) if not _repeats(outside_ranges(old)) else []
        for reference in (each for each in singles if not self._cites_it_whole(each.id, cited)):
            if _group(reference.id) in edited or self._chain_of(reference.id) in edited_chains:
                yield from () if is_retitled else self._doubtful(reference, cited, reference in repeats)
            elif reference.id in was and (reference.id in self.moved or not (is_retitled and was - now)):
                yield from self._left_behind(reference, new, cited)

    def _chain_of(self, name: str) -> str:
        """One name for all the requirements that handed criteria, or their numbers, on to each other."""
        return self._chains.get(_group(name), _group(name))

    @cached_property
    def _chains(self) -> dict[str, str]:
        neighbours: dict[str, list[str]] = {}
        for old, new in {(_group(old), _group(new)) for old, new in self.moved.items()}:
            neighbours.setdefault(old, []).append(new)
            neighbours.setdefault(new, []).append(old)
        return {group: chain[0] for chain in components(neighbours) for group in chain}

    @cached_property
    def _known(self) -> set[str]:
        """Only a stale range needs the earlier side's table, so most commits never build it."""
        return set(self._before.table.ids())

    def _cites_it_whole(self, name: str, cited: _Cited) -> bool:
        """It named every criterion of a requirement, and does still, so their order is no matter."""
        was, now = (members.get(_group(name), set()) for members in self._members)
        stayed = set(self.follow(was)) <= now
        return len(was) > 1 and name in now and stayed and was <= cited.was and now <= cited.now

    def _doubtful(self, reference: Reference, cited: _Cited, is_repeat: bool) -> Iterator[Stale]:
        """Among numbers that the author has edited, one that seems to have been missed or mistaken."""
        name, target = reference.id, self.moved.get(reference.id)
        if name in cited.was:
            if target and (is_repeat or name not in cited.meant) and target not in cited.now:
                yield Stale(name, reference.span, [target], is_certain=False, was_edited=True)
        elif name in self._inserted:
            # A miscount is off by one. Any other number was chosen.
            lost = (cited.meant - cited.now) & self.new_numbers
            if near := [each for each in lost if follows(each, name) or follows(name, each)]:
                yield Stale(name, reference.span, [min(near)], is_certain=False, was_edited=True)

    def _left_behind(self, reference: Reference, holder: Holder, cited: _Cited) -> Iterator[Stale]:
        """An untouched number that now means something else."""
        name, span = reference.id, reference.span
        if target := self.moved.get(name):
            if target in self.deleted & cited.now and name in self._inserted:
                yield Stale(name, span, [])  # what it meant is cited already, and the new text may be meant
                return
            # A number that has lost its own meaning is left as it is, and may be the right one.
            surplus = repeat_of(target, span, holder) if target in self.deleted else None
            # An author who has added one of the new numbers may mean the old ones as they stand.
            begun = set(map(self._chain_of, cited.added & (cited.meant | self.new_numbers)))
            is_certain = name not in self.guessed and self._chain_of(name) not in begun
            yield Stale(name, span, [target], is_certain, surplus=surplus)
        elif name in self._reused and name not in cited.meant:
            yield Stale(name, span, [])

    def _stale_ranges(self, old: Holder, new: Holder, cited: _Cited, edited: set[str]) -> Iterator[Stale]:
        """`edited` are the chains in which the author has changed numbers."""
        old_ranges = {each.text.value: each.members for each in old.ranges}
        for written, members in new.ranges:
            if all(self._cites_it_whole(each, cited) for each in members):
                continue
            covered = old_ranges.get(written.value, ())
            wanted = self.follow(covered)
            if covered and not wanted and self._reused.intersection(members) - cited.meant:
                yield Stale(written.value, written.span(), [])
            # The author may have added what the range lost beside it.
            is_mended = set(wanted) <= cited.now and not set(wanted) - set(members) <= cited.was
            # Where the author has moved all up, the 6.1-6.3 that stays is the 5.1-5.3 of before.
            was_edited = not edited.isdisjoint(map(self._chain_of, members))
            is_mended |= was_edited and set(wanted) <= cited.now and set(members) <= cited.meant
            if wanted and set(wanted) != set(members) and not is_mended and self.unclear.isdisjoint(covered):
                is_certain = self.guessed.isdisjoint(covered) and self._inserted.isdisjoint(
                    self.deleted & set(covered)
                )
                # An end that never existed cannot be followed.
                is_certain &= self._known.issuperset(covered)
                yield Stale(written.value, written.span(), wanted, is_certain and not was_edited)


def repeat_of(name: str, span: Span, holder: Holder) -> Span | None:
    """If the reference just before a place is this id: the place, with the comma between them."""
    previous = next((one for one, other in pairwise(outside_ranges(holder)) if other.span == span), None)
    is_there = previous and previous.id == name and previous.span.line == span.line
    return span._replace(column=previous.span.end_column) if previous and is_there else None


def _as_written(holder: Holder) -> list[str]:
    return [*(each.text.value for each in holder.ranges), *(each.id for each in outside_ranges(holder))]


def _repeats(references: list[Reference]) -> list[Reference]:
    """As when one number of a list was moved on to the next, and that one was not."""
    return [
        other for one, other in pairwise(references) if (one.id, one.span.line) == (other.id, other.span.line)
    ]


def outside_ranges(holder: Holder) -> list[Reference]:
    ranges = [each.text.span() for each in holder.ranges]
    return [
        each
        for each in holder.traces
        if each.form != "implied"
        and not any(whole.holds(each.span.path, *each.span.start) for whole in ranges)
    ]


def _members_of(unit: Unit) -> dict[str, set[str]]:
    members: dict[str, set[str]] = {}
    for each in unit.requirements:
        members.setdefault(_group(each.id), set()).add(each.id)
    return members


def _group(name: str) -> str:
    return name.partition(".")[0] if "." in name else ""
