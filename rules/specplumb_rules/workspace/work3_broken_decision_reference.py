"""`adr_refs` names no decision, or one that no longer holds.

The task would be built to a rule that is not there. A superseded or deprecated decision is a warning.

## Bad

`.work/02-architecture/decisions/ADR-001-csv.md`:

```markdown
# ADR-001: Export as CSV
```

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
adr_refs: [ADR-002]
---
```

## Good

```markdown
---
adr_refs: [ADR-001]
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, rule
from specplumb.formats.citadel.model import Workspace


@rule("WORK3", "broken-decision-reference", "error", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for card in workspace.cards:
        for name, span in card.decisions:
            decision = workspace.decision_by_id.get(name)
            if decision is None:
                yield Problem(
                    span,
                    f"{card.task.id} cites the decision {name}, which does not exist. "
                    "Correct the id, or record the decision.",
                    card.task.id,
                    name,
                )
            elif decision.status in ("superseded", "deprecated"):
                message = (
                    f"{card.task.id} cites {name}, which is {decision.status}. "
                    "Cite the decision that holds now."
                )
                yield Problem(
                    span,
                    message,
                    card.task.id,
                    name,
                    (Related(decision.span, decision.status),),
                    level="warning",
                )
