"""A task depends on one in the same or a later wave.

Waves run in order, and the tasks of one wave run together, so the dependency would not be done in time.

## Bad

`.specs/export/tasks.md`:

```markdown
### t-writer: Write the rows
> **Wave:** 1

### t-button: Add the export button
> **Depends:** t-writer
> **Wave:** 1
```

## Good

```markdown
### t-writer: Write the rows
> **Wave:** 1

### t-button: Add the export button
> **Depends:** t-writer
> **Wave:** 2
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, Unit, rule


@rule("P11", "wave-order", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for task in unit.tasks:
        for reference, needed in unit.dependencies(task):
            if (
                task.wave is not None
                and needed.wave is not None
                and needed.wave >= task.wave
                and needed is not task
            ):
                message = (
                    f"{task.id} is in wave {task.wave} but depends on {needed.id} in wave {needed.wave}. "
                    f"Move it to wave {needed.wave + 1} or later."
                )
                yield Problem(
                    reference.span,
                    message,
                    task.id,
                    needed.id,
                    (Related(needed.span, f"in wave {needed.wave}"),),
                )
