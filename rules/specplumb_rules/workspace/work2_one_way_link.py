"""A requirement's `addressed_by_tasks` disagrees with the tasks.

The tasks' own `requirements_addressed` is the source, so the safe fix edits the requirement's list.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
requirements_addressed: [FR-1]
---
```

`.work/01-requirements/FR-1.md`:

```markdown
---
addressed_by_tasks: []
---
```

## Good

```markdown
---
addressed_by_tasks: [TSK-1]
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Fix, Problem, Requirement, rule
from specplumb.formats.citadel.list_edits import edits_for
from specplumb.formats.citadel.model import Workspace
from specplumb.messages import listed


@rule("WORK2", "one-way-link", "warning", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    # A task with a misspelt key or id may well address the requirement, so it is not struck off.
    unread = {miss.subject for miss in workspace.near_misses}
    unread |= {
        task.id
        for task in workspace.tasks
        if task.is_unread or any(("", each.id) not in workspace.traceable for each in task.traces)
    }
    for name, written, _ in workspace.ledgers:
        requirement = workspace.traceable["", name]
        if written is None or not isinstance(requirement, Requirement):
            continue
        present = [reference.id for reference, _ in written.entries]
        actual = [task.id for task in workspace.tasks_tracing(requirement) if not task.is_unread]
        wanted = list(dict.fromkeys(actual + [each for each in present if each in unread]))
        missing, extra = sorted(set(wanted) - set(present)), sorted(set(present) - set(wanted))
        faults = [f"leaves out {listed(missing)}"] * bool(missing) + [
            f"wrongly lists {listed(extra)}"
        ] * bool(extra)
        if faults:
            edits = edits_for(written, wanted)
            message = f"addressed_by_tasks of {name} {' and '.join(faults)}. Make it agree with the tasks."
            yield Problem(
                written.key,
                message,
                name,
                fix=Fix("List the tasks that address it", edits) if edits else None,
            )
