"""A task before its links are read."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from specplumb.model.elements import Status
from specplumb.model.text import Span, Text
from specplumb.readers.checklists import Box
from specplumb.readers.ids import Lead
from specplumb.readers.openings import SET_ASIDE, Form
from specplumb.readers.status import is_put_off, status_field, status_named
from specplumb.settings import WordLists
from specplumb.syntax.blocks import Block, Row
from specplumb.syntax.markdown import Document

_TICK = re.compile(r"✅|✔|\[[xX]\]")
_DONE = re.compile(r"(?i)✅|\b(?:done|completed?|committed|implemented|shipped)\b")
_CANCELLED = re.compile(
    r"(?i)(?:\[\w{1,6}\] ?)*+\**[(\[](?:cancell?ed|dropped|skipped|removed|obsolete)[)\]]"
)
_ENDS_AS_CANCELLED = re.compile(
    r"""(?x) [(\[] \W{0,4} (?: CANCELL?ED | DROPPED | SKIPPED
                   | (?i: cancell?ed | dropped | skipped ) (?=[ ]?[):,;—–\]-]) )
    [^()\[\]]*+ [)\]] \W*$"""
)


@dataclass(slots=True)
class TaskDraft:
    """A task whose lines are still being gathered."""

    id: str
    span: Span
    title: Text
    form: Form
    document: Document
    blocks: list[Block]
    headings: tuple[Block, ...]
    """Those that it stands under, outermost first."""
    lead: Lead | None = None
    """None if we made the id up."""
    box: Box | None = None
    row: Row | None = None
    steps: list[bool] = field(default_factory=list)
    """Whether each box below it is ticked."""
    echoes: "list[TaskDraft]" = field(default_factory=list)
    """The same task in another form, such as the heading that details a box."""
    preamble: list[Block] = field(default_factory=list)
    """The paragraphs of its section that belong to no task."""
    outer_preamble: list[Block] = field(default_factory=list)
    """Those of the section around its own."""
    run: str = ""
    """Added to its number, where the numbering has started again."""
    is_doubtful: bool = False
    """It repeats an id, and may be only a report on the first."""

    @property
    def optional(self) -> bool:
        is_starred = (self.box and self.box.optional) or (self.lead and _has_a_star(self.lead))
        return bool(is_starred or _ends_in_a_star(self.title.value)) or (
            self.title.value.endswith((")", "）", "]")) and is_put_off(self.title.value[-40:])
        )

    @property
    def tags(self) -> Text:
        """What stands before the title, with the tags that open it: `T001 [P] [US1]`."""
        text, start = (self.lead.text, self.lead.match.end()) if self.lead else (self.title, 0)
        tags = _TAGS.match(text.value, start)
        return text.slice(0, tags.end() if tags else start)

    def status(self, words: WordLists) -> Status:
        box = self.box or next((each.box for each in self.echoes if each.box), None)
        is_struck = self.lead is not None and self.lead.is_struck
        if (is_struck or self.title.value.startswith("~~")) and is_put_off(self.title.value):
            return "dropped"
        if box and box.done:
            return "done"
        is_set_aside = is_struck or (self.lead and re.match(SET_ASIDE, self.lead.text.value))
        if is_set_aside or _CANCELLED.match(self.title.value):
            return "dropped"
        if _ENDS_AS_CANCELLED.search(self.title.value.partition("\n")[0]):
            return "dropped"
        if box:  # a tilde means begun to some authors, and skipped to others
            return "unknown" if box.block.text.value.startswith("[~]") else "open"
        if self.steps and all(self.steps):
            return "done"
        stated = next(filter(None, (status_field(each.text.value) for each in self.blocks)), None)
        if _TICK.search((self.row or self.blocks[0]).text.value) or (stated and _TICK.search(stated[1])):
            return "done"
        is_all_but_done = len(self.steps) > 4 and self.steps.count(False) == 1
        is_open = bool(self.steps) and not (is_all_but_done or self._is_plan_done())
        return (stated and status_named(stated[1], words)) or ("open" if is_open else "unknown")

    def _is_plan_done(self) -> bool:
        """The file's own status says so, and then its author does not keep the boxes of steps up to date."""
        header = takewhile(lambda block: block.level < 3, self.document.blocks[:20])
        stated = (status_field(each.text.value) for each in header)
        return any(_DONE.search(each[1][:40]) for each in stated if each)


def _has_a_star(lead: Lead) -> bool:
    """As in "5.2. *" and "5.2*", where it closes no emphasis."""
    text, (start, end) = lead.text.value, lead.match.span("id")
    return bool(lead.match["star"]) or (text.startswith("* ", end) and "*" not in text[:start])


def _ends_in_a_star(title: str) -> bool:
    """One that closes no emphasis, and is no glob as in `tests/*`."""
    return title.endswith("*") and title.count("*") == 1 and bool(re.search(r"[\w)] ?\*$", title[-3:]))


_TAGS = re.compile(r"(?:[*`]*+\[[^\[\]]{1,80}\](?!\()[*`]*+\s*+)*+")
