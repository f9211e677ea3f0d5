"""A task has no complexity, hours or verification.

Nobody has yet thought about what it takes, or how to tell that it is done.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
status: pending
---
```

## Good

```markdown
---
complexity: M
estimated_hours: 4
verification: pytest tests/test_export.py
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.workspace import Workspace


@rule("INV4", "not-estimable", "warning", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for task, reason in workspace.zero_scores("estimable"):
        yield Problem(task.span, f"{task.id} scores 0 for estimable: {reason}. Add them.", task.id)
