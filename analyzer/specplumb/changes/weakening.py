"""What a rewording took out of a requirement: a strong modal verb, or a measurable bound."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from specplumb.changes.matching import ALIKE
from specplumb.changes.unit_diff import UnitDiff
from specplumb.changes.wording import first_difference, placed_words, without_annotations, words_of
from specplumb.model.elements import Requirement
from specplumb.model.text import Span
from specplumb.readers.bounds import bounds_in, numbers_in
from specplumb.readers.lists import without_remarks

_STRONG, _WEAK = ("shall", "must"), ("should", "may")
_MOST_WORDS, _MOST_IN_A_VERB = 500, 3
_RESTRICTION = re.compile(
    r"""(?x) \W*(?:not|never|only)\b
    | [^.;,]{0,150}? (?<![\w-]) (?<!not[ ]) only[ ](?:when|if|after|while|where|once|for|to|by|with|in)\b"""
)
_NAME = re.compile(r"\b(?:[A-Za-z][A-Za-z0-9]++(?:[._][A-Za-z][A-Za-z0-9]++)++|[a-z]{2,}+(?:[A-Z][a-z]++)++)")
"""Such as `MAX_RETRIES`, `tapArea` or `focus.width`."""
_SETTING = re.compile(r"(?i)\bconfigur(?:able|ed)\b")
_NO_LIMIT = re.compile(r"(?i)\b(?:all|every|any|unlimited|immediately)\b")
"""It asks for more than a figure would."""
_IN_WORDS = {"positive": r"> ?0(?![.,]?[0-9])", "non-negative": r"(?:>=|≥) ?0(?![.,]?[0-9])"}
_SHARE = re.compile(r"(?i)(?:at least |[>≥]=? ?)?[0-9][0-9.]*+ ?%[*_]*+ of\b")
_SOME = re.compile(r"(?i)\b(?:most(?:ly)?|majority|many|some|nearly|almost|usually|typically|generally)\b")
"""Without one of these, what held for "95% of saves" now holds for all."""
_PARAMETER = re.compile(r"\((?:[^()]{0,60}, ?)[0-9][^()]{0,60}+\)")
"""As in "(sum, 60s)"."""
_CONDITION = re.compile(r"(?is)\W*(?:when|if|while|where)\b.*?(?=\b(?:shall|must)\b)")


class Weakening(NamedTuple):
    requirement: Requirement
    span: Span
    was: str
    now: str = ""
    """The weaker verb; empty if a bound was lost."""


def weakenings_in(diff: UnitDiff) -> Iterator[Weakening]:
    if diff.rewritten:
        return
    # A bound that has moved to another requirement is not lost.
    gained = {number for each in diff.requirements.added for number in numbers_in(each.text.value)}
    for old, new, _, _ in diff.reworded:
        gained.update(numbers_in(new.text.value) - numbers_in(old.text.value))
    for old, new, likeness, _ in diff.reworded:
        if likeness >= ALIKE or _only_loses(old, new):
            yield from _softened(old, new)
            yield from _unbounded(old, new, gained)


def _only_loses(old: Requirement, new: Requirement) -> bool:
    """Most of what it says now it said before, as when a short sentence drops its bound."""
    was, now = set(words_of(old.text.value)), set(words_of(new.text.value)).difference(_WEAK)
    return old.id == new.id and len(now & was) * 3 >= len(now) * 2


def _softened(old: Requirement, new: Requirement) -> Iterator[Weakening]:
    """In the same place of the sentence: a new clause with a weak verb takes nothing away."""
    was, placed = words_of(old.text.value)[:_MOST_WORDS], placed_words(new.text.value)[:_MOST_WORDS]
    now = [word for word, _ in placed]
    if sum(map(now.count, _STRONG)) >= sum(map(was.count, _STRONG)):
        return
    main = without_remarks(new.text.value)
    for _, old_start, old_end, start, end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        lost = [word for word in was[old_start:old_end] if word in _STRONG]
        gained = [each for each in placed[start:end] if each[0] in _WEAK and not _forbids(new, *each[1])]
        if end - start > _MOST_IN_A_VERB:  # an aside in a new clause is not what became of the verb
            gained = [(word, place) for word, place in gained if main[slice(*place)].strip()]
        if lost and gained and set(now[start:end]).isdisjoint(_STRONG):
            yield Weakening(new, new.text.span(*gained[0][1]), lost[0], gained[0][0])
            return


def _forbids(requirement: Requirement, start: int, end: int) -> bool:
    """As in "no one may", "may not" and "may … only when", which leave no choice."""
    text = requirement.text.value.lower()
    sentence = re.split(r"[.;:]\s", text[max(0, start - 300) : start])[-1]
    is_denied = re.match(r"\W*(?:no|none|nobody|nothing|only)\b", sentence)
    return text[start:end] == "may" and bool(is_denied or _RESTRICTION.match(text, end))


def _unbounded(old: Requirement, new: Requirement, gained: set[str]) -> Iterator[Weakening]:
    """Another figure in its place is a new bound, or the same one in another unit. So is a setting."""
    text = without_annotations(old.text.value)
    for word, sign in _IN_WORDS.items():
        text = re.sub(sign, "", text) if word in new.text.value.lower() else text
    if set(_NAME.findall(new.text.value)) - set(_NAME.findall(text)):
        return
    if any(len(each.findall(new.text.value)) > len(each.findall(text)) for each in (_SETTING, _NO_LIMIT)):
        return
    was, now = numbers_in(text), numbers_in(new.text.value)
    lost = set() if now - was else was.keys() - now.keys() - gained
    # An item that went whole, with the behaviour that it bounded, leaves nothing looser.
    words, (first, *items) = set(words_of(new.text.value)), _binding(text, new.text.value).split("\n")
    kept = (each for each in items if _is_wrapped(each) or _mostly_in(each, words))
    binding = "\n".join([first, *kept])
    bounds = bounds_in(binding if _SOME.search(new.text.value) else _SHARE.sub("", binding))
    if bound := next((each for each in bounds if lost & numbers_in(each).keys()), None):
        yield Weakening(new, first_difference(old.text.value, new.text), bound)


def _binding(old: str, new: str) -> str:
    """Less what bounded nothing: a condition that went whole, a parameter, or a remark on another bound."""
    if (condition := _CONDITION.match(old)) and not _CONDITION.match(new):
        old = old[condition.end() :]
    outside = without_remarks(old)
    return outside if bounds_in(outside) else _PARAMETER.sub("", old)


def _is_wrapped(line: str) -> bool:
    """An item opens with a capital, or with a letter of a script that has none."""
    return line[:1].islower() or not line[:1].isalpha()


def _mostly_in(line: str, words: set[str]) -> bool:
    own = set(words_of(line))
    return len(own & words) * 2 >= len(own)
