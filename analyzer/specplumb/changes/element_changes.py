"""A unit's diff as a list: what happened to each element, and which tasks that bears on."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from specplumb.changes.matching import Pair
from specplumb.changes.renumbering import Renumbering
from specplumb.changes.unit_diff import UnitDiff
from specplumb.changes.wording import words_of
from specplumb.model.elements import Requirement, Task
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.syntax.inline import plain

if TYPE_CHECKING:
    from specplumb.model.code_links import Cite

Kind = Literal["added", "removed", "reworded", "renumbered", "renamed", "done", "reopened", "archived"]


class Affected(NamedTuple):
    id: str
    done: bool


class ElementChange(NamedTuple):
    element: Literal["requirement", "task", "spec"]
    kind: Kind
    id: str
    span: Span
    """Where it is; if it was removed, where it was."""
    scope: str = ""
    old_id: str | None = None
    before: str | None = None
    after: str | None = None
    tasks: tuple[Affected, ...] = ()
    """Those that trace a requirement, or that depend on a task."""
    was: Requirement | None = None
    now: Requirement | None = None
    tests: "tuple[Cite, ...]" = ()
    """Those that cite a requirement, if they were looked for."""


class ElementChanges:
    def __init__(self, diff: UnitDiff) -> None:
        self._diff = diff

    def __iter__(self) -> Iterator[ElementChange]:
        """Requirements, then tasks; of each, first what is gone."""
        diff = self._diff
        for matching in (diff.requirements, diff.tasks):
            for old in matching.removed:
                yield self._change("removed", old, None)
            changes = [self._change("added", None, new) for new in matching.added]
            changes += (change for pair in matching.pairs for change in self._of_pair(pair))
            yield from sorted(changes, key=lambda each: each.span)

    def _of_pair(self, pair: Pair[Requirement] | Pair[Task]) -> Iterator[ElementChange]:
        old, new = pair.old, pair.new
        # A task that has no number is known by its count, which nobody sees.
        if old.id != new.id and not new.id.startswith("#"):
            is_numbered = new.positional or re.sub("[0-9]+", "", old.id) == re.sub("[0-9]+", "", new.id)
            yield self._change("renumbered" if is_numbered else "renamed", old, new)
        if not (isinstance(old, Task) and isinstance(new, Task)):
            if pair.is_reworded:
                yield self._change("reworded", old, new)
            elif old.prose != new.prose and words_of(before := _body(old)) != words_of(after := _body(new)):
                yield self._change("reworded", old, new)._replace(before=before, after=after)
            return
        was, now = ({each.id for each in task.traces} for task in (old, new))
        is_retraced = was != now and set(self._renumbering.follow(was)) != now
        if pair.is_reworded or is_retraced or (old.status == "dropped") != (new.status == "dropped"):
            before, after = (_described(each, is_retraced) for each in (old, new))
            yield self._change("reworded", old, new)._replace(before=before, after=after)
        if old.done != new.done and new.status != "dropped":
            yield self._change("done" if new.done else "reopened", old, new)

    def _change(
        self, kind: Kind, old: Requirement | Task | None, new: Requirement | Task | None
    ) -> ElementChange:
        element = new or old
        assert element
        return ElementChange(
            "task" if isinstance(element, Task) else "requirement",
            kind,
            element.id,
            element.span,
            element.scope,
            old.id if old and old.id != element.id else None,
            old and _text(old),
            new and _text(new),
            self._affected(old, new),
            old if isinstance(old, Requirement) else None,
            new if isinstance(new, Requirement) else None,
        )

    def _affected(
        self, old: Requirement | Task | None, new: Requirement | Task | None
    ) -> tuple[Affected, ...]:
        """As they are now. A number that has moved is still cited by those that meant another."""
        diff = self._diff
        pairs = map(diff.tasks.of, self._resting_on(old, diff.before) if old else ())
        tasks = [each.new for each in pairs if each]
        if new:
            moved_away = self._renumbering.moved.keys() | self._renumbering.deleted
            holder = self._old_holders.get((new.scope, new.id)) if new.id in moved_away else None
            stale = {
                id(pair.new)
                for pair in map(diff.tasks.of, self._resting_on(holder, diff.before) if holder else ())
                if pair
            }
            tasks += (each for each in self._resting_on(new, diff.after) if id(each) not in stale)
        return tuple(
            dict.fromkeys(Affected(each.id, each.done) for each in sorted(tasks, key=lambda each: each.span))
        )

    def _resting_on(self, element: Requirement | Task, unit: Unit) -> list[Task]:
        if isinstance(element, Requirement):
            return unit.tasks_tracing(element)
        return unit.dependents.get((element.scope, element.id), [])

    @cached_property
    def _old_holders(self) -> dict[tuple[str, str], Requirement]:
        return {(each.scope, each.id): each for each in self._diff.before.requirements}

    @cached_property
    def _renumbering(self) -> Renumbering:
        return Renumbering(self._diff)


def _text(element: Requirement | Task) -> str:
    return element.title if isinstance(element, Task) else plain(element.text.value) or element.title


def _body(element: Requirement | Task) -> str:
    """With what stands below its sentence, such as scenarios. A heading may hold its id, which is no word."""
    return plain(" ".join(each.value for each in element.prose if each.line > element.span.line))


def _described(task: Task, with_traces: bool) -> str:
    traces = " ".join(dict.fromkeys(each.id for each in task.traces)) or "nothing"
    return task.title + f" — traces {traces}" * with_traces + " (cancelled)" * (task.status == "dropped")
