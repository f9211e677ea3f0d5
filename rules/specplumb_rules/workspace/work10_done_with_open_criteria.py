"""A done task has unticked criteria.

Either the work is not done, or nobody checked.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
**Status:** done

### Acceptance Criteria
- [ ] The file has one row for each entry
```

## Good

```markdown
**Status:** done

### Acceptance Criteria
- [x] The file has one row for each entry
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.workspace import Workspace


@rule("WORK10", "done-with-open-criteria", "warning", formats=("citadel",), judges_ticks=True)
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for card in workspace.cards:
        if card.task.done and (unticked := [each.text for each in card.criteria if not each.done]):
            message = (
                f"{card.task.id} is done with {len(unticked)} of {len(card.criteria)} criteria unticked. "
                "Verify and tick them, or reopen it."
            )
            yield Problem(unticked[0].span(), message, card.task.id)
