"""A task is done while something that it needs is open.

Either the status or the dependency is wrong. Required sub-tasks count as prerequisites; optional,
skipped and cancelled tasks do not. A Kiro checkpoint needs the work since the one before. In a Citadel
workspace, starting a task early is reported too. A dependency that is only gleaned from a sentence gives a
note, and three or more done tasks that went past the same open one are one finding.

## Bad

`.specs/export/tasks.md`:

```markdown
### t-writer: Write the rows
> **Status:** pending

### t-button: Add the export button
> **Depends:** t-writer
> **Status:** complete
```

## Good

```markdown
### t-writer: Write the rows
> **Status:** complete

### t-button: Add the export button
> **Depends:** t-writer
> **Status:** complete
```
"""

import re
from collections import Counter
from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, Task, Unit, rule
from specplumb.messages import listed
from specplumb.model.finding import Cause
from specplumb.model.levels import Level
from specplumb.readers.status import is_put_off

_MANY = 3
"""Where so many have gone past one task, that one is the cause."""
_IN_PART = (
    r"(?i)[(（\[](?:partial(?:ly)?(?: done| complete\w*)?|parcial|部分完[了成]|一部完了|부분 완료)[)）\]]"
)
_LEFT = r"""(?xi) [\W_]* (?: (?:note|status) [\W_]+ )? (?: deferred | postponed | skipped | descoped )
    (?: [ ](?:to|for|until)[ ] | [ ]?[^\w ] | _ | $ )"""


@rule("SPEC3", "done-before-prerequisite", "warning", needs="traced", judges_ticks=True)
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    # Whose sub-tasks are whose is unknown while a number is used twice, which P5 reports.
    repeated = {(each.scope, each.id) for each in unit.table.repeated() if each.kind == "task"}
    if not unit.closure and any(task.is_checkpoint and task.done for task in unit.tasks):
        yield from _early_checkpoints(unit, repeated)
    waiting = Counter((task.scope, each.id) for task in unit.tasks if task.done for each in task.depends)
    for task in unit.tasks:
        if not (task.done or (task.status == "started" and "ordered-start" in context.traits)):
            continue
        if "open-ids" in context.traits and (is_put_off(task.title) or re.search(_IN_PART, task.title)):
            continue  # it was ticked to close it, and says that work was left
        for reference, needed in unit.dependencies(task):
            if needed.is_outstanding and not (needed.optional or needed is task):
                message = (
                    f"{task.id} is {task.status}, but {needed.id}, which it depends on, is open. "
                    "Correct a status, or drop the dependency."
                )
                fault = f"{task.id} is {task.status}, but depends on open tasks: "
                cause = Cause(fault, needed.id, ". Correct a status, or drop the dependencies.", of=task.span)
                if task.done and waiting[needed.scope, needed.id] >= _MANY:
                    fault = f"{needed.id} is open, but done tasks depend on it: "
                    cause = Cause(
                        fault, task.id, ". Correct its status, or drop the dependencies.", of=needed.span
                    )
                related = (Related(needed.span, "still open"),)
                level: Level | None = None if reference.is_sure else "note"
                yield Problem(reference.span, message, task.id, needed.id, related, level=level, cause=cause)
        if (
            task.done
            and (task.scope, task.id) not in repeated
            and (
                parts := [
                    each
                    for each in unit.open_subtasks(task)
                    if each.is_outstanding
                    and (each.scope, each.id) not in repeated
                    and not _is_left_for_later(each)
                ]
            )
        ):
            names = listed([each.id for each in parts])
            message = (
                f"{task.id} is done, but has open sub-tasks: {names}. "
                "Tick those, mark them optional, or reopen it."
            )
            yield Problem(
                task.span,
                message,
                task.id,
                "sub-tasks",
                tuple(Related(each.span, "still open") for each in parts[:3]),
            )


def _is_left_for_later(task: Task) -> bool:
    """A line of its own says so, as "Note: deferred to phase 3" does."""
    return any(re.match(_LEFT, each.value) for each in task.prose[1:])


def _early_checkpoints(unit: Unit, repeated: set[tuple[str, str]]) -> Iterator[Problem]:
    """Each open task is held against the first ticked checkpoint below it, unless its parent is ticked."""
    skipped: list[Task] = []
    for task in unit.tasks:
        if task.is_checkpoint and task.done and not is_put_off(task.title):
            above = [each for each in skipped if not task.parent or each.parent == task.parent]
            named = {each.id for each in task.depends}
            if names := [each.id for each in above if each.id not in named]:
                message = (
                    f"The checkpoint {task.id} is ticked above open work: {listed(names)}. "
                    "Finish that, mark it optional, or reopen the checkpoint."
                )
                related = tuple(Related(each.span, "still open") for each in above[:3])
                yield Problem(task.span, message, task.id, "checkpoint", related)
            skipped = [each for each in skipped if task.parent and each.parent != task.parent]
        elif task.is_checkpoint and not task.parent and task.is_outstanding:
            skipped = []  # it is rightly open, and answers for them
        elif (
            task.is_outstanding
            and unit.is_due(task)
            and not _is_left_for_later(task)
            and not _is_only_a_title(unit, task)
            and not (task.is_checkpoint or task.held or unit.is_heading(task) or is_put_off(task.title))
            and not any(each.done or (each.scope, each.id) in repeated for each in unit.lineage(task))
        ):
            skipped.append(task)


def _is_only_a_title(unit: Unit, task: Task) -> bool:
    """All of its work is in its sub-tasks, which answer for themselves."""
    return bool(unit.subtasks(task)) and len(task.prose) < 2 and not task.traces
