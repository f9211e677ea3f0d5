"""Finds the graph in a file, and reads either notation into the model."""

import re

from specplumb.formats.mikado import FLOWCHART, GRAPH_SIGNS, RAIL_SIGNS
from specplumb.formats.mikado.draft import Draft
from specplumb.formats.mikado.from_mermaid import read_mermaid
from specplumb.formats.mikado.from_rail import read_rail
from specplumb.formats.mikado.model import Graph, Notation
from specplumb.model.elements import Reference, Task
from specplumb.model.finding import Problem
from specplumb.model.text import Span, Text
from specplumb.readers.loader import Loader
from specplumb.syntax.inline import means_empty, without_code
from specplumb.syntax.markdown import Document, fenced_lines
from specplumb.syntax.mermaid import HEADER

_WAIVER = re.compile(r"(?im)(?:%%[ \t]*|^[│| \t>*-]*\[)no-golden-master:[ \t]*([^\]\n]*)")


def read_graph(loader: Loader) -> Graph:
    path = loader.site.path
    document = loader.markdown(path)
    draft = Draft()
    notation: Notation = "mermaid"
    start, has_waiver = Span(path), False
    if document:
        visible = "\n".join(document.lines)
        loader.add_line_comments(visible, path, "%%")
        notation, start = _read_drawings(document, draft)
        has_waiver = any(
            not means_empty(reason) and not reason.startswith("<")
            for reason in _WAIVER.findall("\n".join(without_code(line, "x") for line in document.lines))
        )
        if not any(node.is_goal for node in draft.nodes.values()) and "goal" not in map(
            str.lower, draft.unread_ids
        ):
            example = "G((Goal: …))" if notation == "mermaid" else "[ ] Goal: …"
            draft.malformed.append(
                Problem(start, f"The graph has no goal. Add one, as in `{example}`.", "goal", "none")
            )
    settings = loader.settings.mikado
    return Graph(
        **loader.basics(),
        tasks=_as_tasks(draft),
        notation=notation,
        prefix=settings.mermaid_prefix if notation == "mermaid" else settings.rail_prefix,
        start=start,
        nodes=draft.nodes,
        edges=tuple(draft.edges),
        malformed=tuple(draft.malformed),
        unread_ids=frozenset(draft.unread_ids),
        has_waiver=has_waiver,
    )


def _read_drawings(document: Document, draft: Draft) -> tuple[Notation, Span]:
    fences = [block for block in document.blocks if block.kind == "fence"]
    fenced = fenced_lines(fences)
    first = document.front_matter.span.end_line if document.front_matter else 0
    bare = [
        Text.at(line, document.path, number)
        for number, line in enumerate(document.lines, 1)
        if number > first and number not in fenced
    ]

    charts = [
        fence.text
        for fence in fences
        if re.search(FLOWCHART, fence.text.value) or fence.info.lower() == "mermaid"
    ]
    header = next((index for index, line in enumerate(bare) if re.match(HEADER, line.value.lstrip())), None)
    if header is not None and not charts:
        charts.append(Text.join(bare[header:]))
    graphs = [chart for chart in charts if re.search(GRAPH_SIGNS, chart.value)]
    rails = [fence.text.lines() for fence in fences if re.search(RAIL_SIGNS, fence.text.value)]
    rail_lines = [line for lines in (*rails, bare) for line in lines if re.search(RAIL_SIGNS, line.value)]
    # A goal restated above a flowchart is no rail graph; a flowchart beside a real one may be its picture.
    if len(rail_lines) > bool(graphs):
        for lines in rails:
            read_rail(lines, draft, amid_prose=False)
        if any(line.line not in fenced for line in rail_lines):
            read_rail(bare, draft, amid_prose=True)
        message = "This flowchart is not checked, since the file also holds a rail graph. Keep one notation."
        draft.malformed += [
            Problem(chart.lines()[0].span(), message, "flowchart", level="warning") for chart in graphs
        ]
        return "rail", rail_lines[0].span()

    graphs = graphs or charts[:1]
    for chart in graphs:
        read_mermaid(chart, draft)
    for chart in charts:  # another diagram is none of our business, unless it links our nodes
        if chart not in graphs and any(
            name in draft.nodes for name in re.findall(r"(?m)^\s*(\w+) *-[-.]", chart.value)
        ):
            read_mermaid(chart, draft)
    return "mermaid", graphs[0].lines()[0].span() if graphs else Span(document.path)


def _as_tasks(draft: Draft) -> tuple[Task, ...]:
    prerequisites: dict[str, dict[str, Reference]] = {}
    for edge in draft.edges:
        prerequisites.setdefault(edge.parent.id, {}).setdefault(edge.child.id, edge.child)
    return tuple(
        Task(
            node.id,
            node.span,
            node.extent,
            node.title.value,
            node.done,
            depends=tuple(prerequisites.get(node.id, {}).values()),
        )
        for node in draft.nodes.values()
    )
