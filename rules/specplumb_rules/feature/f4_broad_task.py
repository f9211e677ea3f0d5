"""A task traces too many elements.

With more than 5 traces (`thresholds.traces-per-task`), "done" no longer says which of them hold.

## Bad

`.specs/export/tasks.md`:

```markdown
### t-export: Build the export
> **Traces:** ac-month, ac-year, ac-accents, ac-totals, ac-button, ac-errors
```

## Good

```markdown
### t-writer: Write the rows
> **Traces:** ac-month, ac-year, ac-accents, ac-totals

### t-button: Add the export button
> **Traces:** ac-button, ac-errors
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule
from specplumb.formats.feature_specs.settings import Thresholds


@rule("F4", "broad-task", "warning", formats=("feature-specs",))
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    most = context.settings.of(Thresholds).traces_per_task
    for task in unit.tasks:
        if (traces := len({reference.id for reference in task.traces})) > most:
            yield Problem(
                task.span, f"{task.id} has {traces} traces. Split it into tasks of {most} or fewer.", task.id
            )
