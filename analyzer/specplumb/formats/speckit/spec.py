"""The stories and requirements of `spec.md`."""

import re

from specplumb.model.elements import Reference, Requirement
from specplumb.model.text import Text
from specplumb.readers.checklists import extent_of, item_blocks, prose_of
from specplumb.readers.sentences import parse_sentence
from specplumb.readers.translations import STORY
from specplumb.syntax.inline import plain, without_link_targets
from specplumb.syntax.markdown import Document

_STORY = re.compile(rf"(?i)[^\w~]*+(?P<id>(?:{STORY}) *+(?P<number>[0-9]{{1,4}}[a-z]?)\b)[*_\s:.–—-]*+")
NUMBER = r"[0-9]{1,5}(?:\.[0-9]{1,3})*+[A-Za-z]?(?:-[A-Z](?![A-Za-z]))?"
_LEAD = re.compile(
    r"(?:\[.\] |[^\x00-\u2000]{1,3} )?(?P<open>[~*_`\[]*+)(?!(?:SHA|UTF|ISO|AES|RFC|TLS)-)"
    rf"(?P<id>[A-Z]{{1,5}}(?:-[A-Z]{{1,8}})?-{NUMBER})(?![^\W_]|-)"
    r"(?P<close>(?: ?\([^()]*+\))?[~*_`\]\s]*+(?:\([^()]*+\))?(?:[:：]|[-–—](?= ))?(?:\*\*|__)?)\s*+"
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
                blocks = [block, *document.section(index)]
                title = block.text.slice(story.end())
                text = Text.join([title, *prose_of(blocks[1:2])])
                span, extent = block.text.span(*story.span("id")), extent_of(document, blocks)
                self.requirements.append(
                    Requirement(
                        f"US{story['number']}", span, extent, plain(title.value), text, prose_of(blocks)
                    )
                )
            elif block.kind == "table":
                for row in (each for each in block.rows[1:] if len(each.cells) > 1):
                    self._define(document, Text.join(row.cells[:2], ": "), "table")
            elif block.kind != "fence":
                self._read_block(document, index)
        # Without bold, an id that opens a line may just be mentioned again.
        known = {each.id for each in self.requirements} | {each.id for each in self.removals}
        self.requirements += {
            each.id: each for each in reversed(self._plainly_written) if each.id not in known
        }.values()
        self.requirements.sort(key=lambda each: each.span)

    def _read_block(self, document: Document, index: int) -> None:
        block = document.blocks[index]
        if not _LEAD.search(without_link_targets(block.text.value)):
            return
        if block.level:
            below = document.section(index)
        else:
            below = item_blocks(document.blocks, index)[1:] if block.opens_item else []
        below = below[: next((at for at, each in enumerate(below) if _LEAD.match(each.text.value)), None)]
        lines = [line.slice(len(line.value) - len(line.value.lstrip("-+ "))) for line in block.text.lines()]
        starts = [
            at
            for at, line in enumerate(lines)
            if (lead := _LEAD.match(without_link_targets(line.value)))
            and (not at or ("**" in lead["open"] and ":" in lead["close"]))
        ]
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            self._define(
                document, Text.join([*lines[start:end], *(() if end else prose_of(below))]), block.kind
            )

    def _define(self, document: Document, text: Text, kind: str) -> None:
        lead = _LEAD.match(without_link_targets(text.value[:500]))
        if lead is None:
            return
        name = Reference(lead["id"], text.span(*lead.span("id")))
        has_colon, is_bold = (
            ":" in lead["close"] or "：" in lead["close"],
            "**" in lead["open"] or "__" in lead["open"],
        )
        if "~~" in lead["open"]:
            self.removals.append(name)
        elif (has_colon and is_bold) or (
            name.id.startswith(_USUAL_PREFIXES)
            and (has_colon or is_bold or kind == "heading" or "MUST" in text.value)
        ):
            sentence = text.slice(lead.end()).strip(" -–—\n")
            extent = document.extent(text.line, text.span().end_line)
            requirement = Requirement(
                *name,
                extent,
                plain(sentence.value),
                sentence,
                (sentence,),
                needs_task=False,
                ears=parse_sentence(sentence),
            )
            is_definition = kind == "heading" or (is_bold and has_colon and kind != "table")
            (self.requirements if is_definition else self._plainly_written).append(requirement)
