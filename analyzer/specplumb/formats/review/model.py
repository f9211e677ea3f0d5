"""Architecture reviews. A file may hold several."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from specplumb.model.elements import Reference
from specplumb.model.symbols import Link, Symbol, links_from
from specplumb.model.text import Span, Text
from specplumb.model.unit import Unit
from specplumb.readers.paths import CitedPlace

LEAD_FIELDS = ("Verdict", "Decision", "Invariant", "Evidence scope")
SECTIONS = ("Runtime path", "Findings", "Verification", "Unknowns", "Epistemic envelope")
ENVELOPE_FIELDS = ("Observed", "Inferred", "Confidence", "Would change this conclusion")
PARTS = LEAD_FIELDS + SECTIONS + ENVELOPE_FIELDS
COLUMNS = {
    "Runtime path": ("Hop", "Boundary/owner", "Evidence", "Contract or unknown"),
    "Findings": ("Severity", "Invariant at risk", "Evidence", "Failure sequence", "Required change"),
    "Verification": ("Risk", "Proof required"),
}
VERDICTS = ("sound", "sound with constraints", "revise", "insufficient evidence")
CONFIDENCES = ("high", "medium", "low")


class Value(NamedTuple):
    """A field's value, a cell or a bullet."""

    text: Text
    words: str
    """In lower case, without markup or a final full stop."""
    is_empty: bool
    placeholder: Text | None

    @property
    def is_written(self) -> bool:
        """There is something to judge."""
        return not self.is_empty and self.placeholder is None


class Part(NamedTuple):
    name: str
    span: Span
    value: Value | None
    """None for a section."""


class Row(NamedTuple):
    number: int
    span: Span
    cells: dict[str, Value]
    """By column. A row with too few or too many cells has none, since they cannot be told apart."""
    cell_count: int
    severity: int | None = None
    proves: tuple[Reference, ...] = ()
    """The findings that its Risk names by number."""
    label: str = ""
    """Its id, where the table has a column for them."""

    def written(self, column: str) -> Value | None:
        return self.cells[column] if column in self.cells and self.cells[column].is_written else None

    def empty_cells(self) -> dict[str, Value]:
        return {column: value for column, value in self.cells.items() if value.is_empty}


class Table(NamedTuple):
    header: Span | None
    """None if the section has no table."""
    columns: tuple[str, ...]
    width: int
    rows: tuple[Row, ...]
    says_none: bool
    strays: tuple[Span, ...]
    """Text that looks like a row, and stands outside the table."""


class Review(NamedTuple):
    name: str
    start: Span
    has_heading: bool
    extent: Span
    parts: tuple[Part, ...]
    tables: dict[str, Table]
    unknowns: tuple[Value, ...]
    """Those that are not empty."""
    cited: tuple[tuple[str, CitedPlace], ...] = ()
    """The files that its evidence names, each with the name of its field or column."""

    def part(self, name: str) -> Part | None:
        return next((each for each in self.parts if each.name == name), None)

    def written(self, name: str) -> Value | None:
        part = self.part(name)
        return part.value if part and part.value and part.value.is_written else None

    def rows(self, section: str) -> tuple[Row, ...]:
        return self.tables[section].rows if section in self.tables else ()

    def is_known_empty(self, section: str) -> bool:
        """It has no rows, and not because its table is missing or malformed."""
        table = self.tables.get(section)
        return table is not None and not table.rows and (table.header is not None or table.says_none)

    @property
    def verdict(self) -> str | None:
        """None unless there is exactly one, and it is valid."""
        given = [each.value.words for each in self.parts if each.name == "Verdict" and each.value]
        return given[0] if len(given) == 1 and given[0] in VERDICTS else None

    @property
    def verdict_span(self) -> Span:
        value = self.written("Verdict")
        return value.text.span() if value else self.start

    @property
    def severities(self) -> set[int]:
        return {row.severity for row in self.rows("Findings") if row.severity is not None}

    def values(self) -> Iterator[tuple[str, Value]]:
        """Every field, cell and unknown, with the name of its field or column."""
        yield from ((each.name, each.value) for each in self.parts if each.value)
        yield from (
            cell for table in self.tables.values() for row in table.rows for cell in row.cells.items()
        )
        yield from (("Unknowns", each) for each in self.unknowns)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Reviews(Unit):
    """The reviews of one file."""

    IS_A_PLAN = False

    reviews: tuple[Review, ...]

    def _symbols(self) -> Iterator[Symbol]:
        """The findings of each review, whose number in the file is their scope."""
        for number, review in enumerate(self.reviews, 1):
            for row in review.rows("Findings"):
                yield Symbol(
                    f"F{row.number}", row.span, row.span, "finding", scope=str(number), positional=True
                )

    def _links(self) -> Iterator[Link]:
        for number, review in enumerate(self.reviews, 1):
            for row in review.rows("Verification"):
                yield from links_from(row.proves, "proves", scope=str(number))

    def stated_statuses(self) -> dict[Span, str]:
        rows = (row for review in self.reviews for row in review.rows("Findings"))
        verdicts = ", ".join(dict.fromkeys(each.verdict for each in self.reviews if each.verdict))
        severities = {row.span: f"P{row.severity}" for row in rows if row.severity is not None}
        return severities | {Span(self.path): verdicts and f"verdict: {verdicts}"}

    def extents(self) -> list[Span]:
        rows = [row.span for review in self.reviews for table in review.tables.values() for row in table.rows]
        return rows + [review.extent for review in self.reviews]

    def counts(self) -> dict[str, int]:
        return {}
