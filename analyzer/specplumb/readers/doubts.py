"""What a feature's documents say against an error: a second look, only at the ids that seem at fault."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from specplumb.model.elements import Element, Reference, Requirement
from specplumb.model.text import Span
from specplumb.readers.feature_folder import FeatureFolder
from specplumb.readers.ids import family_of, loose_form
from specplumb.readers.openings import Opening, openings
from specplumb.readers.translations import MUST
from specplumb.readers.vocabulary import Vocabulary
from specplumb.sources.paths import basename
from specplumb.syntax.blocks import Block
from specplumb.syntax.markdown import Document

_OBLIGES = rf"(?x) (?i: shall | must ) | {MUST}"
_ASKS = rf"{_OBLIGES} | SHOULD | MAY | ^As[ ]an?[ ]"


def named_but_undefined(
    folder: FeatureFolder, cited: Iterable[Reference], vocabulary: Vocabulary
) -> tuple[Reference, ...]:
    """Where the feature has a missing id all the same, so that it may be defined in a way we do not read."""
    missing = dict.fromkeys(each.id for each in cited if each.is_sure and each.id not in vocabulary)
    if not missing:
        return ()
    labels = [
        (document, each)
        for document in (*folder.requirements, *folder.other_documents)
        for each in _labels_in(document)
    ]
    by_id = {loose_form(each.lead.id): each.lead.span for _, each in reversed(labels) if each.family}
    specs = {each.path for each in folder.requirements}
    by_number = {
        re.sub(r"^\D*0*|\..*", "", each.lead.id): each.lead.span
        for document, each in reversed(labels)
        if document.path in specs or basename(document.path).lower().startswith("requirements")
    }

    def place_of(name: str) -> Span | None:
        if family_of(name):
            return by_id.get(loose_form(name)) or next(_mentions(name, folder.requirements), None)
        group = name.partition(".")[0]
        return None if vocabulary.meaning(group) else by_number.get(group)

    return tuple(Reference(name, place) for name in missing if (place := place_of(name)))


def ids_set_out_in(document: Document) -> Iterator[Reference]:
    """Each in its loose form."""
    labels = (each.lead for each in _labels_in(document) if each.family)
    return (Reference(loose_form(each.id), each.span) for each in labels)


def _labels_in(document: Document) -> Iterator[Opening]:
    """A table of ids only sorts them, unless a row says what is asked for."""
    for each in openings(document.blocks):
        texts = each.row.cells if each.row else [each.lead.rest] if each.lead.is_bold else []
        is_a_label = each.lead.has_colon and (each.form == "line" or each.lead.is_bold)
        if each.form == "heading" or is_a_label or any(re.search(_ASKS, text.value) for text in texts):
            yield each


def _mentions(name: str, documents: list[Document]) -> Iterator[Span]:
    pattern = re.compile(rf"(?<![A-Za-z0-9-]){re.escape(name)}(?![A-Za-z0-9])")
    texts = (block.text for each in documents for block in each.blocks if block.kind != "fence")
    return (text.span(*match.span()) for text in texts if (match := pattern.search(text.value)))


def repeats_in_other_chapters(
    documents: list[Document], definitions: Iterable[Requirement | Element]
) -> frozenset[Span]:
    """An overview or a list of defects may use the same numbers again, and asks for nothing with them."""
    by_path = {each.path: (each, [one for one in each.blocks if one.level]) for each in documents}
    firsts: dict[str, Requirement | Element] = {}
    doubtful: set[Span] = set()
    sure: set[Span] = set()
    for each in definitions:
        first = firsts.setdefault(each.id, each)
        if first is not each and first.span.path in by_path and each.span.path in by_path:
            one, other = (_setting(*by_path[side.span.path], side) for side in (first, each))
            is_sure = one.chapter == other.chapter or (one.obliges and other.obliges)
            (sure if is_sure else doubtful).add(each.span)
    # A heading with no criteria is a group and its only member, in one place.
    return frozenset(doubtful - sure)


class _Setting(NamedTuple):
    chapter: str
    obliges: bool


def _setting(document: Document, headings: list[Block], definition: Requirement | Element) -> _Setting:
    line = definition.span.line
    at = bisect_right(headings, line, key=lambda each: each.line)
    level = headings[at - 1].level if at and headings[at - 1].line == line else 7
    above = (headings[each] for each in reversed(range(at)))
    chapter = next((each.text.value for each in above if each.level < level), "")
    text = "\n".join(document.lines[definition.extent.line - 1 : definition.extent.end_line])
    return _Setting(chapter, re.search(_OBLIGES, text) is not None)
