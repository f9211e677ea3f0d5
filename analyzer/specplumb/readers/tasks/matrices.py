"""Tables and lists that map requirements to tasks, apart from the tasks themselves."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.id_lists import IdListReader
from specplumb.readers.ids import Lead, family_of
from specplumb.readers.labels import labelled_in_row, names_tasks
from specplumb.readers.mentions import mentions_in
from specplumb.readers.openings import openings
from specplumb.readers.tasks.links import Tracer, is_a_bare_number
from specplumb.readers.translations import DEPENDS
from specplumb.syntax.blocks import Block, Row
from specplumb.syntax.markdown import Document

_OPENS_WITH_AN_ID = re.compile(r"(?:[^:→\n]{0,80}[:→])?[\W_]*+(?:[Tt]asks? )?[A-Z]+-?[0-9]")
_NEXT_MAPPING = re.compile(r"(?<=[,;] )[A-Z]{2,4}-?[0-9]++(?= ?(?:[=-]>|→|:))")
_OF_OTHER_IDS = re.compile(rf"(?xi) theme | decision | threat | {DEPENDS} | after | requires | needs | block")
"""Columns in which T1 is no task, or none that delivers the row."""
_NOT_ABOUT_WORK = re.compile(
    rf"(?xi) {DEPENDS} | \b(?: after | before | requires | needs | parallel | deferred | out[ ]of )\b"
)
"""As in "US2: depends on T001", which T001 does not deliver."""


def mapped_traces(document: Document, tracer: Tracer, tasks: IdListReader) -> Iterator[tuple[str, Reference]]:
    """Each task's id with a requirement set against it. A matrix is a summary, so none makes an error."""
    if tracer.vocabulary.families - {""} and tasks.vocabulary.families - {""}:
        pairs = _by_ids(document, tracer, tasks)
    else:
        pairs = (
            _by_titles(table.rows[0], row, tracer, tasks)
            for table in document.blocks
            for row in table.rows[1:]
        )
    for names, requirements in pairs:
        for reference in requirements:
            is_sure = reference.id in tracer.vocabulary
            yield from (
                (each.id, reference._replace(is_sure=is_sure))
                for each in names
                if each.id in tasks.vocabulary
            )


def _by_ids(
    document: Document, tracer: Tracer, tasks: IdListReader
) -> Iterator[tuple[list[Reference], list[Reference]]]:
    """Where both have letters, a row or an item that opens with one and goes on to the other."""
    blocks = list(filter(_may_map, document.blocks))
    columns_of_stories = cache(lambda at: _columns_of_stories(blocks[at]))
    for opening in openings(blocks):
        if opening.row is None:
            # A sentence on a story that goes on to name tasks is about their order.
            rest = opening.lead.rest
            is_a_list = opening.family != "US" or (not opening.word and _OPENS_WITH_AN_ID.match(rest.value))
            is_a_list = is_a_list and opening.word not in ("all", "every", "each")  # it sums up
            if opening.family in tracer.vocabulary.families and is_a_list:
                for first, by in _mappings(opening.lead):
                    yield from _delivered(first, [by], tracer, tasks)
            continue
        titled = zip(blocks[opening.at].rows[0].cells, opening.row.cells, strict=False)
        columns = [(title.value, cell) for title, cell in titled if cell.span().end >= opening.lead.span.end]
        # Two halves of a long table may stand side by side, under the same titles.
        starts = [at for at, (title, _) in enumerate(columns) if title == columns[0][0] and (title or not at)]
        on_order = columns_of_stories(opening.at) if opening.family == "US" else ()
        for start, end in pairwise([*starts, len(columns)]):
            first = columns[start][1]
            others = [
                cell
                for title, cell in columns[start + 1 : end]
                if not (_OF_OTHER_IDS.search(title) or title in on_order)
            ]
            if opening.family in tasks.vocabulary.families:
                # In a table of what may follow what, the stories are those of the later tasks.
                own = [each for each in others if not _named([each], tasks)]
                yield _named([first], tasks), tracer.cited([], own).traces
            elif opening.family in tracer.vocabulary.families and not _NOT_ABOUT_WORK.search(opening.word):
                yield from _delivered(first, others, tracer, tasks)


def _columns_of_stories(table: Block) -> set[str]:
    """In any language, a column that sets stories against stories is about their order."""
    return {
        title.value
        for row in table.rows[1:20]
        for title, cell in zip(table.rows[0].cells, row.cells, strict=False)
        if re.match(r"\W*US-?[0-9]", cell.value)
    }


def _mappings(lead: Lead) -> Iterator[tuple[Text, Text]]:
    """One line may hold several: "FR-1 → T1, T2; FR-2 → T3"."""
    text = lead.text
    heads = [
        (0, lead.match.end()),
        *(each.span() for each in _NEXT_MAPPING.finditer(text.value, lead.match.end())),
    ]
    for (start, end), (stop, _) in pairwise([*heads, (len(text.value), 0)]):
        yield text.slice(start, end), text.slice(end, stop)


def _delivered(
    requirement: Text, by: list[Text], tracer: Tracer, tasks: IdListReader
) -> Iterator[tuple[list[Reference], list[Reference]]]:
    if names := _named([each for each in by if not _is_about_order(each)], tasks):
        yield names, tracer.cited([], [requirement]).traces


def _is_about_order(text: Text) -> bool:
    """Not for an "after" in a remark that names no task, as in "T6 (shown after saving)"."""
    said = re.sub(r"(?<=[0-9]) ?\((?!deferred|out of)[^()0-9]*\)", "", text.value)
    return _NOT_ABOUT_WORK.search(said) is not None


def _may_map(block: Block) -> bool:
    return bool(block.rows) or (
        block.opens_item and not block.text.value.startswith("[") and not (block.item and block.item.depth)
    )


def _named(texts: list[Text], tasks: IdListReader) -> list[Reference]:
    """In running text, A1 would be a word. In a list it is an id."""
    return [
        each
        for text in texts
        for each in mentions_in(text, tasks.vocabulary, frozenset()).traces
        or [one for one in tasks(text).traces if one.id in tasks.vocabulary and not is_a_bare_number(one)]
    ]


def _by_titles(
    header: Row, row: Row, tracer: Tracer, tasks: IdListReader
) -> tuple[list[Reference], list[Reference]]:
    """Where bare numbers may be either, only the columns' titles tell."""
    cells = (cell for title, cell in zip(header.cells, row.cells, strict=False) if names_tasks(title.value))
    names = [each for cell in cells for each in tasks(cell).traces]
    values = [each for each in labelled_in_row(header, row) if each.kind == "traces"] if names else []
    return names, [
        each for each in tracer.cited(values).traces if each.id in tracer.vocabulary or not family_of(each.id)
    ]
