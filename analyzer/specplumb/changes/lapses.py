"""What a change of the requirements left behind in the tasks and the design."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from specplumb.changes.editorial import Editorial
from specplumb.changes.fit import Fit
from specplumb.changes.matching import ALIKE
from specplumb.changes.renumbering import Holder, Renumbering, Stale
from specplumb.changes.terms import Terms
from specplumb.changes.unit_diff import UnitDiff, is_untouched, says_the_same
from specplumb.changes.uptake import Uptake
from specplumb.changes.wording import asks_the_same, first_difference
from specplumb.model.elements import Requirement, Task
from specplumb.model.text import Span

Key = tuple[int, Span | None]
"""One task or line, and the requirement or reference that its lapse concerns; None after a rewrite."""


class Drift(NamedTuple):
    """A requirement was reworded under finished work."""

    requirement: Requirement
    was: str
    tasks: tuple[Task, ...]
    commit: str = ""
    """Its short id and date; empty for the change being judged."""
    is_editorial: bool = False
    is_taken_up: bool = False
    """Another task has come to deliver the new words, with the change or since."""

    @property
    def span(self) -> Span:
        return first_difference(self.was, self.requirement.text)


class Shift(NamedTuple):
    """A reference no longer means what it did."""

    holder: Holder
    stale: Stale
    was: str
    """The text that it stood for; empty for a range or a group."""
    commit: str = ""


class Overhaul(NamedTuple):
    """The requirements were rewritten wholesale, under tasks that still cite the old ones."""

    rewritten: int
    was: tuple[Requirement, ...]
    tasks: tuple[Task, ...]
    was_delivered: bool
    """The tasks were done. If any was, only those are given."""
    commit: str = ""
    is_editorial: bool = False


class Lapses(NamedTuple):
    drifts: tuple[Drift, ...] = ()
    shifts: tuple[Shift, ...] = ()
    overhauls: tuple[Overhaul, ...] = ()

    def made_by(self, commit: str) -> "Lapses":
        return Lapses(
            tuple(each._replace(commit=commit) for each in self.drifts),
            tuple(each._replace(commit=commit) for each in self.shifts),
            tuple(each._replace(commit=commit) for each in self.overhauls),
        )

    def only(self, is_kept: Callable[[Key], bool]) -> "Lapses":
        drifts = (
            each._replace(
                tasks=tuple(task for task in each.tasks if is_kept((id(task), each.requirement.span)))
            )
            for each in self.drifts
        )
        overhauls = (
            each._replace(tasks=tuple(task for task in each.tasks if is_kept((id(task), None))))
            for each in self.overhauls
        )
        return Lapses(
            tuple(each for each in drifts if each.tasks),
            tuple(each for each in self.shifts if is_kept((id(each.holder), each.stale.span))),
            tuple(each for each in overhauls if each.tasks),
        )

    def without(self, known: set[Key]) -> "Lapses":
        """Once a rewrite has left a task adrift, what else befalls it is no news."""
        return self.only(lambda key: key not in known and (key[0], None) not in known)

    def keys(self) -> set[Key]:
        return {
            *((id(task), each.requirement.span) for each in self.drifts for task in each.tasks),
            *((id(each.holder), each.stale.span) for each in self.shifts),
            *((id(task), None) for each in self.overhauls for task in each.tasks),
        }


def texts_by_id(requirements: Sequence[Requirement]) -> dict[str, str]:
    return {each.id: each.text.value for each in reversed(requirements)}


def joined(first: Lapses, second: Lapses) -> Lapses:
    """Of one unit."""
    rest = second.without(first.keys())
    return Lapses(first.drifts + rest.drifts, first.shifts + rest.shifts, first.overhauls + rest.overhauls)


def lapses_in(*diffs: UnitDiff) -> Lapses:
    """Given a diff from each parent. A merge answers for what it did itself, and for work of one branch
    that the other never saw. What else differs from one parent alone is the other branch's doing.
    """
    found = list(map(_since, diffs))
    if len(diffs) == 1:
        return found[0]
    in_all = set.intersection(*(each.keys() for each in found))
    untouched = list(map(_untouched_holders, diffs))
    seen_by_all = set.intersection(*untouched)

    def of_parent(lapses: Lapses, holders: set[int]) -> Lapses:
        return lapses.only(lambda key: key in in_all or (key[0] in holders and key[0] not in seen_by_all))

    return reduce(joined, map(of_parent, found, untouched))


def _untouched_holders(diff: UnitDiff) -> set[int]:
    tasks = (each.new for each in diff.tasks.pairs if is_untouched(each.old, each.new))
    return {*map(id, tasks), *map(id, diff.unedited_citations.values())}


def _since(diff: UnitDiff) -> Lapses:
    if diff.rewritten:
        return Lapses(overhauls=tuple(_overhaul(diff)))
    return Lapses(tuple(_drifts(diff)), tuple(_shifts(diff)))


def _untouched_tracers(diff: UnitDiff, requirement: Requirement) -> Iterator[Task]:
    for task in diff.before.tasks_tracing(requirement):
        if (pair := diff.tasks.of(task)) and is_untouched(task, pair.new):
            yield pair.new


def _drifts(diff: UnitDiff) -> Iterator[Drift]:
    terms, editorial, uptake = None, Editorial(diff), Uptake(diff)
    for old, new, _, _ in diff.reworded:
        was, now = old.text.value, new.text.value
        tasks = tuple(each for each in _untouched_tracers(diff, old) if each.done)
        if tasks and old.id not in diff.unclear and not asks_the_same(was, now):
            terms = terms or Terms(diff)
            if not terms.explain(was, now):
                is_editorial, is_taken_up = editorial.covers(old, new), uptake.covers(was, new)
                yield Drift(new, was, tasks, is_editorial=is_editorial, is_taken_up=is_taken_up)


def _shifts(diff: UnitDiff) -> Iterator[Shift]:
    if diff.before.unread or diff.after.unread or not (renumbering := Renumbering(diff)):
        return
    holders: list[tuple[Holder, Holder, bool]] = [
        *((each.old, each.new, each.is_reworded) for each in diff.tasks.pairs if each.likeness >= ALIKE),
        *((old, new, old.owner != new.owner) for old, new in diff.citations),
    ]
    seen: set[Span] = set()
    texts, fit = texts_by_id(diff.before.requirements), Fit(diff.after)
    for old, new, is_retitled in holders:
        stales = list(renumbering.stale_references(old, new, is_retitled))
        if stales and isinstance(old, Task) and isinstance(new, Task):
            may_be_meant = fit.favours_the_numbers(new, stales, was_edited=not says_the_same(old, new))
            stales = [each._replace(is_certain=each.is_certain and not may_be_meant) for each in stales]
        for stale in stales:
            if stale.span not in seen:  # the tasks of a section share the references in its heading
                seen.add(stale.span)
                yield Shift(new, stale, texts.get(stale.written, ""))


def _overhaul(diff: UnitDiff) -> Iterator[Overhaul]:
    kept = {
        id(each.old)
        for each in diff.requirements.pairs
        if each.likeness >= ALIKE and each.old.id == each.new.id
    }
    lost = (each for each in diff.before.requirements if id(each) not in kept)
    stale = {id(task) for each in lost for task in _untouched_tracers(diff, each)}
    tasks = tuple(each for each in diff.after.tasks if id(each) in stale)
    done = tuple(each for each in tasks if each.done)
    if tasks:
        was, is_translated = diff.before.requirements, Editorial(diff).translates_all
        yield Overhaul(diff.rewritten, was, done or tasks, bool(done), is_editorial=is_translated)
