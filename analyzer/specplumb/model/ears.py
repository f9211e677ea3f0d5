"""A requirement sentence, split into its EARS clauses."""

from typing import NamedTuple


class Sentence(NamedTuple):
    pattern: str
    """ubiquitous, event, state, unwanted, optional, complex or none."""
