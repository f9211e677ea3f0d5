"""What Kiro adds to a task: a tree in its number, its turn, `(P)` and waves."""

import re

from specplumb.formats.kiro import FILES
from specplumb.formats.kiro.boundaries import boundaries_in
from specplumb.formats.kiro.waves import read_waves
from specplumb.model.elements import Reference, Task
from specplumb.model.files import NearMiss
from specplumb.readers.paths import changed_files
from specplumb.readers.tasks.draft import TaskDraft
from specplumb.readers.tasks.plan import Plan, without_links
from specplumb.syntax.inline import bare
from specplumb.syntax.markdown import Document

_EDITS_A_FILE = re.compile(
    r"""
    [*_]* (?: create|update|modify|edit|rewrite|extend | files?[*_]*: | in ) [*_]* [ ]+
    (?:file[ ]+)? `?[\w./]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CHECKPOINT = re.compile(r"(?i)checkpoint|チェックポイント")
_IS_A_CHECKPOINT = re.compile(
    r"""(?xi) \W* (?: (?: final | phase[ ]\w+ | mvp ) \W+ ){0,2}
    (?: checkpoint (?! [ ][a-z]+[ ](?:for|to|in)\b ) \b | (?:最終)? チェックポイント )"""
)
_DOCUMENTS = (*FILES, "research.md")
_OPENS_WITH_A_POSITION = re.compile(r"(?i)[^\w~(\[]*+(?:task +)?(?:T|TASK)?-?[0-9]")


def kiro_tasks(plan: Plan, documents: list[Document], misses: list[NearMiss]) -> tuple[Task, ...]:
    ids = {each.id for each in plan.drafts}
    # A lone task 6.5 was put in between 6 and 7, and is no part of 6.
    parents = ids & {each.id.rpartition(".")[0] + each.run for each in plan.drafts if not _is_put_in(each)}
    indenting = {each.id.rpartition(".")[0] + each.run for each in plan.drafts if _is_indented(each)}
    waves = read_waves(documents[0], ids, misses) if documents else {}
    tasks: list[Task] = []
    last_turns: dict[str, int] = {}
    for draft, task, values in plan.tasks():
        words = _wording(draft)
        parent = task.id.rpartition(".")[0] + draft.run
        is_put_in = _is_put_in(draft) and parent in indenting
        is_parallel = "(P)" in draft.tags.value + draft.title.value
        group = f"(P) under {parent or 'the plan'}" if is_parallel else ""
        # cc-sdd: (P) says that a task does not depend on the peers just before it.
        last_turns[parent] = last_turns.get(parent, len(tasks)) if is_parallel else len(tasks)
        if task.id in waves:
            group = f"wave {waves[task.id]}"
        has_label = any(each.kind in ("traces", "validates") for each in values)
        tasks.append(
            task._replace(
                title=task.title.removeprefix("(P) "),
                needs_trace=not (has_label or task.id.startswith("#") or _CHECKPOINT.search(words)),
                known_by=words.removeprefix("(P) "),
                parent=parent if parent in parents and not is_put_in else _grandparent(draft, ids),
                turn=last_turns[parent],
                is_checkpoint=_IS_A_CHECKPOINT.match(words) is not None,
                wave=waves.get(task.id),
                parallel_group=group,
                files=_files(draft) if group else (),
                boundaries=tuple(boundaries_in(task.prose)) if is_parallel else (),
            )
        )
    return tuple(tasks)


def with_shadowed_criteria(tasks: tuple[Task, ...], criteria: set[str]) -> tuple[Task, ...]:
    """Where there is both a criterion 1.2 and a "Requirement 1.2", the ids beside it tell which is meant."""
    shadowed = {name[:-1] for name in criteria if name.endswith("#")}
    if not shadowed:
        return tasks
    with_own = {each.id.rpartition(".")[0] for task in tasks for each in task.traces if each.id in criteria}

    def meant(reference: Reference, task: Task) -> Reference:
        if reference.id not in shadowed:
            return reference
        group = reference.id.rpartition(".")[0]
        beside = any(each.id in criteria and each.id.rpartition(".")[0] == group for each in task.traces)
        if beside or reference.id in with_own:
            return reference._replace(id=f"{reference.id}#", written=reference.written or reference.id)
        return reference

    return tuple(task._replace(traces=tuple(meant(each, task) for each in task.traces)) for task in tasks)


def _grandparent(draft: TaskDraft, ids: set[str]) -> str:
    """Task 5.1.1 is a part of 5, if 5.1 is only a heading."""
    name = draft.id.rpartition(".")[0].rpartition(".")[0] + draft.run
    return name if name in ids else ""


def _is_put_in(draft: TaskDraft) -> bool:
    return draft.id.endswith(".5") and not _is_indented(draft)


def _is_indented(draft: TaskDraft) -> bool:
    item = draft.blocks[0].item
    return bool(item and item.depth)


def _wording(draft: TaskDraft) -> str:
    """What baselines know it by: its words after a plain number, or else all that follows its box."""
    is_whole = draft.box and not _OPENS_WITH_A_POSITION.match(draft.box.text.value)
    return bare(without_links(draft.box.text if draft.box and is_whole else draft.title))


def _files(draft: TaskDraft) -> tuple[Reference, ...]:
    """Kiro has no field for them: those in the title and the object of each "Create …" or "Update …" line."""
    files = list(changed_files(draft.title, _DOCUMENTS))
    for block in draft.blocks[1:]:
        if block.opens_item and _EDITS_A_FILE.match(block.text.value):
            file = next(changed_files(block.text, _DOCUMENTS), None)
            if file and file.span.column - block.text.span().column < 20:
                files.append(file)
    return tuple(files)
