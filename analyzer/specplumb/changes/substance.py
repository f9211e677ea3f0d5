"""Whether a rewording shows that it asks for something else.

Two real edits in five say the same in other words, and no rule can tell two phrasings from two demands.
So this looks only for what a mere rephrasing seldom does.
"""

import re
from collections.abc import Iterable, Sequence

from specplumb.changes.wording import placed_words, without_annotations, words_of
from specplumb.readers.bounds import bounds_in, numbers_in

_CROSS_REFERENCE = re.compile(
    r"""(?x) \b[A-Z]{1,5}-[A-Z0-9-]{0,20}?[0-9][\w.-]*+ | \b(?: v | [A-Z]{1,2} )[0-9][\w.]*+
    | \b20[0-9]{2}-[0-9]{2}-[0-9]{2} | [\#§][0-9][0-9.]*+
    | (?i: \b(?: spec | feature | phase | wave | step | requirements? | req | AC | criterion | issue | ADR )\b
         | 要件 | 需求 ) [ ]?[0-9][0-9.]*+"""
)
_EXPLANATION = re.compile(
    r"""(?xi) \b(?: so[ ]that | because | in[ ]order[ ]to | i\.e\. | e\.g\. | for[ ]example | such[ ]as
                  | to[ ](?:ensure|detect|prevent|avoid|improve|reduce) )
              (?: [^.;()\n] | \.\w )*+"""
)
_BRACKET = re.compile(r"(?<!\w)\((?!or |and |only |except |unless )[^()]{0,400}+\)|（[^（）]{0,400}+）")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\.[ge]\.)[*_)]*+\s++(?=[^a-z0-9])")
_REPORT = re.compile(r"(?s)(?:\*\*|\[|\*\()[^*\n]{0,60}?\b20[0-9]{2}-[01][0-9].*")
"""A dated label, and all that follows it."""
_STRONG, _WEAK = re.compile(r"(?i)\b(?:shall|must)\b"), re.compile(r"(?i)\b(?:should|may)\b")
_NEGATION = re.compile(
    r"(?i)\b(?:not|never|cannot|não|nicht)\b|(?<!なら)ない|せず|ません|不[得能应應]|禁止|않"
)
_JOINS = re.compile(r"(?i)\b(?:and|or|only|unless|except)\b|[,、]")
_NAME = re.compile(r"[A-Z][a-z]|[a-z][A-Z]|[A-Za-z][0-9]|\w[-/@_]\w|[\u3040-\u9fff]")
"""Or a part of one. In a script without spaces or capitals, any word may be."""
_SIGNS = frozenset("< > = ≤ ≥ ≠ ! - − && ||".split())
_GRAMMAR = frozenset(
    """when while where if shall must should may will system user to of and or in on for with is are be been
    it its their that this these those as at by from which has have each any via using use uses""".split()
)
_STEM = 5
_LONGEST_SWAP = 3
_CLAUSE, _SENTENCE = 3.5, 8
"""Their least weight in words."""


