"""Which boxes, headings, items and rows of a task list are tasks, and which blocks belong to each."""

import re
from collections import defaultdict

from specplumb.readers.checklists import Box, box_of, with_bare_boxes_as_items
from specplumb.readers.ids import loose_form
from specplumb.readers.labels import has_links, labelled_values
from specplumb.readers.openings import Form, Opening, openings
from specplumb.readers.sections import enclosing_items, first_line, item_blocks
from specplumb.readers.tasks.draft import TaskDraft
from specplumb.readers.tasks.links import Tracer
from specplumb.readers.translations import TASK
from specplumb.syntax.blocks import Block
from specplumb.syntax.markdown import Document

_TASK_WORD = re.compile(rf"(?x){TASK}")
_TASK_FAMILIES = ("T", "TASK")
_NUMBER = re.compile(r"[0-9]{1,4}[A-Za-z]?(?:\.[0-9A-Za-z]{1,4}|-[0-9]{1,2}){0,5}")
_TAGGED = re.compile(r"[*`]*+\[(?:P|US[0-9]+)\]")


class Outline:
    def __init__(self, document: Document, tracer: Tracer, every_box: bool) -> None:
        """The tracer tells the ids of requirements, and a line that cites some.

        With `every_box`, each box that is no step is a task. Otherwise that holds only if none has an id.
        """
        self.drafts: list[TaskDraft] = []
        document = document._replace(blocks=list(with_bare_boxes_as_items(document.blocks)))
        self._document = document
        self._traces = tracer.is_trace
        is_a_requirement = tracer.vocabulary.has_the_shape_of
        found = [
            each
            for each in openings(document.blocks)
            if each.family in ("", "T") or not is_a_requirement(each.lead.id)
        ]
        self._families = _task_families(found)
        named = [each for each in found if self._is_named(each)]
        self._every_box = every_box or not any(
            each.form in ("box", "heading") or each.family for each in named
        )
        self._at: dict[int, list[Opening]] = defaultdict(list)
        for each in self._defining(found, named):
            self._at[each.at].append(each)
        self._written = {each.lead.id for group in self._at.values() for each in group}
        self._by_item: dict[int, TaskDraft] = {}
        self._headings: tuple[Block, ...] = ()
        self._open: list[TaskDraft] = []
        """The tasks whose section has not ended, outermost first."""
        self._last_item: TaskDraft | None = None
        """Since the last heading."""
        self._preamble: list[Block] = []
        self._has_boxes = any(map(box_of, document.blocks))
        for index, block in enumerate(document.blocks):
            self._read(index, block)

    def _is_named(self, opening: Opening) -> bool:
        """Its id, or the word before it, says that it is a task."""
        if opening.word:
            is_late = (
                opening.form != "heading" and not opening.is_marked and opening.lead.rest.value[:1].islower()
            )
            return _TASK_WORD.fullmatch(opening.word) is not None and not is_late
        return opening.family in self._families

    def _defining(self, found: list[Opening], named: list[Opening]) -> list[Opening]:
        """Boxes and headings define. Items, lines and rows do so where they do not just list those again."""
        strong = [each for each in named if each.form in ("box", "heading")]
        if self._every_box or not self._families:
            strong += [each for each in found if each.form == "box" and not each.word and _is_number(each)]
        defined = {loose_form(each.lead.id) for each in strong}
        weak = [each for each in named if each.form not in ("box", "heading") and _has_a_title(each)]
        # Where the rows are the plan, a heading with one of their ids is a note on it.
        rows = {loose_form(each.lead.id) for each in weak if each.row}
        are_rows_the_plan = len(rows - defined) > len(defined) > 0
        for group in _by_list(weak, self._document.blocks):
            new = [each for each in group if loose_form(each.lead.id) not in defined]
            if are_rows_the_plan and group[0].row and new:
                strong += group
                defined.update(loose_form(each.lead.id) for each in new)
            elif len(new) * 2 > len(group) and not (
                defined and sum(map(_is_about_order, new)) * 2 >= len(new)
            ):
                strong += new
                defined.update(loose_form(each.lead.id) for each in new)
        return strong + self._numbered_headings(found, strong)

    def _numbered_headings(self, found: list[Opening], tasks: list[Opening]) -> list[Opening]:
        """`### 1. Title` or `### Step 1:` is a task if it has links, or if nothing else in the file is."""
        taken, ids = {each.at for each in tasks}, {each.lead.id for each in tasks}
        headings = [each for each in found if each.form == "heading" and each.at not in taken]
        if not tasks and not any(map(box_of, self._document.blocks)):
            level = max((self._document.blocks[each.at].level for each in headings), default=0)
            return [each for each in headings if self._document.blocks[each.at].level == level]
        if not self._every_box:
            return []
        return [each for each in headings if each.lead.id not in ids and self._has_own_links(each.at)]

    def _has_own_links(self, index: int, only_traces: bool = False) -> bool:
        """Between a heading and its first box."""
        for block in self._document.blocks[index + 1 : index + 40]:
            if block.level or box_of(block):
                break
            if block.kind == "paragraph" and (
                self._traces(block.text) or (not only_traces and has_links(block.text))
            ):
                return True
        return False

    def _read(self, index: int, block: Block) -> None:
        found, box = self._at.get(index, []), box_of(block)
        if block.level and not block.item:
            self._headings = tuple(each for each in self._headings if each.level < block.level)
            self._open = [each for each in self._open if 0 < each.blocks[0].level < block.level]
            self._last_item = None
            self._preamble = []
        count = len(self.drafts)
        if box:
            self._read_box(index, box, found[0] if found else None)
        elif found:
            for opening in found:
                self._add(self._with_id(opening, block))
        elif self._is_unnumbered_task(index, block):
            self._add(self._without_id(block, None))
        if len(self.drafts) == count:
            if owner := self._owner(block):
                owner.blocks.append(block)
            elif block.kind == "paragraph" and not block.item:
                self._preamble.append(block)
        if block.level and not block.item:
            self._headings += (block,)

    def _is_unnumbered_task(self, index: int, block: Block) -> bool:
        if not self._every_box or self._open:
            return False
        if block.level:
            is_summary = (self._has_boxes or self._at) and not any(map(box_of, self._document.section(index)))
            return block.level > 1 and not is_summary and self._has_own_links(index, only_traces=True)
        if not (block.opens_item and block.item and block.item.number and not block.item.depth):
            return False
        last = self._last_item and self._last_item.blocks[0].item
        if last and last.number == block.item.number - 1:
            return True  # it goes on with a numbered list of tasks
        if self._has_boxes or self._at:
            return any(self._traces(each.text) for each in item_blocks(self._document.blocks, index))
        return True

    def _read_box(self, index: int, box: Box, opening: Opening | None) -> None:
        if not box.optional:
            for section in self._open:
                section.steps.append(box.done)
        holder = self._holder(box.block) or (self._open[-1] if self._open else None)
        # Below a heading that does not call itself a task, a box is as much a task as elsewhere.
        is_loose = holder is None or (holder.form == "heading" and not self._holds_steps(holder))
        if opening and (
            is_loose or (holder and opening.lead.id != holder.id and not opening.lead.id.isdigit())
        ):
            self._add(self._with_id(opening, box.block))
        elif is_loose and (self._every_box or _TAGGED.match(box.text.value)):
            self._add(self._without_id(box.block, box))

    def _holds_steps(self, heading: TaskDraft) -> bool:
        return heading.lead is not None and self._is_named(Opening(heading.lead, "heading", 0))

    def _with_id(self, opening: Opening, block: Block) -> TaskDraft:
        lead, row = opening.lead, opening.row
        title = lead.rest
        if row and not title.value:
            title = max(row.cells, key=lambda cell: len(cell.value))
        return TaskDraft(
            lead.id,
            lead.span,
            title,
            opening.form,
            self._document,
            [block],
            self._headings,
            lead,
            opening.box,
            row,
        )

    def _without_id(self, block: Block, box: Box | None) -> TaskDraft:
        number = str(block.item.number or "") if block.item else ""
        name = number if number and number not in self._written else f"#{len(self.drafts) + 1}"
        self._written.add(name)
        text = box.text if box else block.text
        form: Form = "box" if box else "heading" if block.level else "item"
        return TaskDraft(name, first_line(text), text, form, self._document, [block], self._headings, box=box)

    def _add(self, draft: TaskDraft) -> None:
        self.drafts.append(draft)
        draft.preamble = self._preamble
        block = draft.blocks[0]
        if block.item and not draft.row:
            self._last_item = self._by_item[id(block.item)] = draft
        elif draft.form == "line":
            self._open = [*(each for each in self._open if each.form != "line"), draft]
        elif draft.form == "heading":
            self._open.append(draft)

    def _owner(self, block: Block) -> TaskDraft | None:
        if holder := self._holder(block):
            return holder
        last, section = self._last_item, self._open[-1] if self._open else None
        if last and self._every_box and block.item:
            return last  # a sub-item that lost its indentation
        if last and not section and block.kind == "paragraph":
            # So does a line of references, though below several tasks it may speak of them all.
            is_alone = len(self.drafts) < 2 or self.drafts[-2].headings != last.headings
            if (self._every_box or is_alone) and any(labelled_values(block.text)):
                return last
        return section

    def _holder(self, block: Block) -> TaskDraft | None:
        return next(filter(None, (self._by_item.get(id(item)) for item in enclosing_items(block))), None)


