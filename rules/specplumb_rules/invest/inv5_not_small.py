"""A task's hours exceed its tier, or one of the two is missing.

The tiers end at 2 (S), 8 (M), 24 (C) and 40 (VC) hours.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
complexity: S
estimated_hours: 6
---
```

## Good

```markdown
---
complexity: M
estimated_hours: 6
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.workspace import Workspace


@rule("INV5", "not-small", "warning", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for task, reason in workspace.zero_scores("small"):
        yield Problem(
            task.span,
            f"{task.id} scores 0 for small: {reason}. Give hours that fit a tier, or split it.",
            task.id,
        )
