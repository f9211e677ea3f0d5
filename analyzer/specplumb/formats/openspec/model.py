"""An OpenSpec tree: its main specs, and the open changes to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from specplumb.model.elements import Reference, Requirement
from specplumb.model.text import Span
from specplumb.model.unit import Unit


class Scenario(NamedTuple):
    name: str
    span: Span
    has_content: bool
    lacks_then: bool


class Statement(NamedTuple):
    """A requirement with its scenarios. Its text is empty if it has no body."""

    requirement: Requirement
    scenarios: tuple[Scenario, ...]


class MainSpec(NamedTuple):
    capability: str
    start: Span
    has_purpose: bool
    requirements_heading: Span | None
    statements: tuple[Statement, ...]
    delta_headings: tuple[Span, ...]
    outside: tuple[Reference, ...]
    """Requirements outside the section Requirements."""


class Delta(NamedTuple):
    capability: str
    start: Span
    is_misplaced: bool
    """It is not a `spec.md` in a capability's folder."""
    has_sections: bool
    added: tuple[Statement, ...]
    modified: tuple[Statement, ...]
    removed: tuple[Reference, ...]
    renamed: tuple[tuple[Reference, Reference], ...]
    unpaired: tuple[Reference, ...]

    @property
    def has_entries(self) -> bool:
        return bool(self.added or self.modified or self.removed or self.renamed or self.unpaired)


class Proposal(NamedTuple):
    """A change."""

    id: str
    start: Span
    deltas: tuple[Delta, ...]
    has_spec_files: bool
    skip_specs: Span | None
    names_schema: bool
    is_partly_unread: bool


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class OpenSpec(Unit):
    specs: dict[str, MainSpec]
    changes: tuple[Proposal, ...]
    unread_capabilities: frozenset[str]

    def deltas(self) -> Iterator[Delta]:
        return (delta for change in self.changes for delta in change.deltas)

    def statements(self) -> Iterator[Statement]:
        """Those of the main specs, and those that a change adds or modifies."""
        yield from (each for spec in self.specs.values() for each in spec.statements)
        yield from (each for delta in self.deltas() for each in delta.added + delta.modified)

    def counts(self) -> dict[str, int]:
        return {"spec": len(self.specs), "change": len(self.changes), **super().counts()}
