"""A requirement with its scenarios, in a main spec or a delta."""

import re
from collections.abc import Iterator

from specplumb.formats.openspec.model import Passage, Scenario, Statement
from specplumb.formats.openspec.passages import REQUIREMENT_LABEL, SCENARIO_LABEL
from specplumb.model.elements import Reference, Requirement
from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.readers.ids import reference_to
from specplumb.readers.sections import extent_of, prose_of, up_to
from specplumb.readers.sentences import parse_sentence
from specplumb.syntax.blocks import Block
from specplumb.syntax.markdown import Document

_WHEN = re.compile(r"(?im)^[*_]*when\b")
_THEN = re.compile(r"(?i)\bthen\b")
_METADATA = re.compile(r"\*\*[^*]+(?:\*\*:|:\*\*)")
_NEARLY = re.compile(r"(?im)^[#* ]*+(?:requirement|scenario)\b[^:\n]{0,6}:.*")


def name_in(heading: Block) -> Reference:
    label = REQUIREMENT_LABEL.match(heading.text.value)
    return reference_to(heading.text.slice(label.end() if label else 0))


def read_statement(
    document: Document, index: int, scope: str, passage: Passage | None, is_delta: bool = False
) -> Statement:
    heading = document.blocks[index]
    blocks = _blocks_in_delta(document, index) if is_delta else document.section(index)
    scenario_level = 4 if is_delta else min((block.level for block in blocks if block.level), default=4)
    sentence = _sentence(up_to(blocks, lambda block: block.level))
    name = name_in(heading)
    requirement = Requirement(
        name.id,
        name.span,
        extent_of(document, [heading, *blocks]),
        name.id,
        sentence or heading.text.slice(len(heading.text.value)),
        prose_of([heading, *blocks]),
        scope,
        needs_task=False,
        ears=sentence and parse_sentence(sentence),
    )
    starts = (at for at, block in enumerate(blocks, index + 1) if block.level == scenario_level)
    return Statement(requirement, tuple(_scenario(document, at) for at in starts), passage)


def _blocks_in_delta(document: Document, index: int) -> list[Block]:
    """There, only the next requirement or section ends one."""
    blocks = document.section(index)
    while (end := index + 1 + len(blocks)) < len(document.blocks):
        if document.blocks[end].level < 3 or REQUIREMENT_LABEL.match(document.blocks[end].text.value):
            break
        blocks += [document.blocks[end], *document.section(end)]
    return blocks


def _sentence(body: list[Block]) -> Text | None:
    """`**ID**: REQ-1` may stand between the heading and the sentence."""
    lines = [line for text in prose_of(body) for line in (text.lines() if "**" in text.value else [text])]
    kept = [line for line in lines if not _METADATA.match(line.value) or re.search("SHALL|MUST", line.value)]
    return Text.join(kept or lines) if lines else None


def _scenario(document: Document, index: int) -> Scenario:
    heading, content = document.blocks[index].text, document.section(index)
    steps = "\n".join(each.value for each in prose_of(content))
    lacks_then = bool(_WHEN.search(steps)) and not _THEN.search(steps)
    return Scenario(SCENARIO_LABEL.sub("", heading.value), heading.span(), bool(content), lacks_then)


def misplaced_lines(document: Document) -> Iterator[NearMiss]:
    """A requirement or scenario at the wrong level, or written as a bold line or a bullet."""
    for block in document.blocks:
        match = (
            _NEARLY.match(block.text.value) if block.kind in ("heading", "paragraph", "indented") else None
        )
        is_scenario = bool(match) and "scenario" in block.text.value[:14].lower()
        if match and block.level != (4 if is_scenario else 3) and (is_scenario or not block.item):
            shape = "#### Scenario: Name" if is_scenario else "### Requirement: Name"
            yield NearMiss(
                block.text.span(*match.span()),
                f'This line was not read. Write it as "{shape}".',
                match[0].partition(":")[2].strip("* "),
            )
