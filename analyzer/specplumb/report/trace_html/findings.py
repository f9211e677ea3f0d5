"""Findings, with the rows that they and their related places lie in."""

from typing import NamedTuple

from specplumb.model.finding import Finding, Related
from specplumb.model.text import Span, owners_by_line
from specplumb.report.trace_html.rows import Row


class PlacedFinding(NamedTuple):
    finding: Finding
    anchor: str
    """Of its row, or else of its spec."""
    row: int | None
    """The number of the row that it lies in."""
    related: list[tuple[Related, str]]
    """Each with the anchor of its row, if it lies in one."""


class RowFinder:
    def __init__(self, rows: list[Row], findings: list[Finding]) -> None:
        spans = (span for each in findings for span in (each.span, *(one.span for one in each.related)))
        self._defined = {row.symbol.span: row for row in reversed(rows)}
        extents = ((row.symbol.extent, row) for row in sorted(rows, key=_precedence))
        self._enclosing = owners_by_line(spans, extents)

    def place(self, finding: Finding, spec_anchor: str) -> PlacedFinding:
        own = self._row_at(finding.span)
        related = [(each, self._row_at(each.span)) for each in finding.related]
        return PlacedFinding(
            finding,
            own.anchor if own else spec_anchor,
            own.number if own else None,
            [(each, row.anchor if row else "") for each, row in related],
        )

    def _row_at(self, span: Span) -> Row | None:
        return self._defined.get(span) or self._enclosing.get((span.path, span.line))


def _precedence(row: Row) -> tuple[bool, int]:
    """A requirement or a task comes before anything else, and then the innermost."""
    return row.item.element is not None, row.symbol.extent.line - row.symbol.extent.end_line
