"""A spec as `openspec archive` cuts it up: by lines, where the rest of OpenSpec goes by headings."""

import re
from itertools import pairwise
from zlib import crc32

from specplumb.formats.openspec.model import Passage
from specplumb.model.text import Span
from specplumb.readers.sections import first_line
from specplumb.syntax.blocks import Block
from specplumb.syntax.markdown import Document

REQUIREMENT_LABEL = re.compile(r"(?i)requirement:\s*(?=\S)")
SCENARIO_LABEL = re.compile(r"(?i)^scenario:\s*")


def read_passages(document: Document) -> dict[int, Passage]:
    """By the index of each `### Requirement:` heading. Only another, or a `##` heading, ends one."""
    blocks, lines = document.blocks, document.source.split("\n")
    cuts = [index for index, block in enumerate(blocks) if block.level == 2 or _opens_requirement(block)]
    passages = {}
    for start, end in pairwise([*cuts, len(blocks)]):
        if blocks[start].level == 3:
            own = lines[blocks[start].line - 1 : blocks[end].line - 1 if end < len(blocks) else None]
            passages[start] = Passage(
                crc32("\n".join(own).strip().encode(errors="surrogatepass")),
                tuple(
                    SCENARIO_LABEL.sub("", each.text.value) for each in blocks[start:end] if each.level == 4
                ),
                tuple(block.text for block in blocks[start:end] if block.kind == "fence"),
                _divider(blocks[start:end]),
            )
    return passages


def _opens_requirement(block: Block) -> bool:
    return block.level == 3 and REQUIREMENT_LABEL.match(block.text.value) is not None


def _divider(blocks: list[Block]) -> Span | None:
    starts = [index for index, block in enumerate(blocks) if block.level == 3]
    if len(starts) > 1:
        for start, end in pairwise([*starts, len(blocks)]):
            if not any(block.level > 3 for block in blocks[start : end - 1]):
                return blocks[start or end].text.span()
    return None


def loose_text(document: Document) -> Span | None:
    """The first text of a main spec that is not its title, its purpose, a requirement or a scenario."""
    if document.front_matter:
        return Span(document.path)
    place, previous = "start", None
    for block in document.blocks:
        if block.level:
            place = _place_below(block, place)
        if not place or not (block.level or _belongs(block, place, previous)):
            return first_line(block.text)
        previous = block
    purpose = [block.line for block in document.blocks if block.level == 2] if document.comments else []
    comments = (
        each for each in document.comments if len(purpose) < 2 or not purpose[0] < each.line < purpose[1]
    )
    return next((first_line(each) for each in comments), None)


def _place_below(heading: Block, place: str) -> str:
    """Empty for a heading that has no place."""
    title = heading.text.value.lower()
    if heading.level == 1:
        return "title" if place == "start" else ""
    if heading.level == 2:
        is_expected = title in ("purpose", "requirements") and place in ("start", "title", "purpose")
        return title if is_expected else ""
    if place == "purpose":
        return place
    if heading.level == 3:
        return "body" if _opens_requirement(heading) else ""
    if heading.level == 4 and SCENARIO_LABEL.match(title) and place in ("body", "scenario"):
        return "scenario"
    return place if place == "body" else ""


def _belongs(block: Block, place: str, previous: Block | None) -> bool:
    if place == "scenario" and block.kind != "fence":
        # Its steps are one run of bullets: after a blank line, a bullet is a note.
        return bool(block.item and previous and (previous.level or previous.end_line + 1 >= block.line))
    return place in ("purpose", "scenario") or (place == "body" and block.kind != "table")
