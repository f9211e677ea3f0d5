"""Ranges of ids, such as `1.1-1.6` and `T001..T009`."""

from collections.abc import Iterable

from specplumb.model.elements import Reference
from specplumb.model.text import Span

_LONGEST = 1_000


class IdOrder:
    """The ids that a file defines, in its order."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._ids = list(dict.fromkeys(ids))
        self._position = {name: index for index, name in enumerate(self._ids)}

    def __contains__(self, name: str) -> bool:
        return name in self._position

    def expand(self, first: Reference, last: Reference, whole: Span) -> list[Reference]:
        """Both ends, which must exist, and whatever is defined between them."""
        start, end = self._position.get(first.id), self._position.get(last.id)
        if start is None:
            return [first, last]
        stem = first.id.rstrip("0123456789")
        between = self._ids[start + 1 : min(start + _LONGEST, len(self._ids) if end is None else end)]
        if end is None:  # the end is reported; what comes before it is still covered
            between = [name for name in between if name.rstrip("0123456789") == stem]
        return [first, *(Reference(name, whole) for name in between), last]
