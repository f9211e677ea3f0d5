"""An open task scores under 7 of 12, or a requirement's stored score does.

This is an error once the task is current or in progress (for a requirement, once such a task addresses
it), and a warning while it waits in the backlog, where `next` holds it back. The threshold is
`citadel.ready-score`.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
status: in progress
---
```

## Good

```markdown
---
status: in progress
type: enabler
complexity: M
estimated_hours: 4
verification: pytest tests/test_export.py
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.invest import cheapest_way
from specplumb.formats.citadel.model import CRITERIA
from specplumb.formats.citadel.settings import CitadelSettings
from specplumb.formats.citadel.workspace import Workspace


@rule("INV7", "below-threshold", "error", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    needed = context.settings.of(CitadelSettings).ready_score
    for card, score in workspace.open_scores():
        if score.total < needed:
            parts = ", ".join(f"{name} {points}" for name, points in zip(CRITERIA, score.points, strict=True))
            message = (
                f"{card.task.id} scores {score.total}/12 ({parts}), and needs {needed} before work starts. "
                f"To get there: {cheapest_way(score, needed)}."
            )
            yield Problem(
                card.task.span,
                message,
                card.task.id,
                level=None if card.task.status == "started" else "warning",
            )
    under_way = {each.id for task in workspace.tasks if task.status == "started" for each in task.traces}
    for name, _, stored, _ in workspace.ledgers:
        if stored and stored.total < needed:
            message = (
                f"{name} has the stored score {stored.total}/12, and needs {needed} before work starts. "
                "Refine it, and score it again."
            )
            yield Problem(stored.span, message, name, level=None if name in under_way else "warning")
