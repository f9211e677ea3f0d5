"""Kiro's task list: boxes and headings, whose tree is in their numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from specplumb.errors import Unreadable
from specplumb.formats.kiro.references import Names, labelled_values, read_ids
from specplumb.model.elements import Reference, Task
from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.readers.checklists import (
    Box,
    box_of,
    changed_files,
    enclosing_items,
    extent_of,
    item_blocks,
    prose_of,
)
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import plain
from specplumb.syntax.json_nodes import parse_json
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import Mapping, Scalar, Sequence

_NUMBER = r"(?P<id>[0-9]{1,4}(?:\.[0-9]{1,4}){0,5}[a-z]?)"
_BOX_ID = re.compile(
    r"[^\w~(\[]*+(?:(?i:task) +)?(?P<id>(?:T|TASK)-?[0-9]{1,4}|[0-9]{1,4}(?:\.[0-9]{1,4}){0,5}[a-z]?)"
    r"(?P<dot>[.:)])?(?:\*\*|__|`)?(?P<star>\\?\*)?:?(?:\s++|$|(?=[^\x00-\u2fff]))"
)
_HEADING_ID = re.compile(rf"(?:\[.\] |[^\w\s] )?[*_]*+(?i:task|タスク) *{_NUMBER}(?![\w-])[*_\s.:：–—-]*+")
_EDITS_A_FILE = re.compile(
    r"(?i)[*_]*(?:create|update|modify|edit|rewrite|extend|files?[*_]*:|in)[*_]* +(?:file +)?`?[\w./]"
)


@dataclass
class _Draft:
    name: Reference
    title: Text
    blocks: list[Block]
    box: Box | None = None
    """None for a heading."""
    optional: bool = False
    steps: list[bool] = field(default_factory=list)
    """Whether each box below it is ticked."""


def read_tasks(document: Document, requirements: Names, misses: list[NearMiss]) -> tuple[Task, ...]:
    drafts = _drafts(document)
    names = Names(each.name.id for each in drafts)
    ids = {each.name.id for each in drafts}
    waves = _waves(document, ids, misses)
    tasks = []
    for draft in drafts:
        name, title = (
            draft.name.id,
            plain(draft.title.lines()[0].value if _has_labels(draft.title) else draft.title.value),
        )
        parent = name.rpartition(".")[0]
        values = list(_labelled(draft.blocks))
        cited = [read_ids(value, requirements) for kind, value in values if kind != "depends"]
        is_parallel = "(P)" in draft.title.value
        group = (
            f"wave {waves[name]}"
            if name in waves
            else f"(P) under {parent or 'the plan'}"
            if is_parallel
            else ""
        )
        is_ticked_heading = any(mark in draft.blocks[0].text.value for mark in ("✅", "[x]", "[X]"))
        tasks.append(
            Task(
                *draft.name,
                extent_of(document, draft.blocks),
                title.removeprefix("(P) "),
                done=draft.box.done if draft.box else all(draft.steps) if draft.steps else is_ticked_heading,
                traces=tuple(reference for each in cited for reference in each.traces),
                ranges=tuple(written for each in cited for written in each.ranges),
                depends=tuple(
                    each
                    for kind, value in values
                    if kind == "depends"
                    for each in read_ids(value, names).traces
                ),
                prose=(draft.title, *prose_of(draft.blocks[1:])),
                files=_files(draft) if group else (),
                wave=waves.get(name),
                parallel_group=group,
                parent=parent if parent in ids else "",
                optional=draft.optional,
                needs_trace=not (
                    cited or name.startswith("#") or re.search(r"(?i)checkpoint|チェックポイント", title)
                ),
                positional=True,
            )
        )
    return tuple(tasks)


def _labelled(blocks: list[Block]) -> Iterator[tuple[str, Text]]:
    """A label with nothing after it may have its ids in sub-items."""
    for index, block in enumerate(blocks):
        for kind, value in labelled_values(block.text) if block.kind != "fence" else ():
            yield kind, value
            if block.opens_item and index and not value.value.strip("*_ "):
                yield from ((kind, text) for text in prose_of(item_blocks(blocks, index)[1:]))


def _has_labels(text: Text) -> bool:
    return "\n" in text.value and any(labelled_values(text))


def _drafts(document: Document) -> list[_Draft]:
    drafts: list[_Draft] = []
    by_item: dict[int, _Draft] = {}
    seen: set[str] = set()
    headings: list[_Draft] = []  # the heading tasks that are open, outermost first
    last: _Draft | None = None
    for block in document.blocks:
        box = box_of(block)
        if block.level and not box:
            headings, last = [each for each in headings if each.blocks[0].level < block.level], None
            if match := _HEADING_ID.match(block.text.value):
                drafts.append(
                    _Draft(
                        Reference(match["id"], block.text.span(*match.span("id"))),
                        block.text.slice(match.end()),
                        [block],
                    )
                )
                headings.append(drafts[-1])
                continue
        holder = next((by_item[id(item)] for item in enclosing_items(block) if id(item) in by_item), None)
        if box:
            draft = _from_box(box, holder or (headings[-1] if headings else None), seen, len(drafts) + 1)
            for heading in [] if box.optional else headings:
                heading.steps.append(box.done)
            if draft:
                last = by_item[id(block.item)] = draft
                drafts.append(draft)
                seen.add(draft.name.id)
                continue
        # A sub-item that lost its indentation, or a line of references, belongs to the task above.
        follows_last = last and (block.item or (not headings and any(labelled_values(block.text))))
        if owner := holder or (last if follows_last else None) or (headings[-1] if headings else None):
            owner.blocks.append(block)
    return drafts


def _from_box(box: Box, holder: _Draft | None, seen: set[str], position: int) -> _Draft | None:
    """None if the box is a step of the task that holds it."""
    match = _BOX_ID.match(box.text.value)
    if match and match["id"].isdigit() and not match["dot"] and box.text.value[match.end() :][:1].islower():
        match = None  # "4 pages load"
    if match and (holder is None or ("." in match["id"] and match["id"] != holder.name.id)):
        name = Reference(match["id"], box.text.span(*match.span("id")))
        return _Draft(
            name, box.text.slice(match.end()), [box.block], box, box.optional or bool(match["star"])
        )
    if holder:
        return None
    number = box.block.item and box.block.item.number
    name = Reference(
        str(number) if number and str(number) not in seen else f"#{position}", box.text.lines()[0].span()
    )
    return _Draft(name, box.text, [box.block], box, box.optional)


def _files(draft: _Draft) -> tuple[Reference, ...]:
    """Kiro has no field for them: those in the title, and the object of each "Create …" or
    "Update …" line.
    """
    lines = [
        block.text for block in draft.blocks[1:] if block.opens_item and _EDITS_A_FILE.match(block.text.value)
    ]
    objects = [
        file
        for line in lines
        for file in list(changed_files(line))[:1]
        if file.span.column - line.span().column < 20
    ]
    return (*changed_files(draft.title), *objects)


def _waves(document: Document, ids: set[str], misses: list[NearMiss]) -> dict[str, int]:
    waves: dict[str, int] = {}
    for block in document.blocks:
        if block.kind != "fence" or '"waves"' not in block.text.value:
            continue
        try:
            data = parse_json(block.text)
        except Unreadable as error:
            place = block.text.span()._replace(
                line=error.line, column=error.column, end_line=error.line, end_column=error.column
            )
            misses.append(NearMiss(place, f"The dependency graph was not read: {error}.", "waves"))
            continue
        listed = data.get("waves") if isinstance(data, Mapping) else None
        for position, wave in enumerate(listed.items if isinstance(listed, Sequence) else ()):
            number = (wave.text("id") or wave.text("wave")) if isinstance(wave, Mapping) else None
            members = wave.get("tasks") if isinstance(wave, Mapping) else wave
            for member in members.items if isinstance(members, Sequence) else ():
                name = (
                    member.text
                    if isinstance(member, Scalar)
                    else member.text("id")
                    if isinstance(member, Mapping)
                    else None
                )
                if name and name.value in ids:
                    waves.setdefault(
                        name.value,
                        int(number.value)
                        if number and re.fullmatch("[0-9]{1,6}", number.value)
                        else position,
                    )
                elif name:
                    misses.append(
                        NearMiss(
                            name.span(),
                            f"The dependency graph names {name.value}, which is no task. "
                            "Correct or remove it.",
                            name.value,
                            "wave",
                        )
                    )
    return waves
