"""A graph in the making, which both notations fill."""

import re

from specplumb.formats.mikado.model import Edge, Node
from specplumb.messages import shorten
from specplumb.model.finding import Problem, Related
from specplumb.model.text import Text

LEAD = re.compile(
    r"(?i)\s*(?:\[(?P<mark>[^\]]?)\]\s*)?(?:\{(?P<id>[\w.-]+)\}\s*)?"
    r"(?:\[(?P<late_mark>[ x])\]\s*)?(?P<goal>\**(?:goal|root)\** ?:\**\s*)?"
)
"""What stands before a node's description."""


class Draft:
    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
        self.malformed: list[Problem] = []
        self.unread_ids: set[str] = set()
        self._goal: Node | None = None

    def define(self, node: Node) -> bool:
        """False if the id is taken."""
        first = self.nodes.get(node.id)
        if node.is_goal and self._goal:
            message = "The graph has a second goal. Keep one goal a file."
            self.malformed.append(
                Problem(
                    node.span, message, node.id, "second goal", (Related(self._goal.span, "the first goal"),)
                )
            )
        elif first:
            message = f"{node.id} is defined twice. Rename or remove one of them."
            self.malformed.append(
                Problem(node.span, message, node.id, "twice", (Related(first.span, "first defined here"),))
            )
        elif node.is_goal:
            self._goal = node
        self.nodes.setdefault(node.id, node)
        return first is None

    def is_ticked(self, lead: re.Match[str], label: Text, owner: str) -> bool:
        mark = (lead["mark"] or lead["late_mark"] or " ").lower()
        if mark not in " x":
            message = f"{owner} has the mark [{mark}], and counts as open. Write [x] or [ ]."
            self.malformed.append(
                Problem(label.span(*lead.span("mark")), message, owner, "mark", level="warning")
            )
        return mark == "x"

    def refuse(self, statement: Text, reason: str, subject: str = "") -> None:
        message = f"This line cannot be read: {reason}."
        self.malformed.append(
            Problem(statement.span(), message, subject or "statement", shorten(statement.value))
        )
        self.unread_ids.update(re.findall(r"\w+(?:[-.]\w+)*", statement.value))


def evidence(value: Text) -> Text:
    return value.strip(" \t\n`*")
