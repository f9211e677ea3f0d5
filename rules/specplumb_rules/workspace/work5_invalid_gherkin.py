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
from specplumb.formats.citadel.workspace import Workspace
from specplumb.messages import shorten
from specplumb.sources.paths import basename


@rule("WORK5", "invalid-gherkin", "error", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for file in workspace.feature_files:
        if rejection := file.rejection:
            message = f"This is not valid Gherkin: {shorten(rejection.cause, 200)}."
            yield Problem(rejection.span, message, basename(file.path), "syntax")
        for scenario in file.scenarios:
            if scenario.steps == 0:
                message = (
                    f'The scenario "{shorten(scenario.name)}" has no steps. '
                    "Add Given, When and Then, or remove it."
                )
                yield Problem(scenario.span, message, scenario.name or basename(file.path), "steps")
