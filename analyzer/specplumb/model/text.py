"""Positions, and text that remembers where it came from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple, TypeVar

END_OF_FILE = 1 << 30
"""The last line of an element that is a whole file."""

_Owner = TypeVar("_Owner")


class Span(NamedTuple):
    """A place in a file. Lines and columns start at 1, columns count code points, the end is exclusive."""

    path: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1

    @property
    def start(self) -> tuple[int, int]:
        return self.line, self.column

    @property
    def end(self) -> tuple[int, int]:
        return self.end_line, self.end_column

    def holds(self, path: str, line: int, column: int) -> bool:
        return path == self.path and self.start <= (line, column) < self.end

    def through(self, last: "Span") -> "Span":
        """From the start of this span to the end of another."""
        return Span(self.path, self.line, self.column, last.end_line, last.end_column)


def owners_by_line(
    spans: Iterable[Span], extents: Iterable[tuple[Span, _Owner]]
) -> dict[tuple[str, int], _Owner]:
    """For the path and first line of each span, the owner of the last extent that takes in that line."""
    lines = sorted({(each.path, each.line) for each in spans})
    owners: dict[tuple[str, int], _Owner] = {}
    for (path, first, _, last, _), owner in extents:
        within = lines[bisect_left(lines, (path, first)) : bisect_right(lines, (path, last))]
        owners.update(dict.fromkeys(within, owner))
    return owners


class Text(NamedTuple):
    """A string cut or joined from a file, any part of which can give its span.

    Each anchor is (offset in `value`, line, column) and holds until the next one.
    """

    value: str
    path: str
    anchors: tuple[tuple[int, int, int], ...]

    @staticmethod
    def at(value: str, path: str, line: int, column: int = 1) -> "Text":
        """Text that stands on one line."""
        return Text(value, path, ((0, line, column),))

    @staticmethod
    def of_file(source: str, path: str) -> "Text":
        starts = accumulate((len(line) + 1 for line in source.split("\n")[:-1]), initial=0)
        return Text(source, path, tuple((start, row, 1) for row, start in enumerate(starts, 1)))

    @staticmethod
    def join(parts: "Iterable[Text]", separator: str = "\n") -> "Text":
        """One text from one or more parts of a file."""
        values: list[str] = []
        anchors: list[tuple[int, int, int]] = []
        start, path = 0, ""
        for part in parts:
            anchors += [(start + offset, line, column) for offset, line, column in part.anchors]
            values.append(part.value)
            start += len(part.value) + len(separator)
            path = part.path
        return Text(separator.join(values), path, tuple(anchors))

    @property
    def line(self) -> int:
        return self.anchors[0][1]

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where `value[start:end]` stands."""
        if end is None:
            end = len(self.value)
        if len(self.anchors) == 1:  # as most text is on one line
            _, line, column = self.anchors[0]
            return Span(self.path, line, column + start, line, column + end)
        offset, line, column = self.anchors[self._anchor_index(start)]
        # The end belongs with the last character, not with whatever follows it.
        end_offset, end_line, end_column = self.anchors[self._anchor_index(max(start, end - 1))]
        return Span(self.path, line, column + start - offset, end_line, end_column + end - end_offset)

    def slice(self, start: int, end: int | None = None) -> "Text":
        value = self.value[start:end]
        if len(value) == len(self.value) and not start:
            return self
        if len(self.anchors) == 1:
            _, line, column = self.anchors[0]
            return Text(value, self.path, ((0, line, column + start),))
        first = self._anchor_index(start)
        offset, line, column = self.anchors[first]
        anchors = ((0, line, column + start - offset),)
        last = self._anchor_index(start + len(value))
        later = [(at - start, row, col) for at, row, col in self.anchors[first + 1 : last + 1]]
        return Text(value, self.path, (*anchors, *later))

    def strip(self, characters: str | None = None) -> "Text":
        stripped = self.value.strip(characters)
        if len(stripped) == len(self.value):
            return self
        start = len(self.value) - len(self.value.lstrip(characters)) if stripped else 0
        return self.slice(start, start + len(stripped))

    def reading(self, value: str) -> "Text":
        """The same place, with other characters: some blanked, or the markup taken out."""
        return Text(value, self.path, self.anchors)

    def lines(self) -> "list[Text]":
        lines, start = [], 0
        for line in self.value.split("\n"):
            lines.append(self.slice(start, start + len(line)))
            start += len(line) + 1
        return lines

    def _anchor_index(self, offset: int) -> int:
        return bisect_right(self.anchors, (offset + 1,)) - 1
