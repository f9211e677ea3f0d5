"""A task addresses no existing requirement, and is not infrastructure.

Nothing says who needs it.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
type: feature
---
```

## Good

```markdown
---
type: infrastructure
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.workspace import Workspace


@rule("INV3", "not-valuable", "warning", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for task, reason in workspace.zero_scores("valuable"):
        yield Problem(
            task.span,
            f"{task.id} scores 0 for valuable: {reason}. "
            "Add requirements_addressed, or give it the type infrastructure.",
            task.id,
        )
