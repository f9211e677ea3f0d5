"""Kiro's tasks, whose tree is in their numbers."""

import re
from collections.abc import Iterator

from specplumb.formats.kiro import FILES
from specplumb.formats.kiro.labels import labelled_values
from specplumb.formats.kiro.references import Targets, read_ids
from specplumb.formats.kiro.task_outline import Outline, TaskDraft
from specplumb.formats.kiro.waves import read_waves
from specplumb.model.elements import Reference, Task
from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.readers.paths import changed_files
from specplumb.readers.sections import extent_of, item_blocks, prose_of
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import bare, plain
from specplumb.syntax.markdown import Document

_EDITS_A_FILE = re.compile(
    r"""
    [*_]* (?: create|update|modify|edit|rewrite|extend | files?[*_]*: | in ) [*_]* [ ]+
    (?:file[ ]+)? `?[\w./]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CHECKPOINT = re.compile(r"(?i)checkpoint|チェックポイント")
_DOCUMENTS = (*FILES, "research.md")


def read_tasks(document: Document, requirements: Targets, misses: list[NearMiss]) -> tuple[Task, ...]:
    drafts = Outline(document).drafts
    ids = {each.id for each in drafts}
    waves = read_waves(document, ids, misses)
    tasks = Targets(each.id for each in drafts)
    return tuple(
        _in_order(_task(document, each, requirements, tasks), each, ids, waves.get(each.id))
        for each in drafts
    )


def _task(document: Document, draft: TaskDraft, requirements: Targets, tasks: Targets) -> Task:
    title = draft.title.value
    if "\n" in title and any(labelled_values(draft.title)):
        title = title.partition("\n")[0]
    words = bare(title)
    values = list(_labelled(draft.blocks))
    cited = [read_ids(value, requirements) for kind, value in values if kind != "depends"]
    needed = [read_ids(value, tasks) for kind, value in values if kind == "depends"]
    return Task(
        draft.id,
        draft.span,
        extent_of(document, draft.blocks),
        plain(title).removeprefix("(P) "),
        status="done" if draft.done else "open",
        optional=draft.optional,
        traces=tuple(reference for each in cited for reference in each.traces),
        ranges=tuple(written for each in cited for written in each.ranges),
        needs_trace=not (cited or draft.id.startswith("#") or _CHECKPOINT.search(words)),
        depends=tuple(reference for each in needed for reference in each.traces),
        prose=(draft.title, *prose_of(draft.blocks[1:])),
        known_by=words.removeprefix("(P) "),
    )


def _in_order(task: Task, draft: TaskDraft, ids: set[str], wave: int | None) -> Task:
    """With its parent, and the tasks that may run beside it."""
    parent = task.id.rpartition(".")[0]
    group = f"(P) under {parent or 'the plan'}" if "(P)" in draft.title.value else ""
    if wave is not None:
        group = f"wave {wave}"
    return task._replace(
        parent=parent if parent in ids else "",
        wave=wave,
        parallel_group=group,
        files=_files(draft) if group else (),
    )


def _labelled(blocks: list[Block]) -> Iterator[tuple[str, Text]]:
    """A label with nothing after it may have its ids in sub-items."""
    for index, block in enumerate(blocks):
        for kind, value in labelled_values(block.text) if block.kind != "fence" else ():
            yield kind, value
            if block.opens_item and index and not value.value.strip("*_ "):
                yield from ((kind, text) for text in prose_of(item_blocks(blocks, index)[1:]))


def _files(draft: TaskDraft) -> tuple[Reference, ...]:
    """Kiro has no field for them: those in the title and the object of each "Create …" or "Update …" line."""
    files = list(changed_files(draft.title, _DOCUMENTS))
    for block in draft.blocks[1:]:
        if block.opens_item and _EDITS_A_FILE.match(block.text.value):
            file = next(changed_files(block.text, _DOCUMENTS), None)
            if file and file.span.column - block.text.span().column < 20:
                files.append(file)
    return tuple(files)
