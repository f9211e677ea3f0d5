"""Guesses at the name that a misspelt one stands for."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from specplumb.model.elements import is_made_up
from specplumb.model.finding import Edit, Fix

if TYPE_CHECKING:
    from specplumb.model.symbols import Link

_FEW = 60
_NEIGHBOURS = 4
_LONGEST = 200


class Speller:
    """Finds the nearest of a set of names, in time that does not grow with the set."""

    def __init__(self, names: Iterable[str], cutoff: float = 0.75) -> None:
        self._cutoff = cutoff
        self._spelling = {name.lower(): name for name in names}
        self._by_start = sorted(self._spelling)
        self._kinds = {_kind(name) for name in self._spelling}
        self._by_end = sorted(name[::-1] for name in self._spelling)

    def nearest(self, name: str, among: Callable[[str], bool] = bool) -> str | None:
        from difflib import get_close_matches

        name = name.lower()[:_LONGEST]
        candidates = self._by_start
        if len(candidates) > _FEW:
            # A typo leaves the start or the end intact, so the right name sorts close by in one order.
            by_end = [each[::-1] for each in _around(self._by_end, name[::-1])]
            candidates = _around(self._by_start, name) + by_end
        matches = get_close_matches(name, list(filter(among, candidates)), n=1, cutoff=self._cutoff)
        return self._spelling[matches[0]] if matches else None

    def advise(self, link: "Link", otherwise: str, but_not: str = "") -> tuple[str, Fix | None]:
        """The closing sentence for a link that does not resolve, and the guess as a suggestion."""
        kind = _kind(link.id.lower())

        def could_be_meant(name: str) -> bool:
            """A prefix that the spec uses is no slip, so ac-export does not mean da-export."""
            is_citable = name != but_not.lower() and not is_made_up(name)
            return is_citable and (not kind or kind not in self._kinds or _kind(name) == kind)

        guess = self.nearest(link.id, could_be_meant)
        if guess is None or not _is_typo(link.id, guess):
            return otherwise, None
        return f"Did you mean {guess}?", Fix(f"Replace with {guess}", (Edit(link.span, guess),), False)


def did_you_mean(name: str, names: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to append to a message, with its leading space; empty if nothing is near."""
    guess = Speller(names, cutoff).nearest(name)
    return f" Did you mean {guess}?" if guess else ""


def _kind(name: str) -> str:
    return name.partition("-")[0] if "-" in name else ""


def _around(names: list[str], name: str) -> list[str]:
    index = bisect_left(names, name)
    return names[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS]


def _is_typo(written: str, guess: str) -> bool:
    """Numbered ids all look alike: FR-12 is no likelier to mean FR-13 than any other."""
    return _numbers(written) == _numbers(guess) or not (_numbers(written) and _numbers(guess))


def _numbers(name: str) -> list[str]:
    digits = "".join(character if character.isdigit() else " " for character in name)
    return [number.lstrip("0") for number in digits.split()]
