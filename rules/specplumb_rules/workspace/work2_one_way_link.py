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

from specplumb.api import Context, Fix, Problem, rule
from specplumb.formats.citadel.list_edits import edits_for
from specplumb.formats.citadel.workspace import Workspace
from specplumb.messages import listed


@rule("WORK2", "one-way-link", "warning", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    unread = {card.task.id for card in workspace.cards if card.is_unread}
    # A task with a misspelt key or id may well address the requirement, so it is not struck off.
    doubtful = unread | {miss.subject for miss in workspace.near_misses}
    doubtful |= {link.owner for link in workspace.table.broken("traces")}
    for requirement, (name, written, *_) in zip(workspace.requirements, workspace.ledgers, strict=True):
        if written is None:
            continue
        present = [reference.id for reference, _ in written.entries]
        actual = [task.id for task in workspace.tasks_tracing(requirement) if task.id not in unread]
        wanted = list(dict.fromkeys(actual + [each for each in present if each in doubtful]))
        if fault := _fault(set(present), set(wanted)):
            edits = edits_for(written, wanted)
            message = f"addressed_by_tasks of {name} {fault}. Make it agree with the tasks."
            yield Problem(
                written.key,
                message,
                name,
                fix=Fix("List the tasks that address it", edits) if edits else None,
            )


def _fault(present: set[str], wanted: set[str]) -> str:
    faults = {"leaves out": wanted - present, "wrongly lists": present - wanted}
    return " and ".join(f"{fault} {listed(sorted(names))}" for fault, names in faults.items() if names)
