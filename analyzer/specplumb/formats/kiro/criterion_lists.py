"""The criteria in some blocks: a numbered list, bullets, lines or rows with an id, or paragraphs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.model.text import Span, Text
from specplumb.readers.checklists import checkbox
from specplumb.readers.ids import Lead, family_of
from specplumb.readers.openings import is_marked, lead_of, openings
from specplumb.readers.sections import cut_at, depth_of, first_line, item_blocks, list_below, prose_of, up_to
from specplumb.readers.translations import ACCEPTANCE_CRITERIA, REQUIREMENT_WORD
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import is_all_bold

_LABEL = re.compile(rf"(?xi) [\W\d]*+ (?:{ACCEPTANCE_CRITERIA})\b (?:[^.]|\.\w){{0,30}}")
_STEP = re.compile(r"(?i)[*_]*(given|when|if|while|where|then|and|or|but)\b")
_STORY = re.compile(r"(?i)[*_]*(?:user story|objective|ユーザーストーリー|目的|用户故事)[*_]* ?[:：]")
_ID_WORD = re.compile(rf"(?xi) AC | {REQUIREMENT_WORD}")
_BOLD_LABEL = re.compile(r"\*\*[^*\n]{1,40}\*\*[:：]?")
_PRIORITY = re.compile(r"P[0-9](?:\.[0-9])?")
_OBLIGES = re.compile(r"SHALL|\bshall\b|MUST")
_DOTTED_OR_LETTERED = re.compile(r"[0-9]{1,6}(?:(?:\.[0-9]{1,6})+[a-zA-Z]?|[a-z]|-[0-9]{1,2})")


class Draft(NamedTuple):
    text: Text
    marker: Span
    blocks: list[Block]
    number: int | None = None
    explicit_id: str = ""
    once_read_as: str = ""
    """The text that older baselines know it by, if it has been cut from that or joined with more."""

    @property
    def sub_items(self) -> int:
        return sum(each.opens_item for each in self.blocks[1:])

    @property
    def obliges(self) -> bool:
        return _OBLIGES.search(self.text.value) is not None


def is_label(block: Block) -> bool:
    """Whether it says "Acceptance Criteria"."""
    text = block.text.value
    return block.kind in ("heading", "paragraph") and len(text) < 70 and _is_the_label(text)


def opens_with_label(block: Block) -> bool:
    """A list that is indented by a tab, as word processors do it, is more of the label's paragraph."""
    return block.kind == "paragraph" and _is_the_label(block.text.value[:70].partition("\n")[0])


def _is_the_label(text: str) -> bool:
    return _LABEL.fullmatch(text.rstrip("*_:： ")) is not None


def drafts_in(blocks: list[Block]) -> list[Draft]:
    """The first of those forms that the blocks have, below the label if there is one."""
    labelled = _under_label(blocks)
    blocks = labelled or blocks
    items = _items(blocks)
    paragraphs = [block for block in blocks if block.kind == "paragraph" and not block.item]
    is_numbered = any(each.number is not None and not each.blocks[0].quoted for each in items)
    # Beside a numbered list, a quotation that opens with a number comments on that criterion.
    own = [
        each for each in paragraphs if not (is_numbered and each.quoted and "SHALL" not in each.text.value)
    ]
    with_ids = [*with_lists_below(lines_with_ids(own), blocks), *rows_with_ids(blocks)]
    with_ids = _with_own_lists(with_ids, blocks)
    details = {block.line for each in with_ids for block in each.blocks[1:]}
    numbered = [
        each
        for each in items
        if (each.number is not None or each.explicit_id) and each.blocks[0].line not in details
    ]
    if len(numbered) == 1 < len(items) // 2 and not (with_ids or numbered[0].number or numbered[0].obliges):
        numbered = []  # among plain bullets, one happens to open with some id
        items = [each._replace(explicit_id="") for each in items]
    run_together = list(_run_together(paragraphs, numbered))
    if numbered or with_ids or run_together:
        parts = (part for each in numbered for part in _with_insertions(each))
        return sorted([*parts, *with_ids, *run_together], key=_place)
    sentences = with_lists_below(_paragraphs(blocks, are_separate=bool(labelled)), blocks)
    # Bullets below a sentence with SHALL are its details.
    are_details = not any(each.obliges for each in items) and any(each.obliges for each in sentences)
    if items and not are_details and len(sentences) > 1 and all(each.obliges for each in sentences):
        introduces = any(_introduces(block.text) for each in sentences for block in each.blocks)
        return sentences if introduces else sorted([*_joined_steps(items), *sentences], key=_place)
    table = next((each for each in blocks if each.rows), None)
    if labelled and table and not items and (rows := _numbered_rows(table)):
        return rows
    whole = [Draft(table.text, first_line(table.text), [table])] if table else []
    return (not are_details and _joined_steps(items)) or sentences or whole


