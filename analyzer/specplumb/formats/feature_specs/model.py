"""What a feature spec has beyond requirements and tasks."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from specplumb.model.elements import Reference
from specplumb.model.symbols import Link, links_from
from specplumb.model.text import Span, Text
from specplumb.model.unit import Unit

CENTER_TEST_PARTS = ("excludes", "boundary")


class CenterTest(NamedTuple):
    span: Span
    parts: dict[str, Text]
    """`excludes` and `boundary`, where they are given and not empty."""


class Header(NamedTuple):
    """One file's front matter."""

    name: str
    """The file's name within the feature, in lower case."""
    span: Span
    readable: bool
    center: Text | None = None
    center_test: CenterTest | None = None
    express: bool = False
    is_spec_file: bool = False

    def texts(self) -> list[Text]:
        return list(
            filter(None, (self.center, *(self.center_test.parts.values() if self.center_test else ())))
        )


class CenterLink(NamedTuple):
    """The `Center:` field of a criterion or task; `text` is None if it has none."""

    owner: str
    owner_span: Span
    text: Text | None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Feature(Unit):
    """One folder of feature specs."""

    TASK_SPACE = ""  # a trace may name a task, and a dependency any element

    headers: tuple[Header, ...]
    """In the order in which their centers take precedence."""
    center_links: tuple[CenterLink, ...]
    scenario_mentions: tuple[Reference, ...]
    design_mentions: tuple[Reference, ...]
    implemented: tuple[tuple[str, Reference], ...]
    """The design atoms that tasks name under `Implements:`, each with its task."""
    intent: tuple[Text, ...]
    """The prose of the whiteboard and the requirements."""

    @property
    def center(self) -> Text | None:
        """The center that the other files must repeat."""
        return next((header.center for header in self.headers if header.center), None)

    def _links(self) -> Iterator[Link]:
        yield from super()._links()
        yield from links_from(dict.fromkeys(self.scenario_mentions + self.design_mentions), "mentions")
        for task, atom in self.implemented:
            yield from links_from([atom], "implements", task)

    def writing_order(self, path: str) -> int:
        """The requirements are written before the design, which sorts first by name."""
        return int(path.endswith("design.md"))

    def may_be_unread(self, name: str) -> bool:
        return super().may_be_unread(name) or ("elements" in self.unread and not name.startswith("ac-"))

    def extents(self) -> list[Span]:
        return super().extents() + [header.span for header in self.headers]