def _task_families(found: list[Opening]) -> set[str]:
    """T001 and TASK-1 are tasks. So is any other series of several, in outermost boxes or in headings."""
    ids: dict[str, set[str]] = defaultdict(set)
    families: set[str] = set()
    in_boxes: set[str] = set()
    for each in found:
        if each.family in _TASK_FAMILIES and not each.word:
            families.add(each.family)
        elif each.family and not each.word and each.form in ("box", "heading"):
            item = each.box.block.item if each.box else None
            if not (item and item.depth) and each.lead.id[: len(each.family)].isupper():
                ids[each.family].add(each.lead.id)
                in_boxes |= {each.family} if each.box else set()
    is_only_series = not families and not any(each.form == "box" and not each.family for each in found)
    if families:  # beside T1, the heading F1 is a phase
        ids = {family: names for family, names in ids.items() if family in in_boxes}
    return families | {family for family in ids if len(ids[family]) > (1 if is_only_series else 2)}


def _is_number(opening: Opening) -> bool:
    """Not that of "4 pages load", "2FA" or a date."""
    lead = opening.lead
    is_count = lead.id.isdigit() and not opening.is_marked and lead.rest.value[:1].islower()
    is_plain = "." in lead.id or lead.id.isdigit() or opening.is_marked or lead.id[-1].islower()
    return _NUMBER.fullmatch(lead.id) is not None and not is_count and is_plain and lead.id.count("-") < 2


def _has_a_title(opening: Opening) -> bool:
    is_a_range = opening.lead.match["last"] or re.search(
        rf"[0-9]-{opening.family or '#'}-?[0-9]|[0-9]{{3}}-[0-9]{{3}}", opening.lead.id
    )
    if is_a_range or (opening.form == "line" and not opening.is_marked):
        return False
    return opening.form == "row" or re.match(r"[\w\[`*~(✅✔⏳🔄⬜❌]", opening.lead.rest.value) is not None


def _is_about_order(opening: Opening) -> bool:
    """As in "T099 depends on T001" or "T005 blocks T006"."""
    words = opening.lead.rest.value
    names_another = re.match(rf"[^(]{{0,30}}{opening.family}-?[0-9]", words) is not None
    return opening.form != "row" and (names_another or (words[:1].islower() and not opening.is_marked))


def _by_list(found: list[Opening], blocks: list[Block]) -> list[list[Opening]]:
    """Those of one form, with no heading between them."""
    groups: list[list[Opening]] = []
    for each in found:
        last = groups[-1][-1] if groups else None
        if last and last.form == each.form and not any(block.level for block in blocks[last.at : each.at]):
            groups[-1].append(each)
        else:
            groups.append([each])
    return groups
