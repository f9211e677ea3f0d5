"""A tag names no task or requirement, or `gherkin_scenarios` names no scenario or feature file.

An entry of `gherkin_scenarios` is a scenario's name, a tag, a file, or `file.feature: name`.
Tags that are no ids, such as `@smoke`, are left alone.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
# TSK-1: Write the rows
```

`.work/01-requirements/acceptance/export.feature`:

```gherkin
@TSK-2
Feature: Export
```

## Good

```gherkin
@TSK-1
Feature: Export
```
"""

from collections.abc import Iterator
from functools import cache

from specplumb.api import Context, Problem, Unit, rule
from specplumb.messages import shorten
from specplumb.readers.spelling import Speller


@rule("WORK6", "broken-scenario-link", "error", formats=("citadel",))
def check(workspace: Unit, context: Context) -> Iterator[Problem]:
    speller = cache(lambda: Speller(each.id for each in workspace.definitions()))
    for tag in workspace.table.broken("tags"):
        if not workspace.may_be_unread(tag.id):
            advice, guess = speller().advise(tag, "Correct the tag, or remove it.")
            yield Problem(
                tag.span, f"The tag @{tag.id} names no task or requirement. {advice}", tag.id, fix=guess
            )
    for link in workspace.table.broken("tested by"):
        name = shorten(link.written)
        message = (
            f'{link.owner} names "{name}", which is no scenario or feature file. '
            "Correct it, or write the scenario."
        )
        yield Problem(link.span, message, link.owner, name)
