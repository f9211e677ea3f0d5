"""Finds the graph in a file, and reads either notation into the model."""

import re
from collections.abc import Iterable
from itertools import chain

from specplumb.formats.mikado import FLOWCHART, GRAPH_SIGNS, RAIL_SIGNS
from specplumb.formats.mikado.draft import Draft
from specplumb.formats.mikado.from_mermaid import read_mermaid
from specplumb.formats.mikado.from_rail import read_rail
from specplumb.formats.mikado.model import Flaw, Graph, Notation
from specplumb.formats.mikado.settings import MikadoSettings
from specplumb.model.elements import Reference, Task
from specplumb.model.symbols import TASKS, links_from
from specplumb.model.text import Span, Text
from specplumb.readers.ids import find_ids
from specplumb.readers.loader import Loader
from specplumb.readers.sections import first_line
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import means_empty, without_code
from specplumb.syntax.markdown import Document, fenced_lines
from specplumb.syntax.mermaid.lenient import HEADER

_IN_BRACES = re.compile(r"(?<=\{)[\w.-]++(?=\})")
_WAIVER = re.compile(r"(?im)(?:%%[ \t]*|^[│| \t>*-]*\[)no-golden-master:[ \t]*([^\]\n]*)")


def read(loader: Loader) -> Graph:
    path = loader.site.path
    document = loader.markdown(path)
    draft = Draft()
    notation: Notation = "mermaid"
    start, has_waiver = Span(path), False
    if document:
        visible = "\n".join(document.lines)
        loader.add_line_comments(visible, path, "%%")
        notation, start = _read_drawings(document, draft)
        draft.echoes += find_ids(Text.of_file(visible, path), _IN_BRACES)
        has_waiver = any(
            not means_empty(reason) and not reason.startswith("<")
            for reason in _WAIVER.findall("\n".join(without_code(line, "x") for line in document.lines))
        )
        if draft.lacks_goal:
            draft.flaws.append(Flaw("no goal", start))
    settings = loader.settings.of(MikadoSettings)
    return Graph(
        **loader.basics(),
        tasks=_as_tasks(draft),
        notation=notation,
        prefix=settings.mermaid_prefix if notation == "mermaid" else settings.rail_prefix,
        start=start,
        nodes=draft.nodes,
        edges=tuple(draft.edges),
        flaws=tuple(draft.flaws),
        unread_ids=frozenset(draft.unread_ids),
        has_waiver=has_waiver,
        echoes=tuple(links_from(draft.echoes, "repeats", space=TASKS)),
    )


def _read_drawings(document: Document, draft: Draft) -> tuple[Notation, Span]:
    """Gives the notation, and where the graph starts."""
    fences = [block for block in document.blocks if block.kind == "fence"]
    unfenced = _unfenced_lines(document)
    charts = _flowcharts(fences, unfenced)
    graphs = [chart for chart in charts if re.search(GRAPH_SIGNS, chart.value)]
    rails = [fence.text.lines() for fence in fences if re.search(RAIL_SIGNS, fence.text.value)]
    unfenced_signs = _rail_signs(unfenced)
    signs = _rail_signs(chain(*rails)) + unfenced_signs
    # A goal restated above a flowchart is no rail graph; a flowchart beside a real one may be its picture.
    if len(signs) <= bool(graphs):
        graphs = graphs or charts[:1]
        _read_flowcharts(graphs, charts, draft)
        return "mermaid", first_line(graphs[0]) if graphs else Span(document.path)
    for lines in rails:
        read_rail(lines, draft, amid_prose=False)
    if unfenced_signs:
        read_rail(unfenced, draft, amid_prose=True)
    draft.flaws += [Flaw("flowchart", first_line(chart)) for chart in graphs]
    return "rail", signs[0].span()


def _unfenced_lines(document: Document) -> list[Text]:
    fenced = fenced_lines(document.blocks)
    first = document.front_matter.span.end_line if document.front_matter else 0
    return [
        Text.at(line, document.path, number)
        for number, line in enumerate(document.lines, 1)
        if number > first and number not in fenced
    ]


def _flowcharts(fences: list[Block], unfenced: list[Text]) -> list[Text]:
    """Those in fences; failing that, one that runs from its first line to the end of the file."""
    charts = [
        each.text
        for each in fences
        if re.search(FLOWCHART, each.text.value) or each.info.lower() == "mermaid"
    ]
    header = next((at for at, line in enumerate(unfenced) if re.match(HEADER, line.value.lstrip())), None)
    return charts if charts or header is None else [Text.join(unfenced[header:])]


def _rail_signs(lines: Iterable[Text]) -> list[Text]:
    return [line for line in lines if re.search(RAIL_SIGNS, line.value)]


def _read_flowcharts(graphs: list[Text], charts: list[Text], draft: Draft) -> None:
    for chart in graphs:
        read_mermaid(chart, draft)
    # Another diagram is none of our business, unless it links our nodes.
    for chart in (each for each in charts if each not in graphs):
        if any(name in draft.nodes for name in re.findall(r"(?m)^\s*(\w+) *-[-.]", chart.value)):
            read_mermaid(chart, draft)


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
            status="done" if node.done else "open",
            depends=tuple(prerequisites.get(node.id, {}).values()),
            prose=() if node.is_goal else (node.title,),  # the goal's wording has a rule of its own
        )
        for node in draft.nodes.values()
    )
