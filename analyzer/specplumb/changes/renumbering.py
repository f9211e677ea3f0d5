"""Where ids are positions: which criteria a change moved, and which references it left behind."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.changes.rewording import paired_requirements
from specplumb.model.elements import Citation, Task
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
        meant = {self.moved.get(name, name) for name in was - self._deleted}
        if now == meant:
            return
        yield from self._stale_ranges(old, new, was, now)
        # Adding a reference says nothing about the others. Taking one away, or citing all that was meant,
        # does.
        edited = {_group(name) for name in was - now} | (
            {_group(name) for name in now - was} - set(map(_group, meant - now))
        )
        ranges = [each.text.span() for each in new.ranges]
        singles = [
            each
            for each in new.traces
            if not any(whole[1:3] <= each.span[1:3] < whole[3:] for whole in ranges)
        ]
        lost = sorted((meant - now) & self.new_numbers)
        for previous, (name, span) in zip([None, *singles], singles, strict=False):
            target = self.moved.get(name)
            if _group(name) in edited:
                is_left_over = name in was and target and name not in meant and target not in now
                is_overtaken = name not in was and name in self._inserted and lost
                if is_left_over or is_overtaken:
                    yield Stale(
                        name, span, [target] if is_left_over and target else lost[:1], is_certain=False
                    )
            elif name in was and target:
                is_there = (
                    previous and previous.id == target in self._deleted and previous.span.line == span.line
                )
                surplus = span._replace(column=previous.span.end_column) if previous and is_there else None
                yield Stale(name, span, [target], surplus=surplus)
            elif name in was and name in self._deleted and name in self.new_numbers and name not in meant:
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


def _group(name: str) -> str:
    return name.partition(".")[0] if "." in name else ""


def written_as(ids: list[str], original: str) -> str:
    """The ids as a list, with runs as ranges in the original's own dash and prefix."""
    dash = re.search(r"(?<=[0-9])\s*(?:[-–—~〜]|\.\.+|to|through)\s*", original)
    prefix = re.split("[0-9]", original)[0] if ids[0][0].isdigit() else ""
    runs: list[list[str]] = []
    for name in ids:
        if runs and _follows(runs[-1][-1], prefix + name):
            runs[-1].append(prefix + name)
        else:
            runs.append([prefix + name])
    return ", ".join(
        run[0] if len(run) == 1 else f"{run[0]}{dash[0] if dash else '-'}{run[-1]}" for run in runs
    )


def _follows(previous: str, name: str) -> bool:
    stem = previous.rstrip("0123456789")
    return stem != previous and name == f"{stem}{int(previous[len(stem) :]) + 1}"
