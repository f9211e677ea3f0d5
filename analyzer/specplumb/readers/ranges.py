"""Ranges of ids, such as `1.1-1.6` and `T001..T009`: the one grammar that reads and writes them."""

import re
from collections.abc import Iterable

from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.ids import Names, normal_form, stem_of

RANGE_MARK = r"(?:[-–—~〜…]|\.\.++|to|through|(?<=[ ])(?:a|à|al|até|bis|thru)(?=[ ])|[至到]|から)"
"""What stands between two ids to make a range of them."""
SERIES = "(?=(?P<series>[A-Z]*+))"
"""Stands before the first id of a range."""
SAME_SERIES = "(?=[0-9]|(?P=series)(?![A-Z]))"
"""Stands before the last, so that the dash in "US4 — FR-022" makes no range."""
SHORT_RANGE_MARK = "[-–]"
"""In prose, only a dash ties an id to a bare number, as in `FR-001-004`."""

_MOST_MEMBERS = 1_000
_MARK_IN_A_RANGE = re.compile(rf"(?<=[0-9])\s*{RANGE_MARK}\s*")


def completed(first: str, last: str) -> str:
    """The last id of `1.1-6` or `FR-1-3`, which gives only its number, or of `FR-1a-c`."""
    if len(last) == 1 and last.islower():
        return first[:-1] + last
    if last[0].isdigit() and "." in last:  # FR-2.1-2.6
        return re.split("[0-9]", first)[0] + last
    return stem_of(first) + last if last.isdigit() else last


def expand(names: Names, first: Reference, last: Reference, whole: Text) -> list[Reference]:
    """Both ends, which must exist, and whatever is defined between them."""
    start, end = names.positions.get(first.id), names.positions.get(last.id)
    if start is None:
        return [first, last]
    between = names.ids[start + 1 : min(start + _MOST_MEMBERS, len(names.ids) if end is None else end)]
    if end is not None and stem_of(first.id) == stem_of(last.id) != last.id:
        between = _by_number(names, first.id, last.id, between)
    if end is None:  # the end is reported; what comes before it is still covered
        between = [name for name in between if stem_of(name) == stem_of(first.id)]
    return [first, *members(between, whole, first.is_sure), last]


def _by_number(names: Names, first: str, last: str, in_between: list[str]) -> list[str]:
    """T021-T025 has T023 wherever it stands, and not a T040 that was put among them.

    Where a number is missing, as after a renaming, the order of the document decides.
    """
    counted = counted_up(first, last)
    if counted[-1:] != [last] or not all(each in names for each in counted):
        return in_between
    low, high = normal_form(first), normal_form(last)
    placed = (each for each in in_between if low < normal_form(each) < high)
    return list(dict.fromkeys([*placed, *counted[1:-1]]))


def members(ids: Iterable[str], whole: Text, is_sure: bool = True) -> list[Reference]:
    """References to the ids that a range passes over."""
    span = whole.span()
    return [Reference(name, span, whole.value, "range", is_sure) for name in ids]


def counted_up(first: str, last: str) -> list[str]:
    """Every id from one to the other, defined or not, with as many digits as the first."""
    stem = stem_of(first)
    digits = first[len(stem) :]
    if not digits:
        return [first]
    numbers = range(int(digits), int(last[len(stem_of(last)) :]) + 1)
    return [f"{stem}{number:0{len(digits)}}" for number in numbers[:_MOST_MEMBERS]]


def written_as(ids: list[str], original: str) -> str:
    """The ids as a list, with runs as ranges in the original's own mark and prefix."""
    mark = _MARK_IN_A_RANGE.search(original)
    prefix = re.split("[0-9]", original)[0] if ids[0][0].isdigit() else ""
    runs: list[list[str]] = []
    for name in ids:
        if runs and follows(runs[-1][-1], prefix + name):
            runs[-1].append(prefix + name)
        else:
            runs.append([prefix + name])
    return ", ".join(
        run[0] if len(run) == 1 else f"{run[0]}{mark[0] if mark else '-'}{run[-1]}" for run in runs
    )


def follows(previous: str, name: str) -> bool:
    stem = stem_of(previous)
    return stem != previous and name == f"{stem}{int(previous[len(stem) :]) + 1}"
