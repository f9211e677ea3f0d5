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
from specplumb.formats.citadel.workspace import Workspace


@rule("WORK3", "broken-decision-reference", "error", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for link in (each for each in workspace.links if each.relation == "follows"):
        decision = workspace.decision_by_id.get(link.id)
        if decision is None:
            message = (
                f"{link.owner} cites the decision {link.id}, which does not exist. "
                "Correct the id, or record the decision."
            )
            yield Problem(link.span, message, link.owner, link.id)
        elif decision.status in ("superseded", "deprecated"):
            message = (
                f"{link.owner} cites {link.id}, which is {decision.status}. Cite the decision that holds now."
            )
            related = (Related(decision.span, decision.status),)
            yield Problem(link.span, message, link.owner, link.id, related, level="warning")
