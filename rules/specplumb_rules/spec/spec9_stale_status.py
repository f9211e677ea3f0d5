"""The work is finished, and a status does not say so.

A task is open though all its sub-tasks are done; a spec calls itself Draft though every task is done; or
an OpenSpec change is finished and not archived, so that the main specs are behind the code.

## Bad

`.kiro/specs/loans/tasks.md`:

```markdown
- [ ] 1. Build loans
  - [x] 1.1 Start a loan
  - [x] 1.2 Renew a loan
```

## Good

```markdown
- [x] 1. Build loans
  - [x] 1.1 Start a loan
  - [x] 1.2 Renew a loan
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, Task, Unit, rule
from specplumb.model.finding import Cause
from specplumb.sources.paths import basename


@rule("SPEC9", "stale-status", "note", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    if unit.closure or "tasks" in unit.unread:
        return
    cause = "These are open, though their sub-tasks are all finished: "
    for task in unit.tasks:
        if task.is_outstanding and unit.is_heading(task) and _are_finished(unit.subtasks(task)):
            message = (
                f"{task.id} is open, though its sub-tasks are all finished. Tick it, or add what is left."
            )
            advice = ". Tick them, or add what is left."
            yield Problem(task.span, message, task.id, cause=Cause(cause, task.id, advice))
    partly_read, parts = unit.partly_read_files(), unit.parts()
    for spec in unit.as_specs():
        if not _are_finished(spec.tasks) or any(task.span.path in partly_read for task in spec.tasks):
            continue
        name, stated = basename(spec.path), unit.stated_status
        if spec.path != unit.path:
            message = f"Every task of {name} is finished. Archive it."
            yield Problem(parts[name], message, name, "archive")
        elif stated and re.fullmatch(r"(?i)\W*draft\W*", stated.value):
            message = f"{name} is still called a draft, though every task is finished. Update its status."
            yield Problem(stated.span(), message, name, "draft")


def _are_finished(tasks: list[Task] | tuple[Task, ...]) -> bool:
    return all(each.is_settled for each in tasks) and any(each.done for each in tasks)
