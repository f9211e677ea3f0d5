"""What a Kiro feature has beyond requirements and tasks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from specplumb.model.elements import Reference
from specplumb.model.symbols import Link, Symbol, links_from
from specplumb.model.text import Span
from specplumb.model.unit import Unit

PROPERTIES = "property"
"""The name space of a design's properties."""


class Property(NamedTuple):
    """A correctness property of the design. Its id is "Property 1", in whatever language it is written."""

    id: str
    span: Span
    extent: Span
    title: str
    validates: tuple[Reference, ...]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class KiroFeature(Unit):
    """A feature, with the properties of its design."""

    properties: tuple[Property, ...]
    property_mentions: tuple[tuple[int, Reference], ...]
    """Each with the index of its task. One is sure if the task is about that property."""
    named_in_design: frozenset[str]
    """If the design cites any, all that it may mean as the id of a requirement, however it is written."""

    @property
    def is_a_bugfix(self) -> bool:
        """Its first section describes the defect. Its tasks test "Property 1" against that section and
        "Property 2" against all that must be kept, whatever the design's numbers and criteria are.
        """
        titles = (each.title.lower() for each in self.properties[:1])
        return any(each.span.path.lower().endswith("bugfix.md") for each in self.requirements[:1]) or any(
            each.startswith(("bug condition", "fault condition")) for each in titles
        )

    def _symbols(self) -> Iterator[Symbol]:
        yield from super()._symbols()
        for each in self.properties:
            yield Symbol(each.id, each.span, each.extent, "property", each.title, space=PROPERTIES)

    def _links(self) -> Iterator[Link]:
        yield from super()._links()
        for index, reference in self.property_mentions:
            yield from links_from([reference], "checks", self.tasks[index].id, space=PROPERTIES)
