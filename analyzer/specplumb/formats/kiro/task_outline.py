"""Which boxes and headings of a task list are tasks, and which blocks belong to each."""

from dataclasses import dataclass, field

from specplumb.formats.kiro.labels import labelled_values
from specplumb.model.text import Span, Text
from specplumb.readers.checklists import Box, box_of
from specplumb.readers.ids import BOX, LeadReader
from specplumb.readers.sections import enclosing_items, first_line
from specplumb.syntax.blocks import Block
from specplumb.syntax.markdown import Document

_NUMBER = r"[0-9]{1,4} (?:\.[0-9]{1,4}){0,5} [a-z]?"
_lead_of_box = LeadReader(
    rf"(?:T|TASK)-?[0-9]{{1,4}} | {_NUMBER}",
    opening=r"[^\w~(\[]*+",
    label="(?:(?i:task)[ ]+)?",
    closing=r"""
        (?P<dot>[.:)])? (?:\*\*|__|`)? (?P<star>\\?\*)? :?          # a star makes it optional
        (?: \s++ | $ | (?=[^\x00-\u2fff]) )                         # Japanese leaves no space
    """,
)
_lead_of_heading = LeadReader(
    _NUMBER,
    before=rf"(?: {BOX} | [^\w\s][ ] )?",
    opening="[*_]*+",
    label="(?i:task|タスク) [ ]*",
    closing=r"(?![\w-]) [*_\s.:：–—-]*+",
)


@dataclass
class TaskDraft:
    id: str
    span: Span
    title: Text
    blocks: list[Block]
    box: Box | None = None
    """None for a heading."""
    optional: bool = False
    steps: list[bool] = field(default_factory=list)
    """Whether each box below it is ticked."""

    @property
    def done(self) -> bool:
        if self.box:
            return self.box.done
        if self.steps:
            return all(self.steps)
        return any(mark in self.blocks[0].text.value for mark in ("✅", "[x]", "[X]"))


class Outline:
    def __init__(self, document: Document) -> None:
        self.drafts: list[TaskDraft] = []
        self._by_item: dict[int, TaskDraft] = {}
        self._box_ids: set[str] = set()
        self._headings: list[TaskDraft] = []
        """The heading tasks that are open, outermost first."""
        self._last_box: TaskDraft | None = None
        """Since the last heading."""
        for block in document.blocks:
            box = box_of(block)
            is_task = self._read_box(box) if box else block.level and self._read_heading(block)
            if not is_task and (owner := self._owner(block)):
                owner.blocks.append(block)

    def _read_heading(self, heading: Block) -> bool:
        self._headings = [each for each in self._headings if each.blocks[0].level < heading.level]
        self._last_box = None
        if lead := _lead_of_heading(heading.text):
            self.drafts.append(TaskDraft(lead.id, lead.span, lead.rest, [heading]))
            self._headings.append(self.drafts[-1])
        return lead is not None

    def _read_box(self, box: Box) -> bool:
        if not box.optional:
            for heading in self._headings:
                heading.steps.append(box.done)
        draft = self._from_box(box, self._holder(box.block) or self._heading())
        if draft:
            self._last_box = self._by_item[id(box.block.item)] = draft
            self.drafts.append(draft)
            self._box_ids.add(draft.id)
        return draft is not None

    def _from_box(self, box: Box, holder: TaskDraft | None) -> TaskDraft | None:
        """None if the box is a step of the task that holds it."""
        lead = _lead_of_box(box.text)
        if lead and lead.id.isdigit() and not lead.match["dot"] and lead.rest.value[:1].islower():
            lead = None  # "4 pages load"
        if lead and (holder is None or ("." in lead.id and lead.id != holder.id)):
            return TaskDraft(
                lead.id, lead.span, lead.rest, [box.block], box, box.optional or bool(lead.match["star"])
            )
        if holder:
            return None
        number = box.block.item and box.block.item.number
        name = str(number) if number and str(number) not in self._box_ids else f"#{len(self.drafts) + 1}"
        return TaskDraft(name, first_line(box.text), box.text, [box.block], box, box.optional)

    def _owner(self, block: Block) -> TaskDraft | None:
        if holder := self._holder(block):
            return holder
        # A sub-item that lost its indentation, or a line of references, belongs to the task above.
        if self._last_box and (block.item or (not self._headings and any(labelled_values(block.text)))):
            return self._last_box
        return self._heading()

    def _holder(self, block: Block) -> TaskDraft | None:
        return next(filter(None, (self._by_item.get(id(item)) for item in enclosing_items(block))), None)

    def _heading(self) -> TaskDraft | None:
        return self._headings[-1] if self._headings else None
