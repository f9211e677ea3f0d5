"""The ids that may stand at the cursor.

An id is put there on trial, and the format's own reader says what it makes of it. So no label is listed
here, and every way of writing a trace that is read is also completed.
"""

import re
from collections.abc import Iterator

from lsprotocol import types

from specplumb.lint.edits import apply_edits
from specplumb.lsp.places import Places
from specplumb.messages import shorten
from specplumb.model.elements import is_made_up
from specplumb.model.finding import Edit
from specplumb.model.site import Site
from specplumb.model.symbols import Link, Symbol
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.syntax.encoding import decode

TRIGGERS = (" ", "[", "@")
_WORD_BEFORE = re.compile(r"[^\W_][\w.-]*$")
_WORD_AFTER = re.compile(r"(?:[.-]?[^\W_])*")
_LONGEST_ID = 100
_OF_TASKS = ("depends", "needed by", "addressed by", "tracks")


def completions(
    places: Places, path: str, position: types.Position, is_asked: bool
) -> list[types.CompletionItem]:
    """Unless it `is_asked` for, a space offers ids only after a label or a comma."""
    row, column = places.point(path, position)
    line = places.lines.line(path, row)
    before, after = line[: column - 1], line[column - 1 :]
    if not (is_asked or re.search(r"(?:[:：,][*_ ]*|\bon |[\[@])$", before[-_LONGEST_ID:])):
        return []
    start, rest = _WORD_BEFORE.search(before[-_LONGEST_ID:]), _WORD_AFTER.match(after)
    typed = start[0] if start else ""
    word = Span(path, row, column - len(typed), row, column + len(rest[0] if rest else ""))
    for site in places.workspace.sites_of(path):
        unit = places.workspace.catalog.unit(site)
        for link in _readings(places, site, unit, word):
            # Running text may mention an id anywhere, which is no reason to offer one after each comma.
            if link.is_sure or is_asked:
                kept = len(_start_of_range(typed, unit))
                return _items(unit, link, word._replace(column=word.column + kept), places)
    return []


def _start_of_range(typed: str, unit: Unit) -> str:
    """The `1.1-` of `1.1-1.`, behind which the id to complete begins."""
    ids = unit.table.all_ids
    if any(each.startswith(typed) for each in ids):
        return ""
    marks = re.finditer(r"-|\.\.", typed)
    return next((typed[: each.end()] for each in marks if typed[: each.start()] in ids), "")


def _readings(places: Places, site: Site, unit: Unit, word: Span) -> Iterator[Link]:
    """What one id of each sort would be there."""
    catalog = places.workspace.catalog
    file = decode(catalog.project.source.read(word.path))
    samples = {
        (each.space, each.kind in ("task", "decision") and each.kind): each.id
        for each in reversed(unit.symbols)
        if _is_citable(each) and each.span[:2] != word[:2]
    }
    found = []
    for (space, kind), name in sorted(samples.items(), key=str):
        text = apply_edits({word.path: file.raw}, [(Edit(word, name),)])[0][word.path]
        trial = catalog.with_buffers({word.path: file.encode(text)}).unit(site)
        there = (each for each in trial.links if each.span.holds(word.path, *word.start))
        found += [
            (not (each.space == space and trial.table.target(each)), kind != "task", each)
            for each in there
            if each.form != "implied"
        ]
    return (link for *_, link in sorted(found, key=lambda each: each[:2]))


def _items(unit: Unit, link: Link, word: Span, places: Places) -> list[types.CompletionItem]:
    """In the order of the document, without the element's own id and those that the line names already."""
    beside = (each for each in unit.links if each.span[:2] == word[:2] and each.span[:3] != word[:3])
    named = {each.id for each in beside if each.form == "literal" and each.relation == link.relation}
    before = places.lines.line(word.path, word.line)[: word.column - 1]

    def replaced(name: str) -> types.Range:
        """With the words of it that are typed already, such as "Property "."""
        heads = (name[: each.end()] for each in re.finditer(" ", name))
        typed = max((len(each) for each in heads if before.endswith(each)), default=0)
        return places.range(word._replace(column=word.column - typed))

    own = {link.owner} if link.space == unit.TASK_SPACE else set()
    fitting = {
        each.id: each
        for each in unit.symbols
        if _is_citable(each) and _fits(unit, each, link) and each.id not in named | own
    }
    return [
        types.CompletionItem(
            label=each.id,
            kind=types.CompletionItemKind.Reference,
            detail=shorten(_title(unit, each), 200) or each.kind,
            label_details=types.CompletionItemLabelDetails(description=shorten(_title(unit, each), 60)),
            sort_text=f"{rank:06}",
            text_edit=types.TextEdit(replaced(each.id), each.id),
        )
        for rank, each in enumerate(fitting.values())
    ]


def _fits(unit: Unit, symbol: Symbol, link: Link) -> bool:
    if link.relation == "tags":
        return symbol.kind in ("task", "requirement")
    if (symbol.space, symbol.scope) != (link.space, link.scope):
        return False
    if link.relation == "follows" or symbol.kind == "decision":
        return link.relation == "follows" and symbol.kind == "decision"
    return (symbol.kind == "task") == (link.relation in _OF_TASKS) or link.relation == "mentions"


def _title(unit: Unit, symbol: Symbol) -> str:
    requirement = None if symbol.space else unit.requirement_by_id.get((symbol.scope, symbol.id))
    return symbol.title or (requirement.text.value if requirement else "")


def _is_citable(symbol: Symbol) -> bool:
    return not is_made_up(symbol.id)
