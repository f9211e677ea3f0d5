"""Mermaid flowcharts: text in, positioned vertices and links out.

Each statement is read twice. The lenient reading gives what its author meant, and the strict one says what
Mermaid would refuse. A statement that neither can read is an error.
"""

from specplumb.model.text import Text
from specplumb.syntax.mermaid.chart import Flowchart, Refusal
from specplumb.syntax.mermaid.lenient import LenientScanner
from specplumb.syntax.mermaid.masking import FRONT_MATTER, masked
from specplumb.syntax.mermaid.properties import yaml_fault
from specplumb.syntax.mermaid.scanner import Stuck
from specplumb.syntax.mermaid.strict import StrictScanner
from specplumb.syntax.mermaid.tokens import GAP


def parse_flowchart(text: Text) -> Flowchart:
    return _Reader(text).read()


class _Reader:
    """The two readings may end a statement at different places, so each has its own cursor."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._source = text.value + "\n"
        self._masked = masked(text.value)
        self._lenient = LenientScanner(text, text.value)
        self._strict = StrictScanner(text, self._masked)
        self._chart = Flowchart.empty()

    def read(self) -> Flowchart:
        at = 0
        while (start := self._next_statement(at)) < len(self._text.value):
            at = self._statement(start)
        chart, link_ids = self._chart, self._strict.link_ids
        chart.refusals.extend(_front_matter_refusals(self._text) + self._strict.unclosed_subgraphs())
        # `e1@{ animate: true }` styles the link e1, and is no node.
        nodes = [
            each for each in chart.vertices if each.label or each.in_link or each.id.value not in link_ids
        ]
        return chart._replace(vertices=nodes)

    def _next_statement(self, at: int) -> int:
        # Masking blanks the comments, and may hide a semicolon.
        for source in (self._source, self._masked):
            at = gap.end() if (gap := GAP.match(source, at)) and gap[0] else at
        return at

    def _statement(self, start: int) -> int:
        """Gives where it ends."""
        lenient, strict = self._lenient, self._strict
        starts_both = start >= strict.at
        if starts_both:
            strict.read(start)
        try:
            lenient.read(start)
        except Stuck as stuck:
            # The rest of a title or a style holds nothing that could be lost.
            if strict.is_sound and (starts_both or not strict.statement.vertices):
                self._chart.add(strict.statement if starts_both else Flowchart.empty())
                return strict.at
            end = self._source.index("\n", start)
            strict.skip_to(end)
            self._chart.classes.extend(lenient.statement.classes)
            self._chart.errors.append((self._text.slice(start, end).strip(), str(stuck)))
            return end
        self._chart.add(_joined(lenient.statement, strict.statement))
        if starts_both:
            self._chart.refusals.extend(strict.statement.refusals)
        while strict.is_sound and (rest := self._next_statement(strict.at)) < lenient.at:
            strict.read(rest)
            self._chart.refusals.extend(strict.statement.refusals)
        return lenient.at


def _joined(lenient: Flowchart, strict: Flowchart) -> Flowchart:
    """The lenient reading, with the labels that only the strict one finds among a node's properties."""
    labelled = {each.id: each for each in strict.vertices if each.label_yields}
    vertices = [each if each.label else labelled.get(each.id, each) for each in lenient.vertices]
    return lenient._replace(vertices=vertices)


def _front_matter_refusals(text: Text) -> list[Refusal]:
    block = FRONT_MATTER.match(text.value)
    if not (block and (fault := yaml_fault(block["yaml"]))):
        return []
    advice = f"its front matter cannot be read, as {fault}. Quote a value that holds `: `."
    return [Refusal(text.slice(*block.span("yaml")).strip(), "front matter", advice)]
