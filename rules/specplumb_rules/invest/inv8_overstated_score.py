"""A stored score is higher than the task could earn with its dependencies done.

The number lets a task through a gate that it would not pass. The safe fix stores today's total, as
`specplumb score --write` does.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
invest_score: 11
---
```

## Good

```markdown
---
invest_score: 2
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Edit, Fix, Problem, rule
from specplumb.formats.citadel.workspace import Workspace


@rule("INV8", "overstated-score", "warning", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    in_state = {task.id: stored for task, stored in workspace.state.scores}
    for card, score in workspace.scored:
        name = card.task.id
        for place, stored in (("task", card.stored_score), ("state", in_state.get(name))):
            if stored and stored.total > score.attainable and "requirements" not in workspace.unread:
                message = (
                    f"{name} is stored as {stored.total}/12, but can earn at most {score.attainable}. "
                    "See `specplumb score`."
                )
                yield Problem(
                    stored.span,
                    message,
                    name,
                    place,
                    fix=Fix(f"Store {score.total}", (Edit(stored.span, str(score.total)),)),
                )
