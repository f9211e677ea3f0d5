"""Reads the reviews in a file into the model."""

import re

from specplumb.formats.checklists import item_blocks, prose_of
from specplumb.formats.loader import Loader
from specplumb.formats.review.recognition import find_reviews, title_of, words_of
from specplumb.model.review import (
    COLUMNS,
    ENVELOPE_FIELDS,
    LEAD_FIELDS,
    SECTIONS,
    Part,
    Review,
    Reviews,
    Row,
    Table,
    Value,
)
from specplumb.model.text import Span, Text
from specplumb.syntax.blocks import Block
from specplumb.syntax.fields import split_fields
from specplumb.syntax.inline import means_empty, plain, without_code
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import field_key

_FIELDS = {field_key(name): name for name in LEAD_FIELDS + ENVELOPE_FIELDS}
_SECTIONS = {name.lower(): name for name in SECTIONS}
_CHOICE = r"[`*<]*(?:sound(?: with constraints)?|revise|insufficient evidence|high|medium|low)[`*>]*"
_MENU = re.compile(rf"(?i){_CHOICE}(?:\s*\\?\|\s*{_CHOICE})+")
_WHOLE_PLACEHOLDER = re.compile(r"(?i)[*_`]*<(?!br\s*/?>|\w+:\S*>|\S+@\S+>)[^<>]+>[*_`.]*")
_LEFTOVER = re.compile(r"<reason>|\{\{[^{}]*\}\}|\b(?:TODO|TBD|FIXME)\b")


def read_reviews(loader: Loader) -> Reviews:
    document = loader.markdown(loader.site.path, rf"(?i)^#+ +(?:{'|'.join(SECTIONS)})")
    found = find_reviews(document) if document and not loader.lost_text(document.path) else []
    return Reviews(**loader.basics(), reviews=tuple(_review(document, *each) for each in found if document))


def _review(document: Document, heading: Block | None, blocks: list[Block]) -> Review:
    parts: list[Part] = []
    contents: dict[str, list[Block]] = {}
    section: Block | None = None
    current: list[Block] = []
    for index, block in enumerate(blocks):
        if block.level and (name := _SECTIONS.get(title_of(block))):
            parts.append(Part(name, block.text.span(), None))
            section, current = block, []
            contents.setdefault(name, current)
        elif block.level and section and block.level <= section.level:
            current = []
        elif not block.level:
            current.append(block)
            parts += _fields(
                blocks, index, is_in_place=section is None or title_of(section) == "epistemic envelope"
            )
    start = heading.text.span() if heading else Span(document.path)
    return Review(
        plain(heading.text.value) if heading else "Architecture review",
        start,
        heading is not None,
        document.extent(start.line, blocks[-1].end_line),
        tuple(parts),
        {name: _table(name, contents[name]) for name in COLUMNS if name in contents},
        _unknowns(contents.get("Unknowns", [])),
    )


def _fields(blocks: list[Block], index: int, is_in_place: bool) -> list[Part]:
    block = blocks[index]
    parts = []
    for field in split_fields(block.text, _FIELDS) if block.kind == "paragraph" else ():
        if field.key in _FIELDS and (field.emphasised or is_in_place):
            # A bulleted field may go on in its sub-items.
            below = item_blocks(blocks, index)[1:] if block.opens_item else []
            below = [
                each
                for each in below
                if not any(inner.key in _FIELDS for inner in split_fields(each.text, _FIELDS))
            ]
            parts.append(
                Part(
                    _FIELDS[field.key],
                    field.name.span(),
                    _value(Text.join([field.value, *prose_of(below)]).strip()),
                )
            )
    return parts


def _value(text: Text) -> Value:
    words = words_of(text.value)
    mark = (
        _WHOLE_PLACEHOLDER.fullmatch(text.value)
        or _MENU.match(text.value)
        or _LEFTOVER.search(without_code(text.value))
    )
    return Value(
        text, words, means_empty(words) or words in ("?", "…"), text.slice(*mark.span()) if mark else None
    )


def _table(section: str, blocks: list[Block]) -> Table:
    table = next((block for block in blocks if block.rows), None)
    if table is None:
        return Table(
            None,
            (),
            0,
            (),
            says_none=any(re.match(r"none\b|n/a$", words_of(block.text.value)) for block in blocks),
        )
    names = {name.lower(): name for name in COLUMNS[section]}
    header = [names.get(re.sub(r"\s*/\s*", "/", words_of(cell.value))) for cell in table.rows[0].cells]
    rows: list[Row] = []
    for line, cells in table.rows[1:]:
        values = list(map(_value, cells))
        if not all(each.is_empty for each in values):
            by_column = {
                name: value
                for name, value in zip(header, values, strict=False)
                if name and len(values) == len(header)
            }
            rows.append(
                Row(len(rows) + 1, line.span(), by_column, len(values), _severity(by_column.get("Severity")))
            )
    return Table(
        table.rows[0].text.span(), tuple(filter(None, header)), len(header), tuple(rows), says_none=False
    )


def _severity(value: Value | None) -> int | None:
    named = (
        set(re.findall(r"\bp([0-3])\b", value.words))
        if value and re.match(r"p[0-3]\b", value.words)
        else set()
    )
    return int(named.pop()) if len(named) == 1 else None


def _unknowns(blocks: list[Block]) -> tuple[Value, ...]:
    values = [_value(block.text) for block in blocks if block.opens_item]
    return tuple(each for each in values if not each.is_empty)
