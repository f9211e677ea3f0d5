"""A very complex task has no `human_review` flag.

The method asks for a person to look at any task of that size.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
complexity: VC
---
```

## Good

```markdown
---
complexity: VC
human_review: true
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.workspace import Workspace


@rule("WORK11", "unreviewed-very-complex", "warning", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for card in workspace.cards:
        if card.tier == "VC" and not card.has_human_review:
            yield Problem(
                card.task.span,
                f"{card.task.id} is very complex. Set `human_review: true`, or split it.",
                card.task.id,
            )
