"""The tasks of one file, each with the blocks that belong to it."""

import re
from collections import Counter, defaultdict
from itertools import takewhile

from specplumb.readers.checklists import Box, box_of, heading_has_a_box, with_bare_boxes_as_items
from specplumb.readers.ids import family_of
from specplumb.readers.labels import has_links, labelled_values
from specplumb.readers.openings import Form, Opening
from specplumb.readers.sections import depth_of, enclosing_items, first_line, item_blocks
from specplumb.readers.tasks.draft import TaskDraft
from specplumb.readers.tasks.links import Tracer
from specplumb.readers.tasks.selection import Selection
from specplumb.readers.translations import TASK
from specplumb.syntax.blocks import Block
from specplumb.syntax.markdown import Document

_FEW = 3
_MORE_WORK = re.compile(
    rf"(?xi) {TASK} | phase | fase | step | todo | future | remaining | next | 阶段 | フェーズ | 단계"
)
_CHECKLIST = re.compile(
    r"(?i)crit[eé]ri|quality|gates?\b|checklist|definition of done|success|metrics|notes?\b|legend"
    "|验收|驗收|标准|標準|备注|備註|说明|凡例|基準|条件|기준|체크"
)
_WHEN_DONE = re.compile(r"(?i)checklist|(?:success|acceptance|completion) (?:criteria|metrics)|of done")
_STATE = re.compile(r"[\W_]*+(?:\w{1,12}+[\W_]*+){1,2}")
"""So few words above the first task only say what a mark means."""
_PHRASE = re.compile(r"[^\W\d]{3} [^\W\d]+ [^\W\d]")
_CHECKPOINT = re.compile(r"[*_]*+Checkpoint\b")
_TAGGED = re.compile(r"[*`]*+\[(?:P|US[0-9]+)\]")


def _is_a_task_within(opening: Opening, holder: TaskDraft) -> bool:
    """And no step that opens with a number, or with a name as in "SHA3-256 hashes match"."""
    lead = opening.lead
    is_a_name = opening.family not in ("", "T", family_of(holder.id)) and not opening.is_marked
    return not (lead.id == holder.id or lead.id.isdigit() or (is_a_name and lead.rest.value[:1].islower()))


