"""The references of `design.md`, which must resolve but cover nothing."""

import re
from collections import Counter
from collections.abc import Iterator

from specplumb.messages import shorten
from specplumb.model.elements import Citation, Reference
from specplumb.model.text import Span
from specplumb.readers.id_lists import Cited
from specplumb.readers.labels import labelled_in_row, labelled_values
from specplumb.readers.tasks.links import Tracer
from specplumb.readers.translations import REQUIREMENT_WORD
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import bare
from specplumb.syntax.markdown import Document

_ANY_CRITERION = (
    r"(?<![\w.])(?:[A-Z]{1,8}+-?)?[0-9]{1,3}+(?:[.-][0-9]{1,3}+)++|\b[A-Z]{1,8}+-?[0-9]{1,3}+\b(?!\.[0-9])"
)
_A_WHOLE_REQUIREMENT = rf"(?xi) {REQUIREMENT_WORD} [ .:*]{{0,4}}+ ([0-9]{{1,3}}+) (?!\.[0-9])"
_RANGE = r"([0-9]{1,3}+)\.([0-9]{1,2}+) ?(?:[-–〜~]|to|through) ?(?:\1\.)?([0-9]{1,2}+)(?!\.[0-9])"

_Passage = tuple[str, Span, Cited]
"""Its words, its place, and what it cites."""


def citations_in(design: Document, tracer: Tracer) -> Iterator[Citation]:
    repeats: Counter[str] = Counter()
    for before, block in zip([None, *design.blocks], design.blocks, strict=False):
        for words, extent, cited in (
            _in_table(block, tracer) if block.rows else _in_text(block, before, tracer)
        ):
            owner = shorten(re.sub(r"^\w+ [0-9.]+:? ", "", bare(words[:400])).partition("Validates")[0], 60)
            repeats[owner] += 1
            yield Citation(f"{owner} {repeats[owner]}", tuple(cited.traces), tuple(cited.ranges), extent)


def named_in(design: Document, citations: tuple[Citation, ...], tracer: Tracer) -> frozenset[str]:
    """What it cites, and every id and range that stands anywhere in it. Empty if it cites nothing."""
    vocabulary = tracer.vocabulary
    named = {each.id for citation in citations for each in citation.traces if each.id in vocabulary}
    if not named:
        return frozenset()
    text = design.source
    # In the order written: looking an id up may add it to the unit's elements, whose order shows.
    written = dict.fromkeys([*re.findall(_ANY_CRITERION, text), *re.findall(_A_WHOLE_REQUIREMENT, text)])
    for group, first, last in dict.fromkeys(re.findall(_RANGE, text)):
        written |= dict.fromkeys(f"{group}.{number}" for number in range(int(first), int(last) + 1))
    return frozenset(named.union(filter(None, map(vocabulary.meaning, written))))


def _in_text(block: Block, before: Block | None, tracer: Tracer) -> Iterator[_Passage]:
    for each in labelled_values(block.text) if block.kind != "fence" else ():
        if each.kind == "validates":
            opening = block if each.value.line > block.line or before is None else before
            yield opening.text.value, opening.text.span().through(block.text.span()), tracer.cited([each])


def _in_table(table: Block, tracer: Tracer) -> list[_Passage]:
    """A column of requirements cites them only if it mostly resolves: it may as well hold versions."""
    sure: list[_Passage] = []
    likely: list[_Passage] = []
    for row in table.rows[1:]:
        for each in labelled_in_row(table.rows[0], row):
            if each.kind in ("validates", "traces"):
                words = " ".join(cell.value for cell in row.cells if each.value.value not in cell.value)
                passage = words, row.text.span(), tracer.cited([each])
                (sure if each.kind == "validates" else likely).append(passage)
    written = [each for _, _, cited in likely for each in cited.traces if each.form != "range"]
    resolving = sum(each.id in tracer.vocabulary for each in written)
    # In a column of requirements in words, a few cells may still open with a figure.
    are_most_ids = sum(bool(cited.traces) for _, _, cited in likely) * 2 > len(likely)
    if not are_most_ids or resolving * 2 < len(written):
        return sure
    return sure + (list(map(_doubted, likely)) if _fits_by_chance(written, tracer) else likely)


def _fits_by_chance(written: list[Reference], tracer: Tracer) -> bool:
    """Numbers that overshoot three requirements that all exist are most likely another document's."""
    groups = {each.id.rpartition(".")[0] for each in written if each.id not in tracer.vocabulary}
    return sum(each in tracer.vocabulary for each in groups) >= 3


def _doubted(passage: _Passage) -> _Passage:
    words, place, cited = passage
    return words, place, cited._replace(traces=[each._replace(is_sure=False) for each in cited.traces])
