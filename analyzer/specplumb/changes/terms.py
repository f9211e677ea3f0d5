"""Terms that a change renames, as when a product gets another name. That asks for no new work."""

import re

from specplumb.changes.unit_diff import UnitDiff
from specplumb.changes.wording import whole_text, without_annotations, words_of
from specplumb.model.elements import Task
from specplumb.model.unit import Unit

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NAME = re.compile(r"\b(?:[A-Z][a-z]++){2,}+\b")
_FEWEST_LETTERS = 3
_MOST_WORDS = 500

Words = tuple[str, ...]


class Terms:
    def __init__(self, diff: UnitDiff) -> None:
        """Finished tasks are the witness: if they now use the new word, so does the work."""
        finished = (each for each in diff.tasks.pairs if each.old.done and each.new.done)
        self._renamed = {
            swap
            for old, new, _, _ in finished
            for swap in _swaps(_words_of_task(old), _words_of_task(new))
            if all(word.isalpha() and len(word) >= _FEWEST_LETTERS for word in swap)
        }
        was, now = (_names_in(each) for each in (diff.before, diff.after))
        self._gone, self._new = was - now, now - was

    def explain(self, was: str, now: str) -> bool:
        """Whether two texts differ in nothing else."""
        for gone, come in zip(_NAME.findall(was), _NAME.findall(now), strict=False):
            # A name that makes way everywhere for a new one, of which it keeps a part.
            if gone in self._gone and come in self._new and set(_words(gone)) & set(_words(come)):
                was = was.replace(gone, come)
        old, new = _words(was), _words(now)
        return len(old) == len(new) and all(
            one == other or (one, other) in self._renamed for one, other in zip(old, new, strict=True)
        )


def _names_in(unit: Unit) -> set[str]:
    return {name for each in unit.requirements for name in _NAME.findall(each.text.value)}


def _words(text: str) -> Words:
    """A term may be a part of a name in code."""
    return words_of(_HUMP.sub(" ", without_annotations(text)))


def _words_of_task(task: Task) -> Words:
    return _words(whole_text(task))[:_MOST_WORDS]


def _swaps(old: Words, new: Words) -> list[tuple[str, str]]:
    """One word for another. Where words came or went, the task was edited for another reason."""
    if len(old) != len(new):
        return []
    return [(one, other) for one, other in zip(old, new, strict=True) if one != other]
