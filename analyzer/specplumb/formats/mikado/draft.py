"""A graph in the making, which both notations fill."""

import re

from specplumb.formats.mikado.model import Edge, Flaw, Node
from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.checklists import is_tick

LEAD = re.compile(
    r"""
    \s* (?:\[(?P<mark>[^\]]?)\]\s*)?
    (?:\{(?P<id>[\w.-]+)\}\s*)?
    (?:\[(?P<late_mark>[ x])\]\s*)?
    (?P<goal> \**(?:goal|root)\**[ ]?:\**\s* )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
"""What stands before a node's description, as in `[x] {N1} Goal:`."""


class Draft:
    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
        self.flaws: list[Flaw] = []
        self.unread_ids: set[str] = set()
        self.echoes: list[Reference] = []
        self._goal: Node | None = None

    def define(self, node: Node) -> bool:
        """False if the id is taken."""
        first = self.nodes.get(node.id)
        if node.is_goal and self._goal:
            self.flaws.append(Flaw("second goal", node.span, node.id, first=self._goal.span))
        elif first:
            self.flaws.append(Flaw("twice", node.span, node.id, first=first.span))
        elif node.is_goal:
            self._goal = node
        self.nodes.setdefault(node.id, node)
        return first is None

    @property
    def lacks_goal(self) -> bool:
        has_one = any(node.is_goal for node in self.nodes.values())
        return not has_one and "goal" not in map(str.lower, self.unread_ids)

    def is_ticked(self, lead: re.Match[str], label: Text, owner: str) -> bool:
        mark = (lead["mark"] or lead["late_mark"] or " ").lower()
        if mark not in " x":
            self.flaws.append(Flaw("mark", label.span(*lead.span("mark")), owner, mark))
        return is_tick(mark)

    def refuse(self, statement: Text, reason: str, subject: str = "") -> None:
        self.flaws.append(Flaw("unread", statement.span(), subject, statement.value, reason))
        self.unread_ids.update(re.findall(r"\w+(?:[-.]\w+)*", statement.value))


def evidence(value: Text) -> Text:
    return value.strip(" \t\n`*")
