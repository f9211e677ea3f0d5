"""The stories and requirements of `spec.md`."""

import re

from specplumb.model.elements import Reference, Requirement
from specplumb.model.text import Text
from specplumb.readers.ids import BOX, CLOSING, LeadReader
from specplumb.readers.sections import cut_at, extent_of, item_blocks, prose_of, up_to
from specplumb.readers.sentences import parse_sentence
from specplumb.readers.translations import STORY
from specplumb.syntax.inline import plain, without_link_targets
from specplumb.syntax.markdown import Document

NUMBER = r"[0-9]{1,5}(?:\.[0-9]{1,3})*+[A-Za-z]?(?:-[A-Z](?![A-Za-z]))?"
"""What follows a requirement's prefix: 001, 1.2, 001b or 001-A."""

_STORY = re.compile(
    rf"[^\w~]*+ (?P<id> (?:{STORY}) [ ]*+ (?P<number>[0-9]{{1,4}}[a-z]?)\b ) [*_\s:.–—-]*+",
    re.VERBOSE | re.IGNORECASE,
)
_lead_of = LeadReader(
    rf"(?!(?:SHA|UTF|ISO|AES|RFC|TLS)-) [A-Z]{{1,5}} (?:-[A-Z]{{1,8}})? -{NUMBER} (?![^\W_]|-)",
    before=rf"(?: {BOX} | [^\x00-\u2000]{{1,3}}[ ] )?               # a box or an emoji",
    closing=rf"""
        (?:[ ]?\([^()]*+\))? {CLOSING} (?:\([^()]*+\))?             # a remark, inside the bold or after it
        (?: [:：] | [-–—](?=[ ]) )? (?:\*\*|__)? \s*+
    """,
)
_USUAL_PREFIXES = ("FR-", "NFR-", "SC-")


class Spec:
    def __init__(self, document: Document | None) -> None:
        self.requirements: list[Requirement] = []
        self.removals: list[Reference] = []
        self._plainly_written: list[Requirement] = []
        if document:
            self._read(document)

    def _read(self, document: Document) -> None:
        for index, block in enumerate(document.blocks):
            if block.level and (story := _STORY.match(block.text.value)):
                self.requirements.append(_story(document, index, story))
            elif block.kind == "table":
                for row in (each for each in block.rows[1:] if len(each.cells) > 1):
                    self._define(document, Text.join(row.cells[:2], ": "), "table")
            elif block.kind != "fence" and _lead_of.pattern.search(without_link_targets(block.text.value)):
                self._read_block(document, index)
        # Without bold, an id that opens a line may just be mentioned again.
        known = {each.id for each in self.requirements} | {each.id for each in self.removals}
        self.requirements += {
            each.id: each for each in reversed(self._plainly_written) if each.id not in known
        }.values()
        self.requirements.sort(key=lambda each: each.span)

    def _read_block(self, document: Document, index: int) -> None:
        block = document.blocks[index]
        if block.level:
            below = document.section(index)
        else:
            below = item_blocks(document.blocks, index)[1:] if block.opens_item else []
        lines = [line.slice(len(line.value) - len(line.value.lstrip("-+ "))) for line in block.text.lines()]
        leads = ((at, _lead_of(line)) for at, line in enumerate(lines))
        parts = cut_at(
            lines, [at for at, lead in leads if lead and (not at or (lead.is_bold and lead.has_colon))]
        )
        if parts:
            parts[-1] += prose_of(up_to(below, lambda each: _lead_of(each.text)))
        for part in parts:
            self._define(document, Text.join(part), block.kind)

    def _define(self, document: Document, text: Text, kind: str) -> None:
        lead = _lead_of(text)
        if lead is None:
            return
        if lead.is_struck:
            self.removals.append(Reference(lead.id, lead.span))
            return
        is_labelled = lead.has_colon and lead.is_bold
        has_a_sign = lead.has_colon or lead.is_bold or kind == "heading" or "MUST" in text.value
        if is_labelled or (lead.id.startswith(_USUAL_PREFIXES) and has_a_sign):
            sentence = lead.rest.strip(" -–—\n")
            requirement = Requirement(
                lead.id,
                lead.span,
                document.extent(text.line, text.span().end_line),
                plain(sentence.value),
                sentence,
                (sentence,),
                needs_task=False,
                ears=parse_sentence(sentence),
            )
            is_definition = kind == "heading" or (is_labelled and kind != "table")
            (self.requirements if is_definition else self._plainly_written).append(requirement)


def _story(document: Document, index: int, match: re.Match[str]) -> Requirement:
    heading, section = document.blocks[index], document.section(index)
    title = heading.text.slice(match.end())
    return Requirement(
        f"US{match['number']}",
        heading.text.span(*match.span("id")),
        extent_of(document, [heading, *section]),
        plain(title.value),
        Text.join([title, *prose_of(section[:1])]),
        prose_of([heading, *section]),
    )
