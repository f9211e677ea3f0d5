"""What a rewording took out of a requirement: a strong modal verb, or a measurable bound."""

from collections import Counter

from specplumb.changes.rewording import words_of
from specplumb.model.elements import Requirement
from specplumb.model.unit import Unit
from specplumb.readers.bounds import bounds_in

_STRONG, _WEAK = ("shall", "must"), ("should", "may")


def softened_modal(old: Requirement, new: Requirement) -> tuple[str, str] | None:
    """The verb that it had, and the weaker one that it has."""
    was, now = Counter(words_of(old.text.value)), Counter(words_of(new.text.value))
    lost = [word for word in _STRONG if now[word] < was[word]]
    gained = [word for word in _WEAK if now[word] > was[word]]
    has_fewer = sum(now[word] - was[word] for word in _STRONG) < 0
    return (lost[0], gained[0]) if gained and has_fewer else None


def rewritten_bounds(before: Unit, after: Unit) -> set[str]:
    """The bounds in all text that the change wrote. One of them may have moved, and is not lost."""
    old_texts = {each.text.value for each in before.requirements}
    written = (each.text.value for each in after.requirements if each.text.value not in old_texts)
    return {bound for text in written for bound in bounds_in(text)}


def lost_bound(old: Requirement, new: Requirement, rewritten: set[str]) -> str | None:
    had = bounds_in(old.text.value)
    has_fewer = len(bounds_in(new.text.value)) < len(had)
    return next((bound for bound in had if bound not in rewritten), None) if has_fewer else None
