"""A Mikado graph. Its nodes are also the unit's tasks, each depending on its prerequisites."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from specplumb.model.elements import Ready, Reference
from specplumb.model.finding import Problem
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


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Graph(Unit):
    notation: Notation
    prefix: str
    """What the subject of a commit that changes the graph starts with."""
    start: Span
    nodes: dict[str, Node]
    edges: tuple[Edge, ...]
    malformed: tuple[Problem, ...]

    has_waiver: bool

    @cached_property
    def goal(self) -> Node | None:
        return next((node for node in self.nodes.values() if node.is_goal), None)

    def ready(self) -> list[Ready]:
        open_nodes = sum(not node.done for node in self.nodes.values())
        ready = []
        for task, _ in super().ready():
            node = self.nodes[task.id]
            remark = "anticipated: run an experiment first" if node.anticipated else ""
            if node.is_goal:
                remark = "only the goal remains" if open_nodes == 1 else "the goal"
            ready.append(Ready(task, remark))
        return ready

    def counts(self) -> dict[str, int]:
        return {"node": len(self.nodes)}
