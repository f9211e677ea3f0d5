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
    properties: tuple[Property, ...]
    property_mentions: tuple[tuple[int, Reference], ...]
    """Each with the index of its task. One is sure if the task is about that property."""
    named_in_design: frozenset[str]
    """If the design cites any, all that it may mean as the id of a requirement, however it is written."""

    def _symbols(self) -> Iterator[Symbol]:
        yield from super()._symbols()
        for each in self.properties:
            yield Symbol(each.id, each.span, each.extent, "property", each.title, space=PROPERTIES)

    def _links(self) -> Iterator[Link]:
        yield from super()._links()
        for index, reference in self.property_mentions:
            yield from links_from([reference], "checks", self.tasks[index].id, space=PROPERTIES)
