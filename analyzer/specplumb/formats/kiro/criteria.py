"""Requirements and their acceptance criteria, whose ids are mostly their positions."""

import re
from itertools import pairwise

from specplumb.formats.kiro.criterion_lists import Draft, drafts_in, is_label, lines_with_ids
from specplumb.model.elements import Element, Reference, Requirement
from specplumb.model.files import NearMiss
from specplumb.readers.ids import Lead, LeadReader
from specplumb.readers.sections import extent_of, first_line, up_to
from specplumb.readers.sentences import parse_sentence
from specplumb.readers.translations import REQUIREMENT
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import bare, plain
from specplumb.syntax.markdown import Document

_lead_of = LeadReader(
    r"(?P<prefix>[A-Z]{1,5}-?)? [0-9]{1,6} (?:\.[0-9]{1,6})*+ [a-z]?",
    opening=r"[^\w~]*+",
    label=rf"(?P<word> (?i: {REQUIREMENT} | req\.?(?=[ ]) | user[ ]story ) [ ]*+ \#? )?",
    closing=r"(?![\w-]) [*_`\]\s.:：–—-]*+",
)
_BACKGROUND = re.compile(
    r"""
    introduction | glossary | overview | purpose | scope | out[ ]of[ ]scope | non-goals | assumptions
    | definitions | references | background | 用語 | 概要 | はじめに | 導入
    """,
    re.VERBOSE | re.IGNORECASE,
)
_UNNUMBERED = {
    "functional requirements": "FR",
    "non-functional requirements": "NFR",
    "acceptance criteria": "AC",
}


class Criteria:
    def __init__(self) -> None:
        self.requirements: list[Requirement] = []
        self.groups: list[Element] = []
        self.removals: list[Reference] = []
        self.near_misses: list[NearMiss] = []

    def read(self, document: Document) -> None:
        """Each step reads the blocks that those before it left."""
        taken = self._read_groups(document)
        taken |= self._read_general_lists(document, taken)
        self._read_loose(document, [index for index in range(len(document.blocks)) if index not in taken])

    def _read_groups(self, document: Document) -> set[int]:
        headings = (
            (index, _lead_of(block.text)) for index, block in enumerate(document.blocks) if block.level
        )
        leads = {index: lead for index, lead in headings if lead}
        has_named_headings = any(lead.match["word"] or lead.match["prefix"] for lead in leads.values())
        starts = {index: lead for index, lead in leads.items() if not is_label(document.blocks[index])}
        start_lines = {document.blocks[index].line for index in starts}
        taken: set[int] = set()
        for index, lead in starts.items():
            section = document.section(index)
            own = up_to(section, lambda block: block.line in start_lines)
            holds_others, has_label = len(own) < len(section), any(map(is_label, own))
            # A bare number may as well count the chapters.
            is_chapter = has_named_headings or holds_others or _BACKGROUND.match(lead.rest.value)
            if _is_named(lead) or has_label or not is_chapter:
                taken.update(range(index, index + 1 + len(own)))
                extent = extent_of(document, [document.blocks[index], *own])
                self.groups.append(Element(lead.id, lead.span, extent, "requirement", plain(lead.rest.value)))
                if has_label or not holds_others:
                    self._read_members(document, lead, drafts_in(own))
        return taken

    def _read_members(self, document: Document, group: Lead, drafts: list[Draft]) -> None:
        numbers = [each.number for each in drafts if each.number is not None]
        if len(numbers) < len(drafts) or any(one >= other for one, other in pairwise(numbers)):
            numbers = list(range(1, len(drafts) + 1))
        for number, draft in zip(numbers, drafts, strict=True):
            self._add(document, draft, draft.explicit_id or f"{group.id}.{number}", group.id)
        if not drafts:
            message = (
                f"Requirement {group.id} has no criteria that could be read. "
                "Add a numbered list under Acceptance Criteria."
            )
            self.near_misses.append(NearMiss(group.span, message, group.id))

    def _read_general_lists(self, document: Document, taken: set[int]) -> set[int]:
        """Those under a heading such as Functional Requirements."""
        read: set[int] = set()
        for index, block in enumerate(document.blocks):
            if 0 < block.level <= 2 and (name := _UNNUMBERED.get(bare(block.text.value).lower())):
                section = document.section(index)
                indexes = range(index, index + 1 + len(section))
                is_free = taken.isdisjoint(indexes) and read.isdisjoint(indexes)
                if is_free and self._read_unnumbered(document, name, section):
                    read.update(indexes)
        return read

    def _read_unnumbered(self, document: Document, name: str, blocks: list[Block]) -> bool:
        """No task can cite such a list, so none has to, but its sentences are checked."""
        drafts = drafts_in(blocks) if any(block.item for block in blocks) else []
        is_first = not any(each.group == name for each in self.requirements)
        if not is_first or any(each.explicit_id for each in drafts):
            return False
        for position, draft in enumerate(drafts, 1):
            self._add(document, draft, f"{name}.{position}", name, informal=True)
        return bool(drafts)

    def _read_loose(self, document: Document, indexes: list[int]) -> None:
        """Outside any requirement heading: a bugfix's `2.1 WHEN …` lines, and criteria that have no id."""
        heading = ""
        groups = {group.id for group in self.groups}
        for index in indexes:
            block = document.blocks[index]
            heading = bare(block.text.value) if block.level else heading
            if is_label(block) or block.kind == "fence" or _BACKGROUND.search(heading):
                continue
            drafts = lines_with_ids([block]) if block.kind == "paragraph" else []
            for draft in drafts:
                self._add_loose(document, draft, heading, groups)
            is_first_item = block.opens_item and not (index and document.blocks[index - 1].item)
            if not drafts and is_first_item and re.search(r"\bSHALL\b", block.text.value):
                message = (
                    "These criteria were not read, because no requirement heading stands above them. "
                    'Write "### Requirement 1: Title".'
                )
                self.near_misses.append(NearMiss(first_line(block.text), message, heading or "criteria"))

    def _add_loose(self, document: Document, draft: Draft, heading: str, groups: set[str]) -> None:
        if draft.explicit_id in groups:  # an index names the requirements again
            return
        group = draft.explicit_id.rpartition(".")[0]
        if group and group not in groups:
            groups.add(group)
            self.groups.append(Element(group, draft.marker, draft.marker, "requirement", heading))
        # A bugfix's first section describes the defect, with no SHALL by design.
        is_defect = re.search(r"(?i)defect|current behaviou?r", heading)
        self._add(document, draft, draft.explicit_id, group, informal=bool(is_defect))

    def _add(self, document: Document, draft: Draft, name: str, group: str, informal: bool = False) -> None:
        text = draft.text
        if _is_struck_out(text.value):
            self.removals.append(Reference(name, draft.marker, form="implied"))
            return
        extent = (
            document.extent(text.line, text.span().end_line)
            if draft.explicit_id
            else extent_of(document, draft.blocks)
        )
        self.requirements.append(
            Requirement(
                name,
                draft.marker,
                extent,
                plain(text.value),
                text,
                (text,),
                needs_task=not informal,
                informal=informal,
                group=group,
                known_by=bare(text.value),
                ears=parse_sentence(text),
            )
        )


def _is_named(lead: Lead) -> bool:
    """As in "Requirement 3" or "FR-3"."""
    return bool(lead.match["word"] or (lead.match["prefix"] or "").endswith("-"))


def _is_struck_out(text: str) -> bool:
    """A short remark may follow, but no new wording."""
    return text.startswith("~~") and text.count("~~") == 2 and len(text.rpartition("~~")[2].split()) < 12
