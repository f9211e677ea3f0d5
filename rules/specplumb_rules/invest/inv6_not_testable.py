"""A task has no acceptance criteria.

Its criteria are the checkboxes in its section Acceptance Criteria, and no others.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
# TSK-1: Write the rows
```

## Good

```markdown
# TSK-1: Write the rows
### Acceptance Criteria
- [ ] The file has one row for each entry
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.workspace import Workspace


@rule("INV6", "not-testable", "warning", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for task, reason in workspace.zero_scores("testable"):
        yield Problem(
            task.span,
            f'{task.id} scores 0 for testable: {reason}. Add checkboxes under "Acceptance Criteria".',
            task.id,
        )
