"""Tasks that run at the same time name the same file, or only some tasks have a wave.

Tasks of one wave are handed out together, so two edits of one file will collide. In Spec Kit this
concerns `[P]` tasks under one heading, unless a dependency orders them. In Kiro, Spec Kit and tlc it
is a note once one of the two is done. cc-sdd's `(P)` tasks must not share a `_Boundary:_` either.
One name is two files if one task speaks of the backend and the other of the frontend.

## Bad

`.specs/export/tasks.md`:

```markdown
### t-writer: Write the rows
> **Files:** src/export.py
> **Wave:** 1

### t-accents: Keep accents
> **Files:** src/export.py
> **Wave:** 1
```

## Good

```markdown
### t-writer: Write the rows
> **Files:** src/export.py
> **Wave:** 1

### t-accents: Keep accents
> **Files:** src/export.py
> **Wave:** 2
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, Reference, Related, Task, Unit, rule
from specplumb.model.finding import Cause
from specplumb.model.graph import reachable

_PART = r"\b(?:backend|frontend|mobile)\b"


@rule("P10", "parallel-file-clash", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    if "waves-cover-all" in context.traits and any(task.wave is not None for task in unit.tasks):
        for task in unit.tasks:
            if task.wave is None:
                yield Problem(
                    task.span, f"{task.id} has no wave, though other tasks do. Give it one.", task.id, "wave"
                )
    yield from _shared_boundaries(unit)
    last_named: dict[tuple[str, str, str], tuple[Task, Reference]] = {}
    firsts: dict[tuple[str, str, str, bool], Task] = {}
    for task in unit.tasks:
        for file in task.files if task.parallel_group else ():
            other, other_file = last_named.get((task.scope, task.parallel_group, file.id), (task, file))
            last_named[task.scope, task.parallel_group, file.id] = task, file
            is_other_work = other.id != task.id and other.span != task.span  # one line may define a range
            if not is_other_work or ("/" not in file.id and _are_of_different_parts(file.id, task, other)):
                continue
            if task.wave is not None or not _are_ordered(unit, task, other):
                advice = (
                    "Move one to another wave."
                    if task.wave is not None
                    else "Make one depend on the other, or run them in turn."
                )
                message = (
                    f"{task.id} and {other.id} both change {file.id}, "
                    f"and may run at once ({task.parallel_group}). {advice}"
                )
                # Once one of them is finished they can no longer collide.
                is_past = "open-ids" in context.traits and (task.is_settled or other.is_settled)
                first = firsts.setdefault((task.scope, task.parallel_group, file.id, is_past), other)
                fault = (
                    f" all change {file.id}, and may run at once ({task.parallel_group}). Run them in turn."
                )
                yield Problem(
                    file.span,
                    message,
                    task.id,
                    file.id,
                    (Related(other_file.span, f"named by {other.id}"),),
                    level="note" if is_past else None,
                    cause=Cause(f"{first.id}, ", task.id, fault) if "open-ids" in context.traits else None,
                )


def _are_of_different_parts(name: str, *tasks: Task) -> bool:
    """As "the backend's tsconfig.json" and "the frontend's tsconfig.json"."""
    owners = (each.title.partition(name)[0].lower().replace("-", "") for each in tasks)
    first, second = ({*re.findall(_PART, each)} for each in owners)
    return bool(first and second) and first.isdisjoint(second)


def _shared_boundaries(unit: Unit) -> Iterator[Problem]:
    firsts: dict[tuple[int | None, str, bool], tuple[Task, Reference]] = {}
    for task in unit.tasks:
        for boundary in task.boundaries:
            name = boundary.id.casefold()
            first, named = firsts.setdefault((task.turn, name, task.is_settled), (task, boundary))
            if first is task or _are_ordered(unit, task, first):
                continue
            fault = (
                f" share the boundary {boundary.id}, and may run at once. Drop (P), or narrow the boundaries."
            )
            yield Problem(
                boundary.span,
                f"{first.id} and {task.id}{fault}",
                task.id,
                f"boundary {name}",
                (Related(named.span, f"named by {first.id}"),),
                level="note" if task.is_settled else None,
                cause=Cause(f"{first.id}, ", task.id, fault),
            )


def _are_ordered(unit: Unit, one: Task, other: Task) -> bool:
    first, second = (one.scope, one.id), (other.scope, other.id)
    edges = unit.dependency_graph
    return (
        second in edges[first] or second in reachable(edges, [first]) or first in reachable(edges, [second])
    )
