"""A task with criteria has no scenario, in a workspace that has some.

`specplumb gherkin TASK` drafts one for each criterion.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
### Acceptance Criteria
- [ ] The file has one row for each entry
```

`.work/01-requirements/acceptance/export.feature`:

```gherkin
Feature: Export
  Scenario: A closed month
    Then the file has one row for each entry
```

## Good

```gherkin
Feature: Export
  @TSK-1
  Scenario: A closed month
    Then the file has one row for each entry
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.workspace import Workspace


@rule("WORK7", "task-without-scenario", "note", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    if any(file.has_scenario for file in workspace.feature_files):
        for task, *_ in workspace.without_scenarios():
            message = f"{task.id} has no scenario. Draft some with `specplumb gherkin {task.id} --write`."
            yield Problem(task.span, message, task.id)
