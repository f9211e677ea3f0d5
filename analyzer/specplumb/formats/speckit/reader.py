"""Reads a Spec Kit feature into the model."""

from specplumb.formats.speckit.spec import Spec
from specplumb.formats.speckit.tasks import read_tasks
from specplumb.model.files import NearMiss
from specplumb.model.unit import Unit
from specplumb.readers.checklists import BOX_LINE, stray_boxes
from specplumb.readers.loader import Loader


def read(loader: Loader) -> Unit:
    patterns = {"spec.md": r"^\W*(?:[A-Z]+-[0-9]{3}|User Story [0-9])", "tasks.md": BOX_LINE}
    documents, lost = loader.markdown_by_name(patterns)
    spec, task_list = Spec(documents.get("spec.md")), documents.get("tasks.md")
    misses: list[NearMiss] = list(stray_boxes(task_list)) if task_list else []
    tasks = read_tasks(task_list, [each.id for each in spec.requirements], misses) if task_list else ()
    kinds = {"spec.md": "requirements", "tasks.md": "tasks"}
    return Unit(
        **loader.basics(),
        requirements=tuple(spec.requirements),
        tasks=tasks,
        near_misses=tuple(misses),
        removals=tuple(spec.removals),
        unread=frozenset(kind for name, kind in kinds.items() if name in lost),
        has_tasks_file="tasks.md" in documents,
        opts_out_of_tracing=bool(tasks) and not any(task.traces for task in tasks),
    )
