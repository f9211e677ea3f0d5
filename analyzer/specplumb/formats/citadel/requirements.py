"""Where the requirements of one file stand: the file itself, its headings, list items or table rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.formats.citadel import values
from specplumb.formats.citadel.definitions import Definition, Wording, ledger_of, requirement_of, wording_in
from specplumb.formats.citadel.metadata import REQUIREMENT_KEYS, Metadata, lead_blocks
from specplumb.formats.citadel.model import Mismatch
from specplumb.formats.citadel.normalise import normalised
from specplumb.formats.citadel.schemas import Schemas
from specplumb.formats.citadel.settings import CitadelSettings
from specplumb.formats.citadel.tasks import identify
from specplumb.model.elements import Reference
from specplumb.model.files import NearMiss
from specplumb.model.finding import Edit
from specplumb.model.text import Span, Text
from specplumb.readers.ids import BOX, CLOSING, Lead, LeadReader, reference_at
from specplumb.readers.loader import Loader
from specplumb.readers.sections import cut_at, extent_of, first_heading, list_below, up_to
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import bare
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import field_key

_lead_of = LeadReader(
    values.ID,
    before=f"(?:{BOX})?",
    label="(?: [0-9.]++[ ] | (?i:requirement)[ ] )?",
    closing=rf"(?:[ ]\([^()]*+\))? {CLOSING} [:：.–—-]? (?:\*\*|__)? \s*+",
)
_MODAL = re.compile(r"(?i)\b(?:shall|should|must)\b")
_SENTENCE_COLUMNS = ("statement", "requirement", "description", "text", "ears", "ears_statement", "sentence")


class RequirementsFile(NamedTuple):
    definitions: tuple[Definition, ...] = ()
    near_misses: tuple[NearMiss, ...] = ()
    removals: tuple[Reference, ...] = ()
    mentions: tuple[str, ...] | None = ()
    """The ids in text that is unread, or None if even that is unknown."""


def read_requirements(loader: Loader, path: str, schemas: Schemas) -> RequirementsFile:
    text = loader.text(path)
    if text is None:
        return RequirementsFile(mentions=None)
    prefixes = loader.settings.of(CitadelSettings).requirement_stems()
    document = loader.parse(text, path, rf"^[-#*|\s]+(?:{'|'.join(map(re.escape, prefixes))})[0-9]")
    if document:
        loader.account_for(document, "requirements")
    reader = _Reader(loader, document, schemas, prefixes) if document else None
    definitions = tuple(reader.read()) if reader else ()
    is_unread = reader is None or reader.is_unread or loader.lost_text(path)
    mentions = tuple(values.ids_in(f"{path} {text}")) if is_unread else ()
    return RequirementsFile(
        definitions,
        tuple(reader.misses) if reader else (),
        tuple(reader.removals) if reader else (),
        mentions,
    )


class _Reader:
    def __init__(
        self, loader: Loader, document: Document, schemas: Schemas, prefixes: tuple[str, ...]
    ) -> None:
        self._loader = loader
        self._document = document
        self._schemas = schemas
        self._prefixes = prefixes
        self.is_unread = False
        self.misses: list[NearMiss] = []
        self.removals: dict[Reference, None] = {}

    def read(self) -> Iterator[Definition]:
        blocks = self._document.blocks
        whole = self._whole_file()
        owned_until = len(self._document.lines) if whole else 0
        if whole:
            yield whole
        title = first_heading(blocks)
        for index, block in enumerate(blocks):
            lead = self._lead(block.text) if block.kind in ("heading", "paragraph", "indented") else None
            if lead is None and block.kind in ("heading", "paragraph"):
                self._note_near_miss(block)
            if block.kind == "table":
                yield from self._rows(block)
            elif block.kind == "paragraph":
                yield from self._items(index, inside_another=block.line <= owned_until)
            elif lead and block.level:
                section = self._document.section(index)
                owned_until = max(owned_until, (section or [block])[-1].end_line)
                if not (whole and block is title and _name(lead).id == whole.requirement.id):
                    own = [block, *up_to(section, lambda each: each.level and self._lead(each.text))]
                    yield self._described(_name(lead), self._metadata(), own, extent_of(self._document, own))
            elif lead:
                name = _name(lead).id
                message = (
                    f"{name} was not read, because its indentation makes it code. Remove the indentation."
                )
                self.misses.append(NearMiss(lead.span, message, name))

    def _metadata(self) -> Metadata:
        return Metadata(self._loader, self._document)

    def _lead(self, text: Text) -> Lead | None:
        """The id of a requirement that a text opens with. One that is struck out is noted as removed."""
        lead = _lead_of(text)
        if lead is None or not lead.id.upper().startswith(self._prefixes):
            return None
        if lead.is_struck:
            self.removals[_name(lead)] = None
            return None
        return lead

    def _whole_file(self) -> Definition | None:
        document, metadata = self._document, self._metadata()
        metadata.read_front_matter()
        self.is_unread |= metadata.is_unread
        name = identify(document.path, document, metadata)
        if "id" in metadata.entries:
            is_requirement = name.id.startswith(self._prefixes) or "ears_pattern" in metadata.entries
        else:  # FR-001-to-010.md holds several, and is none itself
            inner = {
                _name(lead).id
                for block in document.blocks
                if block.kind == "heading" and (lead := self._lead(block.text))
            }
            opens_with_item = any(
                self._lead(block.text) for block in document.blocks if block.kind == "paragraph"
            )
            is_requirement = name.id.startswith(self._prefixes) and (
                inner == {name.id} or not (inner or opens_with_item)
            )
        return (
            self._described(name, metadata, document.blocks, document.extent(1, len(document.lines)))
            if is_requirement
            else None
        )

    def _described(
        self, name: Reference, metadata: Metadata, blocks: list[Block], extent: Span
    ) -> Definition:
        """A requirement with a heading, or a file, of its own."""
        metadata.read_blocks(lead_blocks(blocks))
        self.misses += metadata.near_misses(name.id, REQUIREMENT_KEYS)
        if metadata.next_entry is None and blocks and blocks[0].level and blocks[1:]:
            below = Span(name.span.path, blocks[1].line, 1, blocks[1].line, 1)
            metadata.next_entry = Edit(below, "**{label}:** {value}\n\n")
        elif blocks is self._document.blocks:
            metadata.allow_front_matter()
        heading = (
            blocks[0].text if blocks and blocks[0].level else Text.at("", name.span.path, *name.span.start)
        )
        lead = self._lead(heading)
        wording = wording_in(blocks, metadata, lead.rest if lead else heading)
        return self._definition(name, extent, wording, metadata, is_brief=False)

    def _items(self, index: int, inside_another: bool) -> Iterator[Definition]:
        """Lines of one paragraph may each open with a bold id."""
        block = self._document.blocks[index]
        lines = block.text.lines()
        starts = [
            at
            for at, line in enumerate(lines)
            if (at == 0 or line.value.startswith("**")) and self._lead(line)
        ]
        below = list_below(self._document.blocks, index) if starts and block.item else []
        for part in cut_at(lines, starts):
            text = Text.join(part)
            lead = self._lead(text)
            if lead and _defines(lead, inside_another):
                last_line = (below or [block])[-1].end_line if part[-1] is lines[-1] else text.span().end_line
                yield self._item(lead, block, below, self._document.extent(text.line, last_line))

    def _item(self, lead: Lead, block: Block, below: list[Block], extent: Span) -> Definition:
        metadata = self._metadata()
        metadata.read_blocks(
            [block._replace(text=lead.rest), *(each for each in below if not self._lead(each.text))]
        )
        opens_with_prose = metadata.prose and metadata.prose[0].line == lead.text.line
        sentence = metadata.text("statement") or (metadata.prose[0] if opens_with_prose else lead.rest)
        return self._definition(_name(lead), extent, Wording.of_sentence(sentence), metadata, is_brief=True)

    def _rows(self, table: Block) -> Iterator[Definition]:
        header = table.rows[0].cells
        id_column = next((at for at, title in enumerate(header) if field_key(bare(title.value)) == "id"), 0)
        for row in table.rows[1:]:
            lead = self._lead(row.cells[id_column]) if len(row.cells) > id_column else None
            columns = list(zip(header, row.cells, strict=False))[id_column + 1 :]
            named = (cell for title, cell in columns if field_key(bare(title.value)) in _SENTENCE_COLUMNS)
            sentence = next((cell for _, cell in columns if _MODAL.search(cell.value)), None) or next(
                named, None
            )
            if lead and sentence:
                metadata = self._metadata()
                for title, cell in columns:
                    metadata.add(title.reading(bare(title.value)), cell, key_span=cell.span())
                wording = Wording.of_sentence(sentence)
                yield self._definition(_name(lead), row.text.span(), wording, metadata, is_brief=True)

    def _note_near_miss(self, block: Block) -> None:
        """A heading or a bold lead with an id that is out of place or misspelt."""
        names = "|".join(re.escape(prefix[:-1]) for prefix in self._prefixes)
        pattern = (
            rf"\(((?:{names})-[0-9]+)\)$|^((?:{names})[ _]?[0-9]+)\b"
            if block.level
            else rf"^\*\*((?:{names})[ _]?[0-9]+)\b"
        )
        if match := re.search(pattern, block.text.value):
            meant = re.sub(r"[-_ ]?(?=[0-9])", "-", match[match.lastindex or 1], count=1)
            message = (
                f'{meant} was not read as a requirement. Start the line with its id, as in "{meant}: …".'
            )
            self.misses.append(
                NearMiss(block.text.span(*match.span(match.lastindex or 1)), message, meant, "id")
            )

    def _definition(
        self, name: Reference, extent: Span, wording: Wording, metadata: Metadata, is_brief: bool
    ) -> Definition:
        self.is_unread |= metadata.is_unread
        mismatches: tuple[Mismatch, ...] = ()
        if metadata.entries and not metadata.is_unread:
            data = {"id": (name.span, name.id)} | normalised(
                metadata, self._loader.settings.of(CitadelSettings)
            )
            mismatches = self._schemas.mismatches("ears-requirement", name, metadata.as_written(), data)
        requirement = requirement_of(name, extent, wording, metadata)
        # A field cannot be put in above a list item or a row, which is the requirement itself.
        may_declare = not is_brief or "ears_pattern" in metadata.entries
        may_declare &= not self._schemas.forbids("ears-requirement", "ears_pattern")
        ledger = ledger_of(name.id, metadata, self._document, may_declare)
        return Definition(requirement, ledger, is_brief, mismatches)


def _name(lead: Lead) -> Reference:
    return reference_at(lead.text, *lead.match.span("id"), lead.id.upper())


def _defines(lead: Lead, inside_another: bool) -> bool:
    """Whether a line that opens with an id is a requirement, and not a mention of one."""
    text = lead.text.value
    if inside_another:
        return lead.is_set_off and "shall" in text.lower()
    return lead.is_set_off and bool(_MODAL.search(text) or text.lstrip("[xX] ").startswith(("**", "__")))
