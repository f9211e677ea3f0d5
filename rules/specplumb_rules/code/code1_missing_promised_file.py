"""A ticked task promises a source file that no commit has had.

That proves the path wrong, and not the work undone: more often it went into another file. So a path is
reported only if no file of much that name exists or ever did, in any folder; if the task says to make it,
with no "or", "if" or "instead"; and if no task of any spec deletes it. Where half of a spec's ten or more
paths never existed, the code is most likely in another repository, and there is one note. It needs the whole
history.

## Bad

`specs/001-loans/spec.md`:

```markdown
- **FR-001**: The library MUST record each loan.
```

`src/ledger.py`:

```python
def record(loan): ...
```

`specs/001-loans/tasks.md`:

```markdown
- [x] T001 Create the loan record in src/loans.py
```

## Good

```markdown
- [x] T001 Create the loan record in src/ledger.py
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Edit, Fix, Problem, Reference, Task, Unit, rule
from specplumb.messages import shorten
from specplumb.model.elements import is_made_up
from specplumb.model.finding import Cause
from specplumb.model.unit import Spec
from specplumb.readers.code_files import is_test, words_in
from specplumb.readers.promises import named_files, named_sources, promised_files
from specplumb.readers.removals import removed_names, tasks_undone_by
from specplumb.sources.paths import basename, parent

_Named = tuple[Task, Reference]
_FEWEST_FOR_A_NOTE = 10
_SKIPPED = "The files that ticked tasks promise were not checked for CODE1"
_ADVICE = "Correct the path or untick the task."


@rule("CODE1", "missing-promised-file", "warning", needs="traced", judges_ticks=True)
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for spec in unit.as_specs() if unit.closure != "rejected" else ():
        # What is said of a path is slow to read, so it is read last, and of as few as can be.
        named = [(task, each) for task in spec.tasks if task.done for each in named_sources(task)]
        paths = sorted({each.id for _, each in named})
        absent = {each for each in paths if not context.has_file(each) and not context.has_had(each)}
        if absent and context.has_had(min(absent)) is None:
            if _broken_promises(absent, named, spec, context):
                context.skip_for_lack_of_history(_SKIPPED)
            continue
        near = {each for each in sorted(absent) if context.has_had_folder(each.partition("/")[0])}
        note = _note_on(absent, named, spec)
        if note and near:  # it must not stand in for warnings on the strength of mere mentions
            promises = [(task, each) for task in spec.tasks if task.done for each in promised_files(task)]
            note = _note_on(absent, promises, spec)
        yield from [note] if note else _each_file(_broken_promises(near, named, spec, context), spec, context)


def _note_on(absent: set[str], named: list[_Named], spec: Spec) -> Problem | None:
    paths = {each.id for _, each in named}
    if len(paths) < _FEWEST_FOR_A_NOTE or 2 * len(absent & paths) < len(paths):
        return None
    message = (
        f"{len(absent & paths)} of the {len(paths)} source files that this spec's ticked tasks name are in "
        "no commit. If the code is in this repository, correct the paths."
    )
    first = next(each for _, each in named if each.id in absent)
    return Problem(first.span, message, basename(spec.path), "most", level="note")


def _broken_promises(absent: set[str], named: list[_Named], spec: Spec, context: Context) -> list[_Named]:
    tasks = {id(task): task for task, each in named if each.id in absent}.values()
    promises = [(task, each) for task in tasks for each in promised_files(task) if each.id in absent]
    removed = removed_names(spec.tasks) if promises else ()
    undone = tasks_undone_by(spec.tasks) if promises else ()
    kept = (
        (task, each) for task, each in promises if not (basename(each.id) in removed or task.id in undone)
    )
    return [
        (task, each)
        for task, each in kept
        if not (context.is_out_of_view(each.id) or context.is_deleted_by_a_task(basename(each.id)))
    ]


def _each_file(missing: list[_Named], spec: Spec, context: Context) -> Iterator[Problem]:
    spoken_for = {basename(each.id) for task in spec.tasks for each in named_files(task)} if missing else ()
    for task, file in missing:
        others = [each for each in context.files_near(file.id) if basename(each) not in spoken_for]
        likely = _likeliest(file.id, others)
        guess = f" Did you mean {likely}?" if likely else ""
        fix = Fix(f"Replace with {likely}", (Edit(file.span, likely),), False) if likely else None
        name = f'"{shorten(task.title, 40)}"' if is_made_up(task.id) else task.id
        label = f"Task {name}" if name[0].isdigit() else name
        message = f"{label} is ticked, but no commit has had {file.id}. {_ADVICE}{guess}"
        cause = Cause(
            f"No commit has had {file.id}, which ticked tasks promise: ", name, f". {_ADVICE}{guess}"
        )
        yield Problem(file.span, message, task.id, file.id, fix=fix, cause=cause)


def _likeliest(path: str, others: list[str]) -> str | None:
    """The one file whose name is the same but for a word or a slip, if there is just one."""
    from difflib import SequenceMatcher

    def is_like(other: str) -> bool:
        ours, theirs = words_in(path), words_in(other)
        shared, whole = {*ours} & {*theirs}, {*ours} | {*theirs}
        is_a_slip = SequenceMatcher(None, "".join(ours), "".join(theirs)).ratio() >= 0.9
        is_backed = len(shared) > 1 or basename(parent(other)) == basename(parent(path))
        return is_a_slip or (is_backed and len(shared) * 2 >= len(whole) and len(whole) - len(shared) <= 1)

    kind = re.sub("x$", "", path.rpartition(".")[2]), is_test(path)
    alike = [
        each
        for each in others
        if (re.sub("x$", "", each.rpartition(".")[2]), is_test(each)) == kind and is_like(each)
    ]
    alike = [each for each in alike if parent(each) == parent(path)] or alike
    return alike[0] if len(alike) == 1 else None
