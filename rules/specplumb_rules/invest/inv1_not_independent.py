"""A task waits for three or more others.

So much has to happen first that it cannot be planned on its own. An unknown dependency counts as open.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
depends_on: [TSK-2, TSK-3, TSK-4]
---
```

## Good

```markdown
---
depends_on: [TSK-2]
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.workspace import Workspace


@rule("INV1", "not-independent", "note", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for task, reason in workspace.zero_scores("independent"):
        yield Problem(
            task.span,
            f"{task.id} scores 0 for independent: {reason}. Split it, or finish those first.",
            task.id,
        )
