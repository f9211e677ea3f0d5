"""Applies a unit's `specplumb-ignore` comments."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, product
from typing import TYPE_CHECKING

from specplumb.lint.registry import Registry
from specplumb.model.files import Suppression
from specplumb.model.text import END_OF_FILE, Span

if TYPE_CHECKING:
    from specplumb.model.unit import Unit

_WHOLE_FILE = 0
"""Stands for every line."""


class Suppressor:
    def __init__(self, unit: "Unit", registry: Registry) -> None:
        self._registry = registry
        self._unused = {comment: None for file in unit.files for comment in file.suppressions}
        elements = _Elements(unit.extents() if self._unused else [])
        self._covering: dict[tuple[str, str, int], list[Suppression]] = {}
        """By code, path and line."""
        for comment in self._unused:
            for code, line in product(registry.codes(comment.rule.value), _covered_lines(comment, elements)):
                self._covering.setdefault((code, comment.rule.path, line), []).append(comment)

    def silences(self, code: str, span: Span) -> bool:
        comments = [
            each
            for line in (span.line, _WHOLE_FILE)
            for each in self._covering.get((code, span.path, line), ())
        ]
        for comment in comments:
            self._unused.pop(comment, None)
        return bool(comments)

    def unused(self, decided: set[str]) -> list[tuple[Suppression, str]]:
        """Comments that name no rule, or that silenced nothing though their rule gave its full answer."""
        unused = []
        for comment in self._unused:
            codes = self._registry.codes(comment.rule.value)
            if not codes:
                name = comment.rule.value
                unused.append((comment, self._registry.unknown(name) if name else "It names no rule."))
            elif codes & decided:
                unused.append((comment, ""))
        return unused


class _Elements:
    def __init__(self, extents: list[Span]) -> None:
        self._extents = sorted(extents)
        # How far the extents up to each one reach, so that a search stops once none can hold the line.
        self._reach = list(accumulate(((each.path, each.end_line) for each in self._extents), max))

    def innermost_at(self, path: str, line: int) -> Span | None:
        index = bisect_right(self._extents, (path, line + 1)) - 1
        while index >= 0 and self._reach[index] >= (path, line):
            if self._extents[index].end_line >= line:
                return self._extents[index]
            index -= 1
        return None


def _covered_lines(comment: Suppression, elements: _Elements) -> Sequence[int]:
    element = elements.innermost_at(comment.rule.path, comment.target)
    first, last = (element.line, element.end_line) if element else (comment.target, comment.target_end)
    if comment.whole_file or last == END_OF_FILE:
        return [_WHOLE_FILE]
    return range(min(first, comment.rule.line), max(last, comment.rule.line) + 1)
