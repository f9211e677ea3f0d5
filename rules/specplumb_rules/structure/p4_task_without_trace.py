"""A task traces nothing.

Work that serves no requirement is either not needed, or needed for a reason that nobody wrote down.
A parent is traced through its sub-tasks; checkpoints and Spec Kit's set-up and polish phases need no trace.

## Bad

`.specs/export/tasks.md`:

```markdown
### t-writer: Write the rows
> **Traces:** (none)
```

## Good

```markdown
### t-writer: Write the rows
> **Traces:** ac-export
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule


@rule("P4", "task-without-trace", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    if unit.opts_out_of_tracing:
        return
    for task in unit.tasks:
        parent = unit.task_by_id.get((task.scope, task.parent))
        if task.needs_trace and not (task.traces or unit.subtasks(task) or (parent and parent.traces)):
            yield Problem(
                task.span, f"{task.id} traces nothing. Name the requirements that it delivers.", task.id
            )
