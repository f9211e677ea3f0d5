"""One requirement, once it is known where it stands and what its metadata is."""

import re
from itertools import chain
from typing import NamedTuple

from specplumb.formats.citadel import values
from specplumb.formats.citadel.metadata import Metadata
from specplumb.formats.citadel.model import IdList, Ledger, Mismatch
from specplumb.formats.citadel.tasks import title_in
from specplumb.model.elements import Reference, Requirement
from specplumb.model.finding import Edit
from specplumb.model.text import Span, Text
from specplumb.readers.fields import split_fields
from specplumb.readers.sections import prose_of, section_named
from specplumb.readers.sentences import parse_sentence
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import plain
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import Scalar, Sequence

_PATTERN_NAME = re.compile(r"(?i)[a-z]+(?:[-_ ](?:driven|behaviou?r|feature))?")


class Definition(NamedTuple):
    requirement: Requirement
    ledger: Ledger
    is_brief: bool
    """A list item or a table row, which may merely list a requirement that is defined elsewhere."""
    mismatches: tuple[Mismatch, ...]


class Wording(NamedTuple):
    title: str
    sentence: Text
    prose: tuple[Text, ...]

    @staticmethod
    def of_sentence(sentence: Text) -> "Wording":
        return Wording("", sentence, (sentence,))


def wording_in(blocks: list[Block], metadata: Metadata, fallback: Text) -> Wording:
    """Of a requirement with a heading, or a file, of its own. `fallback` is what its heading says."""
    sentence = _declared_sentence(blocks, metadata) or _likeliest_sentence(blocks, metadata, fallback)
    heading = blocks[0].text if blocks and blocks[0].level else None
    prose = dict.fromkeys([*filter(None, [metadata.text("statement")]), *prose_of(blocks)])
    if (statement := metadata.entries.get("statement")) and not statement.is_yaml:
        prose.pop(sentence, None)  # it is part of a paragraph that is there already
    return Wording(metadata.words("title") or (title_in(heading) if heading else ""), sentence, tuple(prose))


def _declared_sentence(blocks: list[Block], metadata: Metadata) -> Text | None:
    section = section_named(blocks, "statement", "ears_statement") or []
    return metadata.text("statement") or next((each.text for each in section if not each.level), None)


def _likeliest_sentence(blocks: list[Block], metadata: Metadata, fallback: Text) -> Text:
    """The first paragraph, unless only the heading or a field such as Description says "shall"."""
    later = (each.text for each in blocks if each.kind == "paragraph" and not split_fields(each.text, ()))
    first = next(chain(metadata.prose, later), fallback)
    fields = (entry.value.text for entry in metadata.entries.values() if isinstance(entry.value, Scalar))
    return next((each for each in (first, *fields, fallback) if "shall" in each.value.lower()), first)


def requirement_of(name: Reference, extent: Span, wording: Wording, metadata: Metadata) -> Requirement:
    declared = metadata.text("ears_pattern")
    if declared and (words := _PATTERN_NAME.search(declared.value)):  # without markup or a remark
        declared = declared.slice(*words.span())
    title, sentence, prose = wording
    return Requirement(
        name.id,
        name.span,
        extent,
        title or plain(sentence.value),
        sentence,
        prose,
        ears=None if metadata.is_unread else parse_sentence(sentence),
        declared_pattern=declared,
    )


def ledger_of(name: str, metadata: Metadata, document: Document, may_declare: bool) -> Ledger:
    return Ledger(
        name,
        _addressed_by(metadata, document),
        values.stored_score(metadata.get("invest_score")),
        metadata.slot("ears_pattern", "EARS pattern") if may_declare else None,
    )


def _addressed_by(metadata: Metadata, document: Document) -> IdList | None:
    if "addressed_by_tasks" not in metadata.entries:
        return None
    key, node, is_yaml = metadata.entries["addressed_by_tasks"]
    listed = tuple(values.listed_ids(node))
    prefix = None
    if listed and isinstance(node, Sequence):
        item = listed[0][1]
        lead = document.lines[item.line - 1][: item.column - 1]
        prefix = lead if re.fullmatch(r"[\s>]*(?:[-*+]|[0-9]+[.)])\s+", lead) else None
    gap = " " if node.span.start == node.span.end else ""
    return IdList(key.span, listed, prefix, Edit(node.span, gap + ("[{}]" if is_yaml else "{}")))
