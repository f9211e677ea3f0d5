"""Nodes and edges from the rail notation, where depth is the number of rails."""

import itertools
import re

from specplumb.formats.mikado.draft import LEAD, Draft, evidence
from specplumb.formats.mikado.model import Edge, Node
from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.ids import reference_at
from specplumb.syntax.inline import means_empty

_RAILS = re.compile(r"[│┃|├└─ \t]*+")
_BOX = re.compile(r"\[[^\]]?\](?:\s|$)")
_ANNOTATION = re.compile(
    r"(?i)\[?(requires|discovered-by|parent-error|no-golden-master) ?:|\[(anticipated)\]"
)
_REQUIRED_ID = re.compile(
    r"""
    (?: \{                                              # in braces
      | (?:^|(?<=,)) \s*+ (?=[\w.-]++\s*+(?:,|$)) )     # or alone between commas
    ([\w.-]++)
    """,
    re.VERBOSE,
)
_NEXT_ANNOTATION = re.compile(r"(?i)(?<=\])\s*+(?=\[(?:discovered-by|parent-error):)")


def read_rail(lines: list[Text], draft: Draft, amid_prose: bool) -> None:
    """Outside a fence, only what has a rail, a box or an annotation belongs to the graph."""
    reader = _Reader(draft)
    for line in lines:
        rails = _RAILS.match(line.value)
        assert rails  # it matches the empty string
        content = line.slice(rails.end()).strip()
        if not content.value or content.value.startswith(("%%", "#")):
            continue
        if _BOX.match(content.value):
            if (
                not amid_prose
                or "{" in content.value
                or re.search(r"(?i)(goal|root)\** ?:|^\s*│", line.value)
            ):
                reader.node(content, depth=sum(map(rails[0].count, "│┃|├└")))
        elif _ANNOTATION.match(content.value):
            cuts = [0, *(match.end() for match in _NEXT_ANNOTATION.finditer(content.value)), None]
            for start, end in itertools.pairwise(cuts):
                reader.annotation(content.slice(start or 0, end).strip())
        elif not amid_prose or "│" in rails[0]:
            reader.other(content)


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._ancestors: list[tuple[int, Reference | None]] = []
        self._current: str | None = None
        self._error_is_open = False

    def node(self, content: Text, depth: int) -> None:
        lead = LEAD.match(content.value)
        assert lead  # it matches the empty string
        while self._ancestors and self._ancestors[-1][0] >= depth:
            self._ancestors.pop()
        parent_depth, parent = self._ancestors[-1] if self._ancestors else (depth - 1, None)
        self._current, self._error_is_open = None, False
        if not (lead["id"] or lead["goal"]):
            self._draft.refuse(content, "a node needs an id, as in `[ ] {N1} Description`")
            self._ancestors.append((depth, None))
            return
        name = Reference(
            lead["id"] or "Goal",
            content.span(*lead.span("id"))
            if lead["id"]
            else content.span(lead.start("goal"), lead.start("goal") + 4),
            form="implied",  # the rails make the edges
        )
        title = content.slice(lead.end()).strip()
        if self._draft.define(
            Node(
                name.id,
                name.span,
                content.span(),
                title,
                self._draft.is_ticked(lead, content, name.id),
                bool(lead["goal"]),
            )
        ):
            self._current = name.id
            if parent:
                self._draft.edges.append(Edge(parent, name, is_tree=True))
        if depth > parent_depth + 1:
            self._draft.refuse(content, "it has more than one rail more than the node above", name.id)
        self._ancestors.append((depth, name))

    def annotation(self, content: Text) -> None:
        match = _ANNOTATION.match(content.value)
        assert match  # the caller cut it at one
        kind = (match[1] or match[2]).lower()
        is_closed = content.value.startswith("[") and content.value.endswith("]")
        self._error_is_open = kind == "parent-error" and not is_closed
        if kind == "no-golden-master" or self._current is None:
            if kind != "no-golden-master" and not self._ancestors:
                self._draft.refuse(content, "no node stands above it")
            return
        value = evidence(content.slice(match.end(), max(match.end(), len(content.value) - is_closed)))
        node = self._extended(content)
        if kind == "requires":
            self._requires(node, value, content)
        elif kind == "discovered-by":
            node = node._replace(commit=value)
        else:
            node = node._replace(error=value) if kind == "parent-error" else node._replace(anticipated=True)
        self._draft.nodes[node.id] = node

    def other(self, content: Text) -> None:
        if self._error_is_open and self._current:
            self._error_is_open = not content.value.endswith("]")
            self._draft.nodes[self._current] = self._extended(content)
        else:
            self._draft.refuse(content, "it is neither a node (`[ ] {N1} …`) nor an annotation")

    def _extended(self, content: Text) -> Node:
        node = self._draft.nodes[self._current or ""]
        end = content.span()
        return node._replace(extent=node.extent._replace(end_line=end.end_line, end_column=end.end_column))

    def _requires(self, node: Node, value: Text, content: Text) -> None:
        ids = list(_REQUIRED_ID.finditer(value.value))
        if means_empty(value.value):
            return
        if not ids:
            self._draft.refuse(content, "write `requires: {N1}, {N2}`", node.id)
        owner = Reference(node.id, node.span, form="implied")
        self._draft.edges += [Edge(owner, reference_at(value, *each.span(1)), is_tree=False) for each in ids]
