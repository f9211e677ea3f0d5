"""The official Gherkin parser rejects a feature file, or a scenario has no steps.

Such a file runs no test, and such a scenario always passes.

## Bad

`.work/01-requirements/acceptance/export.feature`:

```gherkin
Feature: Export
  Scenario: A closed month
```

## Good

```gherkin
Feature: Export
  Scenario: A closed month
    When March is exported
    Then the file has one row for each entry
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.model import Workspace


@rule("WORK5", "invalid-gherkin", "error", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for file in workspace.feature_files:
        yield from file.faults
