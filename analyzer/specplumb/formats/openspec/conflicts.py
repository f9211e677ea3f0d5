"""Where one delta says two things of one requirement."""

from collections.abc import Iterator
from typing import NamedTuple

from specplumb.formats.openspec.entries import folded
from specplumb.formats.openspec.model import Delta
from specplumb.model.elements import Reference
from specplumb.model.text import Span

_CONFLICTS = (
    ("ADDED", "MODIFIED", "Keep one."),
    ("ADDED", "REMOVED", "To replace it, use MODIFIED."),
    ("MODIFIED", "REMOVED", "Keep one."),
    ("renamed away", "MODIFIED", "Modify it under its new name."),
    ("the target of a rename", "ADDED", "Choose another name."),
    ("renamed away", "REMOVED", "Keep one."),
)


class Conflict(NamedTuple):
    name: Reference
    """Where the second thing is said."""
    first: str
    first_span: Span
    second: str
    advice: str


def conflicts_in(delta: Delta) -> Iterator[Conflict]:
    named = _named(delta)
    for first, second, advice in _CONFLICTS:
        # OpenSpec ignores case and spacing for this one pair.
        key = folded if (first, second) == ("renamed away", "REMOVED") else str
        firsts = {key(each.id): each.span for each in named[first]}
        for each in named[second]:
            if key(each.id) in firsts:
                yield Conflict(each, first, firsts[key(each.id)], second, advice)


def is_ambiguous(delta: Delta) -> bool:
    """Whether it has a conflict, a name twice in one section, or half of a rename."""
    repeats = (len({each.id for each in names}) < len(names) for names in _named(delta).values())
    return bool(delta.unpaired) or any(repeats) or any(conflicts_in(delta))


def _named(delta: Delta) -> dict[str, list[Reference]]:
    return {
        "ADDED": [each.name for each in delta.added],
        "MODIFIED": [each.name for each in delta.modified],
        "REMOVED": list(delta.removed),
        "renamed away": [old for old, _ in delta.renamed],
        "the target of a rename": [new for _, new in delta.renamed],
    }
