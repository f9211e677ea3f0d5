"""One file of requirements: the file itself, its headings, its list items or its table rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.formats.citadel import values
from specplumb.formats.citadel.metadata import REQUIREMENT_KEYS, Metadata, lead_blocks, section_named
from specplumb.formats.citadel.model import IdList, Ledger
from specplumb.formats.citadel.normalise import normalised
from specplumb.formats.citadel.schemas import Schemas
from specplumb.formats.citadel.tasks import identify, title_in
from specplumb.model.elements import Reference, Requirement
from specplumb.model.files import NearMiss
from specplumb.model.finding import Edit, Problem
from specplumb.model.text import Span, Text
from specplumb.readers.fields import split_fields
from specplumb.readers.loader import Loader
from specplumb.readers.sentences import parse_sentence
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import plain, without_link_targets
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import Scalar, Sequence, field_key

_LEAD = re.compile(
    r"(?:\[.\] )?(?P<open>[~*_`\[]*+)(?:[0-9.]++ "
    rf"|(?i:requirement) )?(?P<id>{values.ID})(?P<close>(?: \([^()]*+\))?[~*_`\]\s]*+[:：.–—-]?(?:\*\*"
    r"|__)?)\s*+"
)
_MODAL = re.compile(r"(?i)\b(?:shall|should|must)\b")
_PATTERN_NAME = re.compile(r"(?i)[a-z]+(?:[-_ ](?:driven|behaviou?r|feature))?")
_SENTENCE_COLUMNS = ("statement", "requirement", "description", "text", "ears", "ears_statement", "sentence")


class Definition(NamedTuple):
    requirement: Requirement
    ledger: Ledger
    is_brief: bool
    """A list item or a table row, which may merely list a requirement that is defined elsewhere."""
    violations: tuple[Problem, ...]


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
    prefixes = tuple(f"{each.upper()}-" for each in loader.settings.citadel.requirement_prefixes)
    document = loader.parse(text, path, rf"^[-#*|\s]+(?:{'|'.join(map(re.escape, prefixes))})[0-9]")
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
        self.removals: list[Reference] = []

    def read(self) -> Iterator[Definition]:
        blocks = self._document.blocks
        whole = self._whole_file()
        owned_until = len(self._document.lines) if whole else 0
        if whole:
            yield whole
        title_index = next((index for index, block in enumerate(blocks) if block.kind == "heading"), None)
        for index, block in enumerate(blocks):
            lead = self._lead(block.text) if block.kind in ("heading", "paragraph", "indented") else None
            if lead is None and block.kind in ("heading", "paragraph"):
                self._note_near_miss(block)
            if block.kind == "table":
                yield from self._rows(block)
            elif lead and block.kind == "heading":
                section = self._document.section(index)
                owned_until = max(owned_until, (section or [block])[-1].end_line)
                if not (whole and index == title_index and lead[0].id == whole.requirement.id):
                    own = section[
                        : next(
                            (at for at, each in enumerate(section) if each.level and self._lead(each.text)),
                            None,
                        )
                    ]
                    yield self._described(
                        lead[0],
                        self._metadata(),
                        [block, *own],
                        self._document.extent(block.line, (own or [block])[-1].end_line),
                    )
            elif block.kind == "paragraph":
                yield from self._items(index, inside_another=block.line <= owned_until)
            elif lead:
                message = (
                    f"{lead[0].id} was not read, because its indentation makes it code. "
                    "Remove the indentation."
                )
                self.misses.append(NearMiss(lead[0].span, message, lead[0].id))

    def _metadata(self) -> Metadata:
        return Metadata(self._loader, self._document)

    def _lead(self, text: Text) -> tuple[Reference, Text, bool] | None:
        """The id that a text opens with, what follows it, and whether it is set off as a label."""
        match = _LEAD.match(without_link_targets(text.value[:300]))
        if match is None or not match["id"].upper().startswith(self._prefixes):
            return None
        name = Reference(match["id"].upper(), text.span(*match.span("id")))
        if "~~" in match["open"]:
            self.removals.append(name)
            return None
        return name, text.slice(match.end()), bool(match["open"].strip("[") or match["close"].strip("] "))

    def _whole_file(self) -> Definition | None:
        document, metadata = self._document, self._metadata()
        metadata.read_front_matter()
        self.is_unread |= metadata.is_unread
        name = identify(document.path, document, metadata)
        if "id" in metadata.entries:
            is_requirement = name.id.startswith(self._prefixes) or "ears_pattern" in metadata.entries
        else:  # FR-001-to-010.md holds several, and is none itself
            inner = {
                lead[0].id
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
        heading = blocks[0].text if blocks and blocks[0].kind == "heading" else None
        section = [
            each.text
            for each in section_named(blocks, "statement", "ears_statement") or []
            if each.kind != "heading"
        ]
        later = (each.text for each in blocks if each.kind == "paragraph" and not split_fields(each.text, ()))
        after_id = heading and (lead := self._lead(heading)) and lead[1]
        fallback = after_id or heading or Text.at("", name.span.path, name.span.line, name.span.column)
        sentence = metadata.text("statement") or next(iter([*section, *metadata.prose, *later]), fallback)
        if (
            "shall" not in sentence.value.lower()
        ):  # the heading, or a field such as Description, may be the sentence
            others = [
                *(entry.value.text for entry in metadata.entries.values() if isinstance(entry.value, Scalar)),
                fallback,
            ]
            sentence = (
                sentence
                if metadata.text("statement") or section
                else next((each for each in others if "shall" in each.value.lower()), sentence)
            )
        title = metadata.words("title") or (title_in(heading) if heading else "")
        prose = dict.fromkeys(
            [
                *filter(None, [metadata.text("statement")]),
                *(each.text for each in blocks if each.kind != "fence"),
            ]
        )
        if (statement := metadata.entries.get("statement")) and not statement.is_yaml:
            prose.pop(sentence, None)  # it is part of a paragraph that is there already
        return self._definition(name, extent, title, sentence, tuple(prose), metadata, is_brief=False)

    def _items(self, index: int, inside_another: bool) -> Iterator[Definition]:
        blocks = self._document.blocks
        block, end = blocks[index], index + 1
        lines = block.text.lines()
        # Lines of one paragraph may each open with a bold id.
        starts = [
            at
            for at, line in enumerate(lines)
            if (at == 0 or line.value.startswith("**")) and self._lead(line)
        ]
        while (
            starts
            and block.item
            and end < len(blocks)
            and (item := blocks[end].item)
            and item.depth > block.item.depth
        ):
            end += 1
        for start, stop in zip(starts, [*starts[1:], None], strict=False):
            text = Text.join(lines[start:stop])
            lead = self._lead(text)
            says_shall = "shall" in text.value.lower() if inside_another else bool(_MODAL.search(text.value))
            if (
                lead is None
                or not lead[2]
                or (
                    not says_shall
                    and (inside_another or not text.value.lstrip("[xX] ").startswith(("**", "__")))
                )
            ):
                continue
            metadata = self._metadata()
            metadata.read_blocks(
                [
                    block._replace(text=lead[1]),
                    *(each for each in blocks[index + 1 : end] if not self._lead(each.text)),
                ]
            )
            sentence = metadata.text("statement") or (
                metadata.prose[0] if metadata.prose and metadata.prose[0].line == text.line else lead[1]
            )
            extent = self._document.extent(
                text.line, text.span().end_line if stop else blocks[end - 1].end_line
            )
            yield self._definition(
                lead[0], extent, plain(sentence.value), sentence, (sentence,), metadata, is_brief=True
            )

    def _rows(self, table: Block) -> Iterator[Definition]:
        header = table.rows[0].cells
        id_column = next((at for at, title in enumerate(header) if field_key(plain(title.value)) == "id"), 0)
        for row in table.rows[1:]:
            lead = self._lead(row.cells[id_column]) if len(row.cells) > id_column else None
            columns = list(zip(header, row.cells, strict=False))[id_column + 1 :]
            named = (cell for title, cell in columns if field_key(plain(title.value)) in _SENTENCE_COLUMNS)
            sentence = next((cell for _, cell in columns if _MODAL.search(cell.value)), None) or next(
                named, None
            )
            if lead and sentence:
                metadata = self._metadata()
                for title, cell in columns:
                    metadata.add(title._replace(value=plain(title.value)), cell, key_span=cell.span())
                yield self._definition(
                    lead[0],
                    row.text.span(),
                    plain(sentence.value),
                    sentence,
                    (sentence,),
                    metadata,
                    is_brief=True,
                )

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
        self,
        name: Reference,
        extent: Span,
        title: str,
        sentence: Text,
        prose: tuple[Text, ...],
        metadata: Metadata,
        is_brief: bool,
    ) -> Definition:
        self.is_unread |= metadata.is_unread
        self.misses += () if is_brief else metadata.near_misses(name.id, REQUIREMENT_KEYS)
        declared = metadata.text("ears_pattern")
        if declared and (words := _PATTERN_NAME.search(declared.value)):  # without markup or a remark
            declared = declared.slice(*words.span())
        ears = None if metadata.is_unread else parse_sentence(sentence)
        requirement = Requirement(
            *name,
            extent,
            title or plain(sentence.value),
            sentence,
            prose,
            ears=ears,
            declared_pattern=declared,
        )
        ledger = Ledger(
            name.id, self._addressed_by(metadata), values.stored_score(metadata.get("invest_score"))
        )
        data = {"id": (name.span, name.id)} | normalised(metadata, self._loader.settings.citadel)
        violations = self._schemas.violations(
            "ears-requirement", name.id, name.span, metadata.as_written(), data
        )
        return Definition(
            requirement,
            ledger,
            is_brief,
            tuple(violations) if metadata.entries and not metadata.is_unread else (),
        )

    def _addressed_by(self, metadata: Metadata) -> IdList | None:
        if "addressed_by_tasks" not in metadata.entries:
            return None
        key, node, is_yaml = metadata.entries["addressed_by_tasks"]
        entries = tuple(values.listed_ids(node))
        prefix = None
        if entries and isinstance(node, Sequence):
            item = entries[0][1]
            lead = self._document.lines[item.line - 1][: item.column - 1]
            prefix = lead if re.fullmatch(r"[\s>]*(?:[-*+]|[0-9]+[.)])\s+", lead) else None
        gap = " " if node.span[1:3] == node.span[3:] else ""
        return IdList(key.span, entries, prefix, Edit(node.span, gap + ("[{}]" if is_yaml else "{}")))
