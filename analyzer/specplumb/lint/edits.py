"""Applies edits to text, and changes nothing else. A fix may span files, and goes in whole or not at all."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

from specplumb.model.finding import Edit
from specplumb.model.text import Span

Edits = tuple[Edit, ...]
"""Those of one fix."""


def apply_edits(texts: Mapping[str, str], fixes: Iterable[Edits]) -> tuple[dict[str, str], list[Edits]]:
    """Each text after the fixes, and the fixes that went in.

    One that overlaps an earlier one is left for the next run. So is one that lies outside the texts.
    """
    drafts = {path: _Draft(text) for path, text in texts.items()}
    taken: set[tuple[str, int]] = set()
    applied = []
    for edits in fixes:
        if not all(each.span.path in drafts and drafts[each.span.path].holds(each.span) for each in edits):
            continue
        touched = [(span.path, point) for span, _ in edits for point in drafts[span.path].points(span)]
        if taken.isdisjoint(touched) and not _overlap(edits):
            taken.update(touched)
            applied.append(edits)
            for edit in edits:
                drafts[edit.span.path].add(edit)
    return {path: draft.result() for path, draft in drafts.items()}, applied


def _overlap(edits: Edits) -> bool:
    spans = sorted(each.span for each in edits)
    return any(one.path == other.path and other.start < one.end for one, other in pairwise(spans))


class _Draft:
    def __init__(self, text: str) -> None:
        first_end = re.search(r"\r\n|\r|\n", text)
        self._line_end = first_end[0] if first_end else "\n"
        # An edit may add or remove a last line, which is simplest while the file ends in a line end.
        self._lent = "" if text.endswith(("\n", "\r")) else self._line_end
        self._text = text + self._lent
        self._starts = [0, *(each.end() for each in re.finditer(r"\r\n|\r|\n", self._text))]
        self._replacements: list[tuple[int, int, str]] = []

    def holds(self, span: Span) -> bool:
        if not (1 <= span.line <= span.end_line <= len(self._starts)):
            return False
        start, end = self._offsets(span)
        return 0 <= start <= end <= len(self._text)

    def points(self, span: Span) -> range:
        """Even points lie between characters and odd ones on them, so edits that only meet do not clash."""
        start, end = self._offsets(span)
        return range(2 * start, 2 * start + 1) if start == end else range(2 * start + 1, 2 * end)

    def add(self, edit: Edit) -> None:
        self._replacements.append((*self._offsets(edit.span), edit.text.replace("\n", self._line_end)))

    def result(self) -> str:
        pieces, cursor = [], 0
        for start, end, new in sorted(self._replacements):
            pieces += [self._text[cursor:start], new]
            cursor = end
        return ("".join(pieces) + self._text[cursor:]).removesuffix(self._lent)

    def _offsets(self, span: Span) -> tuple[int, int]:
        return self._offset(*span.start), self._offset(*span.end)

    def _offset(self, line: int, column: int) -> int:
        return self._starts[line - 1] + column - 1
