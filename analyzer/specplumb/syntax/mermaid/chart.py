"""What is read from a flowchart."""

from typing import NamedTuple

from specplumb.model.finding import Fix
from specplumb.model.text import Text


class Vertex(NamedTuple):
    id: Text
    label: Text | None
    in_link: bool = False
    label_yields: bool = False
    """Its label is a property, which gives way to a label that the node has elsewhere."""


class Arrow(NamedTuple):
    source: Text
    target: Text
    dotted: bool
    label: str


class Refusal(NamedTuple):
    """Something whose meaning is plain, and that keeps Mermaid from drawing the chart."""

    place: Text
    kind: str
    advice: str
    """What is wrong, and how to write it."""
    vertex: str = ""
    fix: Fix | None = None


class Flowchart(NamedTuple):
    vertices: list[Vertex]
    links: list[Arrow]
    classes: list[tuple[str, str]]
    """Vertex id and class name."""
    errors: list[tuple[Text, str]]
    """A statement that was not read, and why."""
    refusals: list[Refusal]

    @staticmethod
    def empty() -> "Flowchart":
        return Flowchart([], [], [], [], [])

    def add(self, part: "Flowchart") -> None:
        self.vertices.extend(part.vertices)
        self.links.extend(part.links)
        self.classes.extend(part.classes)
