"""Half or more of a task's criteria are prescriptive or vague, or it has none.

A criterion is prescriptive if it names a source file, class, method or library, or opens with use,
implement, install or refactor; it is vague by EARS6's list. The finding shows the words that cost the points.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
### Acceptance Criteria
- [ ] Implement the writer in export.py
```

## Good

```markdown
### Acceptance Criteria
- [ ] The file has one row for each entry
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.workspace import Workspace


@rule("INV2", "not-negotiable", "warning", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for task, reason in workspace.zero_scores("negotiable"):
        yield Problem(
            task.span,
            f"{task.id} scores 0 for negotiable: {reason}. State outcomes that can be observed.",
            task.id,
        )
