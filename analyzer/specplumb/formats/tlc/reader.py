"""Reads a tlc feature into the model."""

import re
from collections.abc import Iterator

from specplumb.formats.tlc.stories import stories_of
from specplumb.model.elements import Reference, Requirement, Task
from specplumb.model.unit import Unit
from specplumb.readers.feature_folder import FeatureFolder
from specplumb.readers.fields import split_fields
from specplumb.readers.ids import family_of
from specplumb.readers.loader import Loader
from specplumb.readers.named_requirements import NamedRequirements
from specplumb.readers.paths import changed_files
from specplumb.readers.sections import prose_of
from specplumb.readers.tasks.draft import TaskDraft
from specplumb.readers.tasks.links import Tracer
from specplumb.readers.tasks.plan import Plan
from specplumb.readers.vocabulary import Vocabulary

_DOCUMENTS = ("spec.md", "design.md", "tasks.md", "context.md")
_PUT_OFF = re.compile(
    r"(?i)\b(?:deferred|dropped|removed|cancell?ed|superseded|reserved|unused|buffer|out of scope|n/a)\b"
)


def read(loader: Loader) -> Unit:
    folder = FeatureFolder(loader, ("spec.md",), r"^\| *[A-Z]+-[0-9]")
    named = NamedRequirements(folder.requirements, rows_define=True)
    ids = [each.id for each in named.requirements] + [each.id for each in named.elements]
    vocabulary = Vocabulary(
        ids, (), named.aliases, lambda name: folder.defined_elsewhere(name, ids), named.divisible
    )
    # The table only gathers the ids, which a story may give anywhere in its text.
    tracer = Tracer(
        vocabulary, is_in_doubt=lambda each: re.search(rf"\b{re.escape(each.id)}\b", folder.text) is not None
    )
    plan = Plan(
        folder.task_lists, tracer, loader.settings.words, every_box=False, also_maps=folder.requirements
    )
    tasks = tuple(_with_files(draft, task) for draft, task, _ in plan.tasks())
    if not any(task.depends for task in tasks):  # "Depends on" is its order, where that is given
        tasks = tuple(task._replace(turn=turn) for turn, task in enumerate(tasks))
    cited = {family_of(each.id) for task in tasks for each in task.traces if each.is_sure}
    rows = {row.text.value for each in folder.requirements for block in each.blocks for row in block.rows}
    return Unit(
        **folder.basics(),
        requirements=tuple(_with_need(named, cited, rows, _not_yet_planned(rows, tasks))),
        tasks=tasks,
        elements=(*named.elements, *folder.borrowed.values()),
        near_misses=tuple(folder.stray_boxes()),
        removals=tuple(named.removals),
        stories=tuple(each for spec in folder.requirements for each in stories_of(named.requirements, spec)),
        doubtful=plan.doubtful,
        echoes=plan.echoes,
        traces_all=plan.traces_all,
        opts_out_of_tracing=bool(tasks) and not cited,
    )


def _with_need(
    named: NamedRequirements, cited: set[str], rows: set[str], later: set[str]
) -> Iterator[Requirement]:
    """One needs a task if tasks cite its series, unless its row puts it off or names the task itself."""
    excused = (
        named.in_ranges
        | later
        | {
            name
            for row in rows
            if _PUT_OFF.search(row) or re.search(r"\bT[0-9]", row)
            for name in re.findall(r"[\w-]+", row)
        }
    )
    for each in named.requirements:
        is_due = (not cited or family_of(each.id) in cited) and not _PUT_OFF.search(each.title)
        yield each._replace(needs_task=is_due and each.id not in excused)


def _not_yet_planned(rows: set[str], tasks: tuple[Task, ...]) -> set[str]:
    """P1 is the first release. A plan that has nothing of a later priority stops short of it on purpose."""
    by_priority: dict[str, set[str]] = {}
    for row in rows:
        if match := re.match(r"[\W_]*+([\w-]+)[^|]*\|\W*+(P[2-9])\b", row):
            by_priority.setdefault(match[2], set()).add(match[1])
    traced = {each.id for task in tasks for each in task.traces}
    return {name for names in by_priority.values() if names.isdisjoint(traced) for name in names}


def _with_files(draft: TaskDraft, task: Task) -> Task:
    task = task._replace(known_by=task.title if draft.lead is None else None)
    if "[P]" not in draft.blocks[0].text.value or draft.row:
        return task
    fields = (field for text in prose_of(draft.blocks) for field in split_fields(text, ("where",)))
    files: Iterator[Reference] = (
        file for field in fields if field.key == "where" for file in changed_files(field.value, _DOCUMENTS)
    )
    # Its [P] tasks run together once what they depend on is done, whatever heading they stand under.
    after = ", ".join(sorted({each.id for each in task.depends})) or "nothing"
    return task._replace(files=tuple(files), parallel_group=f"[P] after {after}")
