"""What a feature spec has beyond requirements and tasks."""

from dataclasses import dataclass
from typing import NamedTuple

from specplumb.model.elements import Reference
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


class CenterLink(NamedTuple):
    """The `Center:` field of a criterion or task; `text` is None if it has none."""

    owner: Reference
    text: Text | None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Feature(Unit):
    headers: tuple[Header, ...]
    """In the order in which their centers take precedence."""
    center_links: tuple[CenterLink, ...]
    scenario_mentions: tuple[Reference, ...]
    design_mentions: tuple[Reference, ...]
    intent: tuple[Text, ...]
    """The prose of the whiteboard and the requirements."""

    @property
    def center(self) -> Text | None:
        """The center that the other files must repeat."""
        return next((header.center for header in self.headers if header.center), None)

    def extents(self) -> list[Span]:
        return super().extents() + [header.span for header in self.headers]
