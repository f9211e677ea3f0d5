"""The criteria in some blocks: a numbered list, bullets, lines that open with an id, or paragraphs."""

import re
from typing import NamedTuple

from specplumb.model.text import Span, Text
from specplumb.readers.checklists import checkbox
from specplumb.readers.ids import LeadReader
from specplumb.readers.sections import cut_at, first_line, item_blocks, prose_of, up_to
from specplumb.readers.translations import ACCEPTANCE_CRITERIA
from specplumb.syntax.blocks import Block

_LABEL = re.compile(rf"(?xi) [\W\d]*+ (?:{ACCEPTANCE_CRITERIA})\b [^.]{{0,30}}")
_lead_of = LeadReader(
    r"""
      (?:[A-Z]{1,5}-)? [0-9]{1,6} (?:\.[0-9]{1,6})++                # 1.1 or AC-1.1
    | (?:N?FR|REQ)-[0-9]{1,6} (?=[*_`]*:)
    """,
    opening="[*_`]*+",
    closing=r"\.? [*_`]*+ :? [*_`]*+ \s++",
)
_STEP = re.compile(r"(?i)[*_]*(given|when|then|and|but)\b")
_STORY = re.compile(r"(?i)[*_]*(?:user story|objective|ユーザーストーリー|目的)[*_]* ?[:：]")


class Draft(NamedTuple):
    text: Text
    marker: Span
    blocks: list[Block]
    number: int | None = None
    explicit_id: str = ""


def is_label(block: Block) -> bool:
    """Whether it says "Acceptance Criteria"."""
    return (
        block.kind in ("heading", "paragraph")
        and len(block.text.value) < 70
        and _LABEL.fullmatch(block.text.value.rstrip("*_:： ")) is not None
    )


def drafts_in(blocks: list[Block]) -> list[Draft]:
    """The first of those forms that the blocks have, below the label if there is one."""
    labelled = _under_label(blocks)
    blocks = blocks if labelled is None else labelled
    items = _items(blocks)
    return (
        [each for each in items if each.number is not None or each.explicit_id]
        or lines_with_ids([block for block in blocks if block.kind == "paragraph" and not block.item])
        or _joined_steps(items)
        or _paragraphs(blocks, are_separate=labelled is not None)
    )


def lines_with_ids(blocks: list[Block]) -> list[Draft]:
    """Lines that open with their id. A wrapped line that opens with "2.5 seconds" does not."""
    drafts = []
    for block in blocks:
        lines = block.text.lines()
        leads = enumerate(map(_lead_of, lines))
        for part in cut_at(lines, [at for at, lead in leads if lead and not lead.rest.value[:1].islower()]):
            drafts.append(_with_explicit_id(Draft(Text.join(part), part[0].span(), [block])))
    return drafts


def _under_label(blocks: list[Block]) -> list[Block] | None:
    index = next((at for at, block in enumerate(blocks) if is_label(block)), None)
    if index is None:
        return None
    level = blocks[index].level or 7
    # A second label, or a deeper heading, only divides the list.
    return up_to(blocks[index + 1 :], lambda block: 0 < block.level <= level and not is_label(block))


def _items(blocks: list[Block]) -> list[Draft]:
    """The outermost ones, each with its sub-items."""
    depth = min((block.item.depth for block in blocks if block.item), default=0)
    items = []
    for index, block in enumerate(blocks):
        item = block.item
        if item and block.opens_item and item.depth == depth and not _STORY.match(block.text.value):
            own = item_blocks(blocks, index)
            box = checkbox(block.text)
            text = Text.join([box[1] if box else block.text, *prose_of(own[1:])])
            marker = first_line(text) if item.number is None else item.marker.span()
            items.append(_with_explicit_id(Draft(text, marker, own, item.number)))
    return items


def _paragraphs(blocks: list[Block], are_separate: bool) -> list[Draft]:
    body = [
        each
        for each in blocks
        if each.kind in ("paragraph", "indented") and not _STORY.match(each.text.value)
    ]
    parts = [[block] for block in body] if are_separate else [body]
    return [Draft(Text.join(prose_of(part)), first_line(part[0].text), part) for part in parts if part]


def _with_explicit_id(draft: Draft) -> Draft:
    lead = _lead_of(draft.text) if draft.number is None else None
    return draft._replace(text=lead.rest, marker=lead.span, explicit_id=lead.id) if lead else draft


def _joined_steps(items: list[Draft]) -> list[Draft]:
    """When, Then and And bullets make one sentence."""
    joined: list[Draft] = []
    previous = ""
    for item in items:
        step = _STEP.match(item.text.value)
        word = step[1].lower() if step else ""
        if previous and (word in ("then", "and", "but") or (word, previous) == ("when", "given")):
            joined[-1] = joined[-1]._replace(
                text=Text.join([joined[-1].text, item.text]), blocks=joined[-1].blocks + item.blocks
            )
        else:
            joined.append(item)
        previous = previous if word in ("and", "but") else word
    return joined
