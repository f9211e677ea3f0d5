"""A Mikado graph. Its nodes are also the unit's tasks, each depending on its prerequisites."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from specplumb.model.elements import Reference, Task
from specplumb.model.finding import Fix
from specplumb.model.symbols import TASKS, Link, links_from
from specplumb.model.text import Span, Text
from specplumb.model.unit import Unit

Notation = Literal["mermaid", "rail"]


class Node(NamedTuple):
    id: str
    span: Span
    extent: Span
    title: Text
    done: bool = False
    is_goal: bool = False
    anticipated: bool = False
    commit: Text | None = None
    """As written after `discovered:`."""
    error: Text | None = None

    @property
    def commit_hash(self) -> str | None:
        """The commit, if it is written as a hash."""
        value = self.commit.value.lower() if self.commit else ""
        return value if 4 <= len(value) <= 64 and not value.strip("0123456789abcdef") else None


class Edge(NamedTuple):
    """`child` must be done before `parent`."""

    parent: Reference
    child: Reference
    is_tree: bool


FlawKind = Literal["no goal", "second goal", "twice", "mark", "label", "flowchart", "unread", "undrawn"]


class Flaw(NamedTuple):
    """Something in the drawing that is no part of a well-formed graph."""

    kind: FlawKind
    span: Span
    node: str = ""
    written: str = ""
    """The mark, the id in the label, the statement that was not read, or the kind of slip."""
    cause: str = ""
    first: Span | None = None
    """Of what stands twice, the other place."""
    fix: Fix | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Graph(Unit):
    """A goal and its prerequisites."""

    TASKS_TITLE = "Goal and prerequisites"

    notation: Notation
    prefix: str
    """What the subject of a commit that changes the graph starts with."""
    start: Span
    nodes: dict[str, Node]
    edges: tuple[Edge, ...]
    flaws: tuple[Flaw, ...]
    has_waiver: bool

    @cached_property
    def goal(self) -> Node | None:
        return next((node for node in self.nodes.values() if node.is_goal), None)

    def _links(self) -> Iterator[Link]:
        """Both ends of each edge, since either may be misspelt."""
        for edge in self.edges:
            yield from links_from([edge.child], "depends", edge.parent.id, space=TASKS)
            yield from links_from([edge.parent], "needed by", edge.child.id, space=TASKS)

    @cached_property
    def _children(self) -> dict[str, list[Task]]:
        children: dict[str, list[Task]] = {}
        for edge in self.edges:
            if edge.is_tree and (child := self.task_by_id.get(("", edge.child.id))):
                children.setdefault(edge.parent.id, []).append(child)
        return children

    def branches(self, task: Task) -> list[Task]:
        return self._children.get(task.id, [])

    @cached_property
    def _open_nodes(self) -> int:
        return sum(not node.done for node in self.nodes.values())

    def caveat(self, task: Task) -> str:
        node = self.nodes[task.id]
        if node.is_goal:
            return "only the goal remains" if self._open_nodes == 1 else "the goal"
        return "anticipated: run an experiment first" if node.anticipated else ""

    def evidence_for(self, task: Task) -> list[Text]:
        node = self.nodes[task.id]
        return [each for each in (node.commit, node.error) if each and each.value]

    def counts(self) -> dict[str, int]:
        return {"node": len(self.nodes)}
