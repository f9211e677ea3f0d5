"""Whether the tasks have taken up a rewording, so that the finished ones need no second look."""

from functools import cached_property

from specplumb.changes.substance import stems_of, weight_of
from specplumb.changes.unit_diff import UnitDiff
from specplumb.changes.wording import whole_text
from specplumb.model.elements import Requirement

_FEWEST_SHARED = 2
"""One word is shared by chance."""


class Uptake:
    def __init__(self, diff: UnitDiff) -> None:
        self._diff = diff

    def covers(self, was: str, requirement: Requirement) -> bool:
        is_traced = any(id(task) in self._new_work for task in self._diff.after.tasks_tracing(requirement))
        return is_traced or self._is_retold(stems_of(requirement.text.value) - stems_of(was))

    def _is_retold(self, gained: frozenset[str]) -> bool:
        """One task has gained half of those words too, and some are in no task of before."""
        shared = (gained & each for each in self._gains)
        return any(
            weight_of(each) >= max(_FEWEST_SHARED, weight_of(gained) / 2)
            and weight_of(each - self._old_words) >= 1
            for each in shared
        )

    @cached_property
    def _new_work(self) -> set[int]:
        """The tasks that are new, were reopened or have just been done."""
        tasks = self._diff.tasks
        reopened = (each.new for each in tasks.pairs if each.old.done and each.new.is_outstanding)
        return set(map(id, [*tasks.added, *reopened, *self._diff.ticked]))

    @cached_property
    def _gains(self) -> list[frozenset[str]]:
        tasks = self._diff.tasks
        versions = [("", whole_text(each)) for each in tasks.added]
        versions += [(whole_text(each.old), whole_text(each.new)) for each in tasks.pairs]
        return [stems_of(now) - stems_of(was) for was, now in versions if was != now]

    @cached_property
    def _old_words(self) -> frozenset[str]:
        return stems_of(" ".join(map(whole_text, self._diff.before.tasks)))
