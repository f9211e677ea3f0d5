"""Whether a task's own words suit what its numbers mean now better than what they meant.

Then they were wrong before, or were written ahead of the change, and following the old text would break them.
"""

from functools import cached_property

from specplumb.changes.likeness import Likeness, Words
from specplumb.changes.renumbering import Stale
from specplumb.changes.wording import whole_text, words_of
from specplumb.model.elements import Task
from specplumb.model.unit import Unit

_TELLING = 0.15
"""The least likeness between a task and a criterion that is more than chance."""
_CLEAR_LEAD = 2


class Fit:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit

    def favours_the_numbers(self, task: Task, stales: list[Stale], was_edited: bool) -> bool:
        """An author who has just edited the task may well have read them, so any lead will do."""
        written = {each.written for each in stales}
        meant = {name for each in stales for name in each.meant}
        words = _words_of_task(task)
        now, then = (self._best(words, names) for names in (written - meant, meant - written))
        return now > _TELLING and now > then * (1 if was_edited else _CLEAR_LEAD)

    def _best(self, words: Words, names: set[str]) -> float:
        return max(
            (self._likeness(words, self._texts[each]) for each in names & self._texts.keys()), default=0
        )

    @cached_property
    def _texts(self) -> dict[str, Words]:
        return {each.id: _telling_words(each.text.value) for each in self._unit.requirements}

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(list(self._texts.values()), list(map(_words_of_task, self._unit.tasks)))


def _words_of_task(task: Task) -> Words:
    return _telling_words(whole_text(task))


def _telling_words(text: str) -> Words:
    """Single kana are shared by any two sentences."""
    return tuple(word for word in words_of(text) if not ("\u3040" <= word[0] <= "\u30ff" or word.isdigit()))
