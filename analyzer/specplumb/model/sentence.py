"""A requirement sentence, split into its EARS clauses."""

from typing import NamedTuple

from specplumb.model.text import Span, Text

SHAPES = {
    "ubiquitous": "The <system> shall <response>",
    "event": "When <trigger>, the <system> shall <response>",
    "state": "While <state>, the <system> shall <response>",
    "unwanted": "If <condition>, then the <system> shall <response>",
    "optional": "Where <feature>, the <system> shall <response>",
}
PATTERN_OF_KEYWORD = {"where": "optional", "while": "state", "when": "event", "if": "unwanted"}
"""In the order in which the textbook puts the clauses."""


class Clause(NamedTuple):
    """A precondition."""

    keyword: Text
    body: str
    has_comma: bool


class Sentence(NamedTuple):
    pattern: str
    """One of `SHAPES`, complex or none."""
    is_english: bool
    clauses: tuple[Clause, ...]
    other_opening: str
    """A first word such as After, which opens a precondition that EARS does not have."""
    then: Span | None
    system: str
    modal: Text | None
    """The first shall, or the weaker word that stands in its place."""
    response: str
    shalls: tuple[Span, ...]
