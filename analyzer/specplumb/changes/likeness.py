"""How alike two texts of one spec are."""

from collections import Counter
from collections.abc import Sequence
from math import log

Words = tuple[str, ...]

_FRAME = frozenset(
    "when while where if shall must should may system user to of and or in on for with is be it".split()
)
"""What any two requirements share, even in a spec too short to show it."""


class Likeness:
    """The share of two texts' words that they have in common, from 0 to 1. Rare words weigh more."""

    def __init__(self, *versions: Sequence[Words]) -> None:
        counts: Counter[str] = Counter()
        for texts in versions:
            counts |= Counter(word for text in texts for word in set(text))
        size = max(map(len, versions))
        self._weights = {
            word: 0.1 if word in _FRAME else log(1 + size / count) for word, count in counts.items()
        }
        self._texts: dict[Words, tuple[frozenset[str], float]] = {}

    def __call__(self, one: Words, other: Words) -> float:
        (words, weight), (other_words, other_weight) = self._weighed(one), self._weighed(other)
        return 2 * self._weight(words & other_words) / (weight + other_weight or 1)

    def _weighed(self, text: Words) -> tuple[frozenset[str], float]:
        if text not in self._texts:
            self._texts[text] = frozenset(text), self._weight(frozenset(text))
        return self._texts[text]

    def _weight(self, words: frozenset[str]) -> float:
        # Rounded, so that the order of a set cannot decide a tie.
        return round(sum(map(self._weights.__getitem__, words)), 6)