class Rewording:
    def __init__(self, was: str, now: str) -> None:
        self._binding = _binding(was, now)
        self._was, self._now = (_BRACKET.sub(" ", each) for each in self._binding)
        old, new = stems_of(self._was), stems_of(self._now)
        self._gone, self._come = old - new, new - old

    def regroups(self, merged: Iterable[str], split_off: Iterable[str]) -> bool:
        """It takes its new words from neighbours that went, or hands its old ones to neighbours that came."""
        return _is_mostly_in(self._come, merged) or _is_mostly_in(self._gone, split_off)

    def asks_for_something_else(self, spec_words: str) -> bool:
        """`spec_words` are all that the spec has now, between spaces."""
        lost, gained = weight_of(self._gone), weight_of(self._come)
        is_small = max(lost, gained) < _CLAUSE
        return (
            self._changes_its_force()
            or self._changes_a_figure(is_small)
            or self._swaps_a_term(spec_words)
            or (self._changes_a_list() if is_small else min(lost, gained) * 4 <= max(lost, gained))
            or gained >= _SENTENCE
            or (lost + gained >= _CLAUSE and self._replaces_the_response())
        )

    def _changes_its_force(self) -> bool:
        was, now = (
            [len(each.findall(text)) for each in (_STRONG, _WEAK, _NEGATION)]
            for text in (self._was, self._now)
        )
        return was[1:] != now[1:] or now[0] > was[0] > 0

    def _changes_a_figure(self, is_small: bool) -> bool:
        """Amid a larger edit, only a bound tells."""
        was, now = (numbers_in(" ".join(bounds_in(each))).keys() for each in self._binding)
        has_other_signs = not _SIGNS.isdisjoint(self._gone | self._come)
        return was != now or (
            is_small and (has_other_signs or numbers_in(self._was) != numbers_in(self._now))
        )

    def _replaces_the_response(self) -> bool:
        was, now = (stems_of(_STRONG.split(each, maxsplit=1)[-1]) for each in (self._was, self._now))
        return weight_of(was & now) * 4 < weight_of(was | now)

    def _changes_a_list(self) -> bool:
        """By one more item, or one less."""
        joins = len(_JOINS.findall(self._now)) - len(_JOINS.findall(self._was))
        return bool(self._gone) != bool(self._come) and (joins > 0 if self._come else joins < 0)

    def _swaps_a_term(self, spec_words: str) -> bool:
        """A few words for others, and nothing else. Not a spelling, nor a name that is now nowhere."""
        old, new = words_of(self._was), words_of(self._now)
        start, end = _shared_ends(old, new)
        gone, come = old[start : len(old) - end], new[start : len(new) - end]
        are_terms = all(len(each) <= _LONGEST_SWAP and not _GRAMMAR.issuperset(each) for each in (gone, come))
        if not are_terms or _is_respelt("".join(gone), "".join(come)):
            return False
        was, now = (
            _token(text, placed_words(text)[start : start + len(words)])
            for text, words in ((self._was, gone), (self._now, come))
        )
        is_still_used = was.strip("`*_")[0].isupper() and f" {' '.join(gone)} " in spec_words
        return is_still_used or not (_NAME.search(was) or _NAME.search(now))


def _is_respelt(one: str, other: str) -> bool:
    """By one letter after the first few, or by its ending."""
    start, end = _shared_ends(one, other)
    is_a_letter_off = start >= _STEM - 1 and start + end + 1 >= max(len(one), len(other))
    return is_a_letter_off or start == min(len(one), len(other))


def _shared_ends(one: Sequence[str], other: Sequence[str]) -> tuple[int, int]:
    """How much they have in common at the start, and then at the end."""
    most = min(len(one), len(other))
    start = next((at for at in range(most) if one[at] != other[at]), most)
    return start, next((at for at in range(most - start) if one[~at] != other[~at]), most - start)


def _token(text: str, words: list[tuple[str, tuple[int, int]]]) -> str:
    """As they are written, with whatever is joined to them."""
    start, end = words[0][1][0], words[-1][1][1]
    return text[text.rfind(" ", 0, start) + 1 : end] + text[end:].partition(" ")[0]


def _binding(was: str, now: str) -> list[str]:
    """Both, less reasons, examples and cross-references, and any comment that one of them appends."""
    texts = (_REPORT.sub("", each) or each for each in map(without_annotations, (was, now)))
    versions = [_SENTENCE_END.split(_CROSS_REFERENCE.sub(" ", each)) for each in texts]
    if len(versions[0]) != len(versions[1]) and all(any(map(_obliges, each)) for each in versions):
        versions = [[first, *filter(_obliges, others)] for first, *others in versions]
    return [_EXPLANATION.sub(" ", " ".join(each)) for each in versions]


def _obliges(sentence: str) -> bool:
    return bool(_STRONG.search(sentence) or _WEAK.search(sentence))


def stems_of(text: str) -> frozenset[str]:
    """Hiragana is grammar too."""
    words = (word for word in words_of(text) if word not in _GRAMMAR and not "ぁ" <= word[0] <= "ゟ")
    return frozenset(word.removesuffix("s")[:_STEM] or word for word in words)


def weight_of(words: frozenset[str]) -> float:
    """Where each character is counted apart, a word has about two."""
    return sum(0.45 if "\u3040" <= word[0] <= "\u9fff" else 1 for word in words)


def _is_mostly_in(words: frozenset[str], texts: Iterable[str]) -> bool:
    return weight_of(words) >= _CLAUSE and weight_of(words & stems_of(" ".join(texts))) * 2 > weight_of(words)
