"""Nodes and edges from a Mermaid flowchart."""

import re

from specplumb.formats.mikado.draft import LEAD, Draft, evidence
from specplumb.formats.mikado.model import Edge, Flaw, Node
from specplumb.model.text import Text
from specplumb.readers.ids import find_ids, reference_to
from specplumb.syntax.mermaid import parse_flowchart
from specplumb.syntax.mermaid.chart import Vertex

_BREAK = r"(?:</?br\s*+/?>|\\n|\n)"
_FIRST_BREAK = re.compile(rf"(?i){_BREAK}|\bdiscovered:|\Z")
_NAME = re.compile(r"[\w.-]++")
_STYLED = re.compile(r"(?m)(?:^|;)[ \t]*+(?:class|style|click)[ \t]++([\w.-]++(?: ?, ?[\w.-]++)*+)")
_COMMIT = re.compile(rf"(?i)\bdiscovered(?:-by)?:[ \t]*+((?:(?!{_BREAK})[^\s,;)])*+)")
_ERROR = re.compile(
    rf"""
    (?: {_BREAK} | discovered:[ \t]*+\w++[,;]? ) [ \t]*+ (?:parent-)?error:
    (.*?)
    (?= {_BREAK}[ \t]*+discovered | (?:{_BREAK}[ \t]*+)?\Z )
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def read_mermaid(text: Text, draft: Draft) -> None:
    chart = parse_flowchart(text)
    anticipated = {vertex for vertex, name in chart.classes if name.lower() == "anticipated"}
    labelled = {vertex.id.value for vertex in chart.vertices if vertex.label}
    labelled_firmly = {each.id.value for each in chart.vertices if each.label and not each.label_yields}
    labels: dict[str, str] = {}
    for vertex in chart.vertices:
        name, label = vertex.id.value, vertex.label
        if label is None and (vertex.in_link or name in labelled or name in draft.nodes):
            continue
        if vertex.label_yields and (name in labelled_firmly or name in draft.nodes):
            continue
        # Mermaid's authors often repeat a node, label and all, in each of its links.
        if not (label and vertex.in_link and labels.get(name) == label.value):
            labels[name] = label.value if label else ""
            draft.define(_node(vertex, draft)._replace(anticipated=name in anticipated))
    draft.echoes += (reference_to(each.id) for each in chart.vertices)
    for styled in _STYLED.finditer(text.value):
        draft.echoes += find_ids(text.slice(*styled.span(1)), _NAME)
    for link in chart.links:
        parent, child = reference_to(link.source), reference_to(link.target)
        draft.edges.append(Edge(parent, child, not link.dotted and link.label.lower() != "requires"))
    for statement, reason in chart.errors:
        draft.refuse(statement, reason, "".join(re.findall(r"^\w+", statement.value)))
    draft.flaws += [
        Flaw("undrawn", each.place.span(), each.vertex, each.kind, each.advice, fix=each.fix)
        for each in chart.refusals
    ]


def _node(vertex: Vertex, draft: Draft) -> Node:
    name, span = vertex.id.value, vertex.id.span()
    label = (vertex.label or vertex.id).strip("` \t\n")
    lead = LEAD.match(label.value)
    title_end = lead and _FIRST_BREAK.search(label.value, lead.end())
    assert lead and title_end  # both patterns match the empty string
    if lead["id"] and lead["id"] != name:
        draft.flaws.append(Flaw("label", label.span(*lead.span("id")), name, lead["id"]))
    commit, error = (pattern.search(label.value) for pattern in (_COMMIT, _ERROR))
    return Node(
        name,
        span,
        span._replace(end_line=label.span().end_line, end_column=label.span().end_column),
        label.slice(lead.end(), title_end.start()).strip(),
        done=draft.is_ticked(lead, label, name),
        is_goal=bool(lead["goal"]),
        commit=evidence(label.slice(*commit.span(1))) if commit else None,
        error=evidence(label.slice(*error.span(1))) if error else None,
    )
