"""Rewordings that most likely ask for nothing new. Nobody can be sure of that, so they are still notes."""

import re
from functools import cached_property

from specplumb.changes.substance import Rewording
from specplumb.changes.unit_diff import UnitDiff
from specplumb.changes.wording import asks_the_same, placed_words, without_annotations, words_of
from specplumb.model.elements import Requirement
from specplumb.model.unit import Unit
from specplumb.readers.bounds import numbers_in
from specplumb.readers.ids import family_of
from specplumb.readers.language import is_english
from specplumb.readers.translations import EARS_LINK, MUST

_REMARK = re.compile(
    r"""(?xi)
      [(（] [^()（）]{0,200}?
      \b(?: deferred | postponed | superseded | see | cf | formerly | previously | label | note )\b
      [^()（）]{0,200}+ [)）]
    | (?<=[.!?)]\s) (?-i:See) [ ] (?! .* \b(?:shall|must)\b ) .*
    | (?<=\n) \W{0,6} (?: status | notes? | impl[eé]ment\w{0,6} | rationale | known[ ]\w++ ) [*_ ]*+ : .*
    """
)
_SCENARIO = re.compile(r"(?i)\b(?:given|when|then|dado|cuando|quando)\b")
_DECIDES = frozenset("shall must should may not no never only all any and or".split())
_LONGEST_TERM = 4
_FEWEST_USES, _FEWEST_USES_OF_A_WORD = 2, 3
_MOST_WORDS = 500


class Editorial:
    def __init__(self, diff: UnitDiff) -> None:
        self._diff = diff

    def covers(self, old: Requirement, new: Requirement) -> bool:
        was, now = (_in_plain_keywords(_REMARK.sub("", each.text.value)) for each in (old, new))
        return (
            asks_the_same(was, now)
            or _is_a_translation(was, now)
            or self._only_renames(was, now)
            or (family_of(new.id) == "US" and self._keeps_its_scenarios(old, new))
            or self._may_only_rephrase(old, new, Rewording(was, now))
        )

    def _may_only_rephrase(self, old: Requirement, new: Requirement, rewording: Rewording) -> bool:
        matching = self._diff.requirements
        merged = (each.text.value for each in matching.removed if each.group == old.group)
        split_off = (each.text.value for each in matching.added if each.group == new.group)
        return rewording.regroups(merged, split_off) or not rewording.asks_for_something_else(
            self._words_after
        )

    @property
    def translates_all(self) -> bool:
        """Each id is where it was, and most texts are in another language."""
        before, after = self._diff.before.requirements, self._diff.after.requirements
        if [each.id for each in before] != [each.id for each in after]:
            return False
        pairs = zip(before, after, strict=True)
        return sum(_is_a_translation(old.text.value, new.text.value) for old, new in pairs) * 2 > len(after)

    def _keeps_its_scenarios(self, old: Requirement, new: Requirement) -> bool:
        """They say what a story asks for, and its opening only tells it."""
        was, now = (
            [text.value for text in each.prose[2:] if len(_SCENARIO.findall(text.value)) > 1]
            for each in (old, new)
        )
        has_its_figures = numbers_in(old.text.value).keys() >= numbers_in(new.text.value).keys()
        return (
            len(was) == len(now) > 0
            and has_its_figures
            and all(self._only_renames(*each) for each in zip(was, now, strict=True))
        )

    def _only_renames(self, was: str, now: str) -> bool:
        """Each difference is a term that makes way for another all through the spec."""
        from difflib import SequenceMatcher  # most commits reword nothing under finished work

        was, now = without_annotations(was), without_annotations(now)
        old, new = words_of(was), words_of(now)
        if max(len(old), len(new)) > _MOST_WORDS:
            return False
        for kind, first, end, start, stop in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            gone, come = old[first:end], new[start:stop]
            if kind == "insert":  # "the system" has become "the Seed Shelf System"
                is_renamed = new[stop : stop + 1] == ("system",) and _is_a_name(now, start, stop)
            else:
                is_renamed = kind == "replace" and self._makes_way(gone, come, _is_a_name(was, first, end))
            if kind != "equal" and not is_renamed:
                return False
        return True

    def _makes_way(self, gone: tuple[str, ...], come: tuple[str, ...], is_a_name: bool) -> bool:
        is_a_term = max(len(gone), len(come)) <= _LONGEST_TERM and _DECIDES.isdisjoint(gone + come)
        if not (is_a_term and gone[0].isalpha() and all(map(str.isalpha, come))):
            return False
        was, now = (each.count(f" {' '.join(gone)} ") for each in (self._words_before, self._words_after))
        return was >= (_FEWEST_USES if is_a_name else _FEWEST_USES_OF_A_WORD) and now * 3 < was

    @cached_property
    def _words_before(self) -> str:
        return _words_in(self._diff.before)

    @cached_property
    def _words_after(self) -> str:
        return _words_in(self._diff.after)


def _in_plain_keywords(text: str) -> str:
    """One EARS keyword for another of its kind, in whatever language, changes only the form."""
    return re.sub(
        rf"(?x) \b(?: SHALL | {MUST} )\b", "shall", re.sub(rf"(?x) \b(?: {EARS_LINK} )\b", "", text)
    )


def _words_in(unit: Unit) -> str:
    texts = dict.fromkeys([*(text for each in unit.requirements for text in each.prose), *unit.other_prose])
    return f" {' '.join(word for text in texts for word in words_of(text.value))} "


def _is_a_name(text: str, first_word: int, end_word: int) -> bool:
    """It has a capital or opens a code span, and is no part of a path, a host or a library's name."""
    places = [place for _, place in placed_words(text)[first_word:end_word]]
    start, end = places[0][0], places[-1][1]
    is_joined = re.search(r"\w[./]$", text[:start][-2:]) or re.match(r"[./]\w", text[end:])
    return not (is_joined or "." in text[start:end]) and (text[start].isupper() or text[:start].endswith("`"))


def _is_a_translation(was: str, now: str) -> bool:
    shared = set(words_of(was)) & set(words_of(now))
    return (
        is_english(was) != is_english(now)
        and len(shared) * 2 < len(set(words_of(now)))
        and re.findall("[0-9]+", was) == re.findall("[0-9]+", now)
    )
