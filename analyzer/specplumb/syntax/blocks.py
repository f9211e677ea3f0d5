"""The positioned blocks of a Markdown file."""

from typing import Literal, NamedTuple

from specplumb.model.text import Span, Text


class Item(NamedTuple):
    """A list item. Its blocks point at it."""

    marker: Text
    """`-`, `*`, `+`, `3.` or `3)`."""
    parent: "Item | None"
    depth: int
    """0 for an item of an outermost list."""

    @property
    def number(self) -> int | None:
        return int(self.marker.value[:-1]) if len(self.marker.value) > 1 else None


class Row(NamedTuple):
    text: Text
    cells: tuple[Text, ...]


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "table", "fence", "indented"]
    """`indented` is what Markdown shows as code for its indentation alone, often by accident."""
    text: Text
    """The content without its markers, lines joined by LF, comments blanked."""
    line: int
    end_line: int
    quoted: bool = False
    item: Item | None = None
    """The innermost list item that holds it."""
    opens_item: bool = False
    level: int = 0
    """Of a heading."""
    info: str = ""
    """Of a fence: the text after its opening marker."""
    rows: tuple[Row, ...] = ()
    """Of a table: the header, then the data rows."""


class Unclosed(NamedTuple):
    """A fence or comment that runs on because its closing marker is missing."""

    kind: Literal["code fence", "HTML comment"]
    span: Span
    swallowed: str
    certain: bool = True
    """False if a later fence's closing marker ends it, which may be what the author meant."""
    cut_at: int = 0
    """The line that ends it, by being indented less than the list item that it is in."""