def _numbered_rows(table: Block) -> list[Draft]:
    rows = table.rows[1:]
    if not all(len(row.cells) > 1 and re.fullmatch("[0-9]{1,3}", row.cells[0].value) for row in rows):
        return []
    return [
        Draft(Text.join(rest), number.span(), [], int(number.value), once_read_as=table.text.value)
        for number, *rest in (row.cells for row in rows)
    ]


def _run_together(paragraphs: list[Block], numbered: list[Draft]) -> Iterator[Draft]:
    """A list that goes on at 4 cannot interrupt a paragraph, and a formatter then joins its lines."""
    numbers = {each.number for each in numbered} or {0 for each in paragraphs if opens_with_label(each)}
    for text in (each.text for each in paragraphs if _OBLIGES.search(each.text.value)):
        marks = []
        for mark in re.finditer(r"(?<!\S)([0-9]{1,3})\.\s++(?=[A-Z*])", text.value):
            if int(mark[1]) - 1 in numbers and int(mark[1]) not in numbers:
                numbers.add(int(mark[1]))
                marks.append(mark)
        ends = [*(each.start() for each in marks[1:]), len(text.value)]
        for mark, end in zip(marks, ends, strict=False):
            yield Draft(text.slice(mark.end(), end).strip(), text.span(*mark.span(1)), [], int(mark[1]))


def lines_with_ids(blocks: list[Block]) -> list[Draft]:
    """Lines that open with their id. A wrapped line that opens with "2.5 seconds" does not."""
    drafts = []
    for block in blocks:
        box = checkbox(block.text) if block.opens_item else None
        lines = (box[1] if box else block.text).lines()
        for part in cut_at(lines, [at for at, line in enumerate(lines) if _criterion_lead(line)]):
            drafts.append(_with_explicit_id(Draft(Text.join(part), part[0].span(), [block])))
    return drafts


def with_lists_below(drafts: list[Draft], blocks: list[Block]) -> list[Draft]:
    """A sentence with SHALL that ends in a colon goes on in the list below it, unless that holds criteria."""
    if not any(_introduces(each.text) for each in drafts):
        return drafts
    places = {block.line: index for index, block in enumerate(blocks)}

    def whole(draft: Draft) -> Draft:
        last = draft.blocks[-1]
        if not (draft.obliges and _introduces(draft.text)) or draft.text.span().end_line != last.end_line:
            return draft
        below = list_below(blocks, places[last.line], _is_a_detail)
        return draft._replace(
            text=Text.join([draft.text, *prose_of(below)]),
            blocks=draft.blocks + below,
            once_read_as=draft.once_read_as or draft.text.value,
        )

    return list(map(whole, drafts))


def _with_own_lists(drafts: list[Draft], blocks: list[Block]) -> list[Draft]:
    """Lines such as `**4.1 Lending**` are the criteria, if each list below them counts from 1 again."""
    titles = [each for each in drafts if each.blocks and is_all_bold(each.blocks[0].text.value)]
    if len(titles) < 2 or sum(each.opens_item and each.item.number == 1 for each in blocks if each.item) < 2:
        return drafts
    places = {block.line: index for index, block in enumerate(blocks)}

    def whole(draft: Draft) -> Draft:
        below = up_to(blocks[places[draft.blocks[0].line] + 1 :], _opens_a_part)
        text = Text.join([draft.text, *prose_of(below)])
        return draft._replace(text=text, blocks=[draft.blocks[0], *below], once_read_as=draft.text.value)

    return [whole(each) if each in titles and not family_of(each.explicit_id) else each for each in drafts]


def _opens_a_part(block: Block) -> bool:
    return bool(block.level or (not block.item and _criterion_lead(block.text)))


def _introduces(text: Text) -> bool:
    return text.value.rstrip("*_").endswith((":", "："))


def _is_a_detail(block: Block) -> bool:
    is_a_criterion = _OBLIGES.search(block.text.value) or _criterion_lead(block.text, is_item=True)
    return depth_of(block) > 0 or not is_a_criterion


def rows_with_ids(blocks: list[Block]) -> list[Draft]:
    drafts = []
    for each in openings([block for block in blocks if block.rows]):
        if each.row and not each.word and not each.lead.rest.value:
            text = max(each.row.cells, key=lambda cell: len(cell.value))
            name = each.lead.id
            if name.isdigit() and _OBLIGES.search(text.value):
                drafts.append(Draft(text, each.lead.span, [], int(name)))
            elif (name[: len(each.family)].isupper() and not _PRIORITY.fullmatch(name)) or (
                _is_a_criterions(name) and _OBLIGES.search(text.value)
            ):
                drafts.append(Draft(text, each.lead.span, [], explicit_id=name))
    return drafts


def joined(drafts: list[Draft]) -> Draft:
    blocks = [block for each in drafts for block in each.blocks]
    first = drafts[0]
    return Draft(Text.join(each.text for each in drafts), first.marker, blocks, once_read_as=first.text.value)


def _place(draft: Draft) -> Span:
    return draft.marker


def _is_a_criterions(name: str) -> bool:
    return _DOTTED_OR_LETTERED.fullmatch(name) is not None


