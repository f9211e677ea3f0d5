"""A tag names no task or requirement, or `gherkin_scenarios` names no scenario or feature file.

An entry of `gherkin_scenarios` is a scenario's name, a tag, a file, or `file.feature: name`.
Tags that are no ids, such as `@smoke`, are left alone. A scenario tagged with a requirement that none of
its tasks addresses is a warning.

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

from specplumb.api import Context, Problem, Reference, Related, Task, rule
from specplumb.formats.citadel.workspace import Workspace
from specplumb.messages import listed, shorten
from specplumb.readers.spelling import Speller


@rule("WORK6", "broken-scenario-link", "error", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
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
    yield from _unaddressed(workspace)


def _unaddressed(workspace: Workspace) -> Iterator[Problem]:
    """A tag on a whole feature file needs only one of the tasks below it."""
    listing: dict[str, list[Task]] = {}
    for link in (each for each in workspace.links if each.relation == "tested by"):
        listing.setdefault(link.id, []).append(workspace.task_by_id["", link.owner])
    tasks_of: dict[Reference, dict[str, Task]] = {}
    for file in workspace.feature_files:
        for scenario in file.scenarios:
            tagged = filter(None, (workspace.task_by_id.get(("", tag.id)) for tag in scenario.tags))
            tasks = [*tagged, *listing.get(scenario.key, ())]
            for tag in (each for each in scenario.tags if ("", each.id) in workspace.requirement_by_id):
                tasks_of.setdefault(tag, {}).update((task.id, task) for task in tasks)
    for tag, owners in tasks_of.items():
        is_known = all(task.status != "unknown" for task in owners.values())
        if owners and is_known and not any(tag.id in workspace.traced_ids(task) for task in owners.values()):
            first = next(iter(owners.values()))
            message = (
                f"This is tagged @{tag.id}, which is not addressed by {listed(list(owners))}. "
                "Correct the tag, or add it to requirements_addressed."
            )
            related = (Related(first.span, "the task"),)
            yield Problem(tag.span, message, min(owners), f"addresses {tag.id}", related, level="warning")