class Outline:
    def __init__(self, document: Document, tracer: Tracer, every_box: bool) -> None:
        """The tracer tells the ids of requirements, and a line that cites some.

        With `every_box`, each box that is no step is a task. Otherwise that holds only if none has an id.
        """
        self.drafts: list[TaskDraft] = []
        document = document._replace(blocks=list(with_bare_boxes_as_items(document.blocks)))
        self._document = document
        self._traces = tracer.is_trace
        self._selection = Selection(document, tracer, every_box)
        self._every_box = self._selection.every_box
        self._at: dict[int, list[Opening]] = defaultdict(list)
        for each in self._selection.openings:
            self._at[each.at].append(each)
        self._written = {each.lead.id for group in self._at.values() for each in group}
        self._by_item: dict[int, TaskDraft] = {}
        self._headings: tuple[Block, ...] = ()
        self._open: list[TaskDraft] = []
        """The tasks whose section has not ended, outermost first."""
        self._last_item: TaskDraft | None = None
        """Since the last heading."""
        self._preambles: list[list[Block]] = [[]]
        """Of the file, and of each of those headings."""
        self._beside: list[tuple[TaskDraft, TaskDraft, Block]] = []
        """A task, its sub-task, and an item of the first that follows the second at the same depth."""
        self._has_boxes = any(box_of(each) or heading_has_a_box(each) for each in document.blocks)
        for index, block in enumerate(document.blocks):
            self._read(index, block)
        self._share_traces()
        self._drop_checklists()

    def _note_beside(self, block: Block, owner: TaskDraft) -> None:
        last = self._last_item
        if last and last is not owner and block.item and depth_of(last.blocks[0]) == depth_of(block):
            self._beside.append((owner, last, block))

    def _share_traces(self) -> None:
        """Lines of traces that stand between sub-tasks, and level with them, are each the one above's."""
        found = [each for each in self._beside if self._traces(each[2].text)]
        parents = Counter(id(parent) for parent, _, _ in found)
        if max(parents.values(), default=0) > 1 and len({id(task) for _, task, _ in found}) > len(parents):
            for _, task, block in found:
                task.blocks.append(block)

    def _drop_checklists(self) -> None:
        """Beside numbered tasks, a section of plain boxes that cite nothing is a checklist."""
        numbered = [each for each in self.drafts if not each.id.startswith("#")]
        if len(numbered) < _FEW and len(numbered) * 2 <= len(self.drafts):
            self._drop_closing_checklist()
            return
        sections = {id(each.preamble) for each in numbered}
        first, last = numbered[0].span, numbered[-1].span
        # A few boxes above the tasks are prerequisites. More of them than tasks are the plan itself.
        is_led_in = sum(each.span < first for each in self.drafts) <= max(len(numbered), 4 * _FEW)
        outside = (each for each in self.drafts if each.span > last or (is_led_in and each.span < first))
        sizes = Counter(id(each.preamble) for each in outside)

        def is_checklist(draft: TaskDraft) -> bool:
            titles = " ".join(each.text.value for each in draft.headings if each.level > 1)
            is_an_appendix = sizes[id(draft.preamble)] >= _FEW and not _MORE_WORK.search(titles)
            is_plain = id(draft.preamble) not in sections and not any(
                has_links(each.text) for each in draft.blocks
            )
            is_a_legend = draft.span < first and _STATE.fullmatch(draft.title.value) is not None
            is_aside = is_an_appendix or is_a_legend or _CHECKLIST.search(titles) is not None
            return draft.form == "box" and is_plain and is_aside

        self.drafts = [each for each in self.drafts if not is_checklist(each)]

    def _drop_closing_checklist(self) -> None:
        """Where no task has a number, only its place and its title tell it from them."""
        closing = takewhile(
            lambda draft: (
                draft.id.startswith("#")
                and any(each.level > 1 and _WHEN_DONE.search(each.text.value) for each in draft.headings)
            ),
            reversed(self.drafts),
        )
        kept = len(self.drafts) - len(list(closing))
        if kept * 2 > len(self.drafts):
            del self.drafts[kept:]

    def _read(self, index: int, block: Block) -> None:
        found, box = self._at.get(index, []), box_of(block)
        if block.level and not block.item:
            self._headings = tuple(each for each in self._headings if each.level < block.level)
            self._open = [each for each in self._open if 0 < each.blocks[0].level < block.level]
            self._last_item = None
            self._preambles[len(self._headings) + 1 :] = [[]]
        elif not block.item and _CHECKPOINT.match(block.text.value):  # in a file without headings
            self._open = [each for each in self._open if each.form != "line"]
            self._last_item = None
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
                self._note_beside(block, owner)
            elif block.kind == "paragraph" and not block.item:
                self._preambles[-1].append(block)
        if block.level and not block.item:
            self._headings += (block,)

    def _is_unnumbered_task(self, index: int, block: Block) -> bool:
        if self._every_box and heading_has_a_box(block):
            self._selection.with_steps.add(block.line)
            return True
        if not self._every_box or self._open:
            return False
        if block.level:
            is_summary = (self._has_boxes or self._at) and not any(map(box_of, self._document.section(index)))
            return (
                block.level > 1 and not is_summary and self._selection.has_own_links(index, only_traces=True)
            )
        if not (block.opens_item and block.item and block.item.number and not block.item.depth):
            return False
        last = self.drafts[-1].blocks[0].item if self.drafts else None
        if last and last.number == block.item.number - 1:
            return True  # it goes on with a numbered list of tasks, even under another heading
        if self._has_boxes and self._at and "(" in block.text.value.partition("\n")[0]:
            return False  # a summary, such as "1. Export (Requirements 1.1-1.5)"
        if self._has_boxes or self._at:
            return any(self._traces(each.text) for each in item_blocks(self._document.blocks, index))
        return True

    def _read_box(self, index: int, box: Box, opening: Opening | None) -> None:
        if not box.optional:
            for section in self._open:
                section.steps.append(box.done)
        holder = self._holder(box.block) or (self._open[-1] if self._open else None)
        # Below a heading that does not call itself a task, a box is as much a task as elsewhere.
        is_loose = holder is None or (
            holder.form == "heading" and holder.span.line not in self._selection.with_steps
        )
        if opening and (is_loose or (holder and _is_a_task_within(opening, holder))):
            self._add(self._with_id(opening, box.block))
        elif is_loose and (self._every_box or _TAGGED.match(box.text.value)):
            self._add(self._without_id(box.block, box))

    def _with_id(self, opening: Opening, block: Block) -> TaskDraft:
        lead, row = opening.lead, opening.row
        title = lead.rest
        if row and not title.value:
            phrases = (cell for cell in row.cells if _PHRASE.search(cell.value))
            title = next(phrases, None) or max(row.cells, key=lambda cell: len(cell.value))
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
        draft.preamble = self._preambles[-1]
        if len(self._headings) == len(self._preambles) - 1 > 1 and self._headings[-2].level > 1:
            draft.outer_preamble = self._preambles[-2]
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
        if not block.item and block.text.value.startswith("**Checkpoint"):
            return None  # it closes the phase, and not its last task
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
