"""Reads the reviews in a file into the model."""

import re
from itertools import pairwise

from specplumb.formats.review.model import (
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
from specplumb.formats.review.recognition import find_reviews, words_of
from specplumb.model.elements import Reference
from specplumb.model.text import Span, Text
from specplumb.readers.fields import has_field, split_fields
from specplumb.readers.ids import find_ids
from specplumb.readers.loader import Loader
from specplumb.readers.paths import cited_places
from specplumb.readers.sections import first_line, list_below, prose_of, title_of, up_to
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import means_empty, plain, without_code, without_link_targets
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import field_key

_FIELDS = {field_key(name): name for name in LEAD_FIELDS + ENVELOPE_FIELDS}
_SECTIONS = {name.lower(): name for name in SECTIONS}
_EVIDENCE = ("Evidence scope", "Evidence", "Observed")
_FINDING_NUMBERS = re.compile(
    r"""
    (?: (?<![^\W_])f | \# | (?<![^\W_])findings?\s+\#? )     # F1, #1 or "findings 1, 2 and 4"
    (?P<numbers> [0-9]+ (?: (?:,|[ ]and|/) [ ]? [0-9]+ )* ) (?![^\W_])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CHOICE = r"[`*<]*(?:sound(?: with constraints)?|revise|insufficient evidence|high|medium|low)[`*>]*"
_MENU = re.compile(rf"(?i){_CHOICE}(?:\s*\\?\|\s*{_CHOICE})+")
_WHOLE_PLACEHOLDER = re.compile(r"(?i)[*_`]*<(?!br\s*/?>|\w+:\S*>|\S+@\S+>)[^<>]+>[*_`.]*")
_STRAY_ROW = re.compile(r"\||[*`]*P[0-3][*`]*(?:[:|]| [-–—|])")
_LEFTOVER = re.compile(r"<reason>|\{\{[^{}]*\}\}|\b(?:TODO|TBD|FIXME)\b")


def read(loader: Loader) -> Reviews:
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
    review = Review(
        plain(heading.text.value) if heading else "Architecture review",
        start,
        heading is not None,
        document.extent(start.line, blocks[-1].end_line),
        tuple(parts),
        {name: _table(name, contents[name]) for name in COLUMNS if name in contents},
        _unknowns(contents.get("Unknowns", [])),
    )
    evidence = ((name, value.text) for name, value in review.values() if name in _EVIDENCE)
    return review._replace(
        cited=tuple((name, each) for name, text in evidence for each in cited_places(text))
    )


def _fields(blocks: list[Block], index: int, is_in_place: bool) -> list[Part]:
    block = blocks[index]
    fields = split_fields(block.text, _FIELDS) if block.kind == "paragraph" else []
    parts = []
    for field in fields:
        if field.key in _FIELDS and (field.emphasised or is_in_place):
            below = _list_below(blocks, index, bool(field.value.value)) if field is fields[-1] else []
            parts.append(
                Part(
                    _FIELDS[field.key],
                    field.name.span(),
                    _value(Text.join([field.value, *prose_of(below)]).strip()),
                )
            )
    return parts


def _list_below(blocks: list[Block], index: int, has_value: bool) -> list[Block]:
    """A field goes on in its sub-items, or in a list right under it."""
    below = list_below(blocks, index, lambda block: not has_field(block, _FIELDS))
    if blocks[index].item or not has_value:
        return below
    gaps = {
        block.line for above, block in pairwise([blocks[index], *below]) if block.line > above.end_line + 1
    }
    return up_to(below, lambda block: block.line in gaps)


def _table(section: str, blocks: list[Block]) -> Table:
    """Tables with the same header, as under sub-headings, are one."""
    names = {name.lower(): name for name in COLUMNS[section]}

    def header_of(table: Block) -> list[str | None]:
        return [names.get(re.sub(r"\s*/\s*", "/", words_of(cell.value))) for cell in table.rows[0].cells]

    tables = [block for block in blocks if block.rows]
    strays = tuple(
        first_line(block.text)
        for block in blocks
        if block.kind == "paragraph" and _STRAY_ROW.match(block.text.value)
    )
    if not tables:
        return Table(None, (), 0, (), any(map(_says_none, prose_of(blocks))), strays)
    header = header_of(tables[0])
    titles = [words_of(cell.value) or cell.value.strip() for cell in tables[0].rows[0].cells]
    id_column = next((at for at, title in enumerate(titles) if title in ("id", "#", "no", "ref")), None)
    rows: list[Row] = []
    for line, cells in (row for table in tables if header_of(table) == header for row in table.rows[1:]):
        values = list(map(_value, cells))
        if not all(each.is_empty for each in values):
            by_column = {
                name: value
                for name, value in zip(header, values, strict=False)
                if name and len(values) == len(header)
            }
            severity, proves = _severity(by_column.get("Severity")), _findings_named(by_column.get("Risk"))
            label = values[id_column].words if by_column and id_column is not None else ""
            # A bare number in a Risk may count anything.
            label = label if any(map(str.isalpha, label)) else ""
            rows.append(Row(len(rows) + 1, line.span(), by_column, len(values), severity, proves, label))
    strays += tuple(
        table.rows[0].text.span()
        for table in tables
        if header_of(table) != header and "Severity" in header_of(table)
    )
    return Table(
        tables[0].rows[0].text.span(), tuple(filter(None, header)), len(header), tuple(rows), False, strays
    )


def _findings_named(risk: Value | None) -> tuple[Reference, ...]:
    """None is sure, since `#4` may as well be a ticket."""
    if risk is None:
        return ()
    lists = (
        risk.text.slice(*each.span("numbers"))
        for each in _FINDING_NUMBERS.finditer(without_link_targets(risk.text.value))
    )
    return tuple(
        each for text in lists for each in find_ids(text, re.compile("[0-9]+"), "F{}".format, is_sure=False)
    )


def _says_none(text: Text) -> bool:
    return re.fullmatch(r"n/a|none(?: \w+ed| known| found| so far| yet)?", words_of(text.value)) is not None


def _unknowns(blocks: list[Block]) -> tuple[Value, ...]:
    """Its bullets, or failing those its paragraphs."""
    texts = [block.text for block in blocks if block.opens_item] or prose_of(blocks)
    return tuple(value for value in map(_value, texts) if not (value.is_empty or _says_none(value.text)))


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


def _severity(value: Value | None) -> int | None:
    named = (
        set(re.findall(r"\bp([0-3])\b", value.words))
        if value and re.match(r"p[0-3]\b", value.words)
        else set()
    )
    return int(named.pop()) if len(named) == 1 else None
