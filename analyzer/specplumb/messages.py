"""Wording that messages share."""

from collections.abc import Sequence
from difflib import SequenceMatcher


def counted(number: int, noun: str) -> str:
    """`1 task`, `2 tasks`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 5) -> str:
    """`a, b, c and 4 more`."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def shorten(text: str, limit: int = 80) -> str:
    """The text on one line, cut to fit a message."""
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def changed_words(old: str, new: str) -> str:
    """How one wording differs from another, such as `"week" instead of "month"`."""
    before, after = old.split(), new.split()
    changes = []
    for kind, old_start, old_end, start, end in SequenceMatcher(None, before, after).get_opcodes():
        gone, come = shorten(" ".join(before[old_start:old_end]), 60), shorten(" ".join(after[start:end]), 60)
        if kind == "replace":
            changes.append(f'"{come}" instead of "{gone}"')
        elif kind != "equal":
            changes.append(f'"{come}" added' if come else f'"{gone}" left out')
    return ", ".join(changes[:3]) + (", and more" if len(changes) > 3 else "")
