"""Reads a Kiro feature into the model."""

import re
from collections import Counter
from collections.abc import Iterator

from specplumb.formats.kiro.criteria import Criteria
from specplumb.formats.kiro.labels import labelled_values
from specplumb.formats.kiro.references import Targets, read_ids
from specplumb.formats.kiro.tasks import read_tasks
from specplumb.messages import shorten
from specplumb.model.elements import Citation
from specplumb.model.unit import Unit
from specplumb.readers.checklists import BOX_LINE, stray_boxes
from specplumb.readers.loader import Loader
from specplumb.syntax.inline import bare
from specplumb.syntax.markdown import Document

_CRITERION_LINE = r"^#+ (?:Requirement|要件) ?[0-9]|^[0-9][0-9.]* .*\b(?i:shall)\b"


def read(loader: Loader) -> Unit:
    patterns = {"requirements.md": _CRITERION_LINE, "bugfix.md": _CRITERION_LINE, "tasks.md": BOX_LINE}
    documents, lost = loader.markdown_by_name(patterns)

    criteria = Criteria()
    sources = [each for name in ("requirements.md", "bugfix.md") if (each := documents.get(name))]
    for source in sources:
        if not criteria.requirements:  # bugfix.md replaces the requirements, and numbers from 1.1 again
            criteria.read(source)
    targets = Targets(
        (each.id for each in criteria.requirements),
        (each.id for each in criteria.groups),
        "".join(each.source for each in sources),
    )
    misses = criteria.near_misses
    task_list, design = documents.get("tasks.md"), documents.get("design.md")
    tasks = read_tasks(task_list, targets, misses) if task_list else ()
    return Unit(
        **loader.basics(),
        requirements=tuple(criteria.requirements),
        tasks=tasks,
        elements=tuple(criteria.groups),
        near_misses=(*misses, *(stray_boxes(task_list) if task_list else ())),
        citations=tuple(_citations(design, targets)) if design else (),
        removals=tuple(criteria.removals),
        unread=frozenset("tasks" if name == "tasks.md" else "requirements" for name in lost - {"design.md"}),
        has_tasks_file="tasks.md" in documents,
        opts_out_of_tracing=bool(tasks) and not any(task.traces for task in tasks),
    )


def _citations(design: Document, targets: Targets) -> Iterator[Citation]:
    repeats: Counter[str] = Counter()
    for before, block in zip([None, *design.blocks], design.blocks, strict=False):
        for kind, value in labelled_values(block.text) if block.kind != "fence" else ():
            if kind == "validates":
                opening = block if value.line > block.line or before is None else before
                owner = shorten(
                    re.sub(r"^\w+ [0-9.]+:? ", "", bare(opening.text.value)).partition("Validates")[0], 60
                )
                repeats[owner] += 1
                cited = read_ids(value, targets)
                yield Citation(f"{owner} {repeats[owner]}", tuple(cited.traces), tuple(cited.ranges))