def _criterion_lead(text: Text, is_item: bool = False) -> Lead | None:
    lead = lead_of(text)
    if lead is None or lead.match["last"] or lead.is_struck or lead.rest.value.startswith("%"):
        return None
    if lead.match["word"] and not (_ID_WORD.fullmatch(lead.match["word"]) and is_marked(lead)):
        return None
    if family := family_of(lead.id):
        is_id = lead.id.startswith(family) and (
            len(family) > 1 or family == "R" or re.search("[-.]", lead.id)
        )
        return lead if is_id and (is_marked(lead) or "." in lead.id or _OBLIGES.search(text.value)) else None
    is_number = _is_a_criterions(lead.id) and ("." in lead.id or lead.match["mark"])
    is_set_off = is_item or lead.is_bold or ("." in lead.id and lead.match["mark"] == ".")
    return (
        lead if is_number and lead.rest.value and (is_set_off or not lead.rest.value[0].islower()) else None
    )


def _with_insertions(draft: Draft) -> list[Draft]:
    """Markdown takes `2a.` or `2.1.` for more of the item above."""
    if draft.number is None or "\n" not in draft.text.value:
        return [draft]
    lines = draft.text.lines()
    margin = draft.marker.column
    starts = [
        at for at, line in enumerate(lines) if at and line.span().column <= margin and _criterion_lead(line)
    ]
    first, *others = map(Text.join, cut_at(lines, [0, *starts]))
    if not others:
        return [draft]
    return [
        draft._replace(text=first, blocks=[], once_read_as=draft.text.value),
        *(_with_explicit_id(Draft(each, each.span(), [], once_read_as=draft.text.value)) for each in others),
    ]


def _under_label(blocks: list[Block]) -> list[Block] | None:
    index = next((at for at, block in enumerate(blocks) if is_label(block)), None)
    if index is None:
        return _under_other_label(blocks)
    level = blocks[index].level or 7
    # A second label, or a deeper heading, only divides the list. So does one with more criteria below it.
    below = blocks[index + 1 :]
    first = up_to(below, lambda block: 0 < block.level <= level and not is_label(block))
    if level == 7 and first and first[0].item:
        first = _up_to_a_peer(first)
    rest = below[len(first) :]
    return (
        below
        if any(each.item and each.item.number and "SHALL" in each.text.value for each in rest)
        else first
    )


def _up_to_a_peer(blocks: list[Block]) -> list[Block]:
    """Below the bold label of the criteria, another such as "Test cases:" ends them, unless more follow."""
    own = up_to(
        blocks,
        lambda block: not block.item and _BOLD_LABEL.fullmatch(block.text.value) and not is_label(block),
    )
    rest = blocks[len(own) :]
    goes_on = any(_OBLIGES.search(each.text.value) or _criterion_lead(each.text) for each in rest)
    is_counted_on = next((each.item.number for each in rest if each.item), None) not in (None, 1)
    return blocks if goes_on or is_counted_on else own


def _under_other_label(blocks: list[Block]) -> list[Block] | None:
    """In any language, the heading above the first numbered sentence with SHALL."""
    first = next(
        (
            at
            for at, each in enumerate(blocks)
            if each.item and each.item.number and "SHALL" in each.text.value
        ),
        0,
    )
    label = next((at for at in range(first - 1, -1, -1) if blocks[at].level), None)
    return None if label is None else blocks[label + 1 :]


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
        if each.kind in ("paragraph", "indented") and not (each.item or _STORY.match(each.text.value))
    ]
    drafts = [Draft(each.text, first_line(each.text), [each]) for each in body]
    sentences = [each for each in _joined_steps(drafts) if each.obliges]
    if len(sentences) > 1:
        whole = Text.join(prose_of(body)).value
        return [each._replace(once_read_as=whole) for each in sentences]
    if are_separate or not drafts:
        return _joined_steps(drafts)
    return [drafts[0]._replace(text=Text.join(prose_of(body)), blocks=body)]


def _with_explicit_id(draft: Draft) -> Draft:
    lead = _criterion_lead(draft.text, is_item=draft.number is None)
    if lead is None:
        return draft
    if draft.number is not None:  # its sentence stays as written, since a baseline knows it by that
        return draft._replace(explicit_id=lead.id)
    return draft._replace(text=lead.rest, marker=lead.span, explicit_id=lead.id)


def _joined_steps(items: list[Draft]) -> list[Draft]:
    """When, Then and And bullets make one sentence."""
    sentences: list[Draft] = []
    previous = ""
    for item in items:
        step = _STEP.match(item.text.value)
        word = step[1].lower() if step else ""
        is_the_response = previous and not word and item.obliges and not sentences[-1].obliges
        if is_the_response or (
            previous and (word in ("then", "and", "or", "but") or (word, previous) == ("when", "given"))
        ):
            sentences[-1] = sentences[-1]._replace(
                text=Text.join([sentences[-1].text, item.text]), blocks=sentences[-1].blocks + item.blocks
            )
        else:
            sentences.append(item)
        previous = previous if word in ("and", "or", "but") else word
    return sentences
