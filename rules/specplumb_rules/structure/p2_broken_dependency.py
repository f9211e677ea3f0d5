"""A task depends on an id that does not exist.

Nothing can ever finish that dependency, so the task never becomes ready.

## Bad

`.specs/export/tasks.md`:

```markdown
### t-writer: Write the rows

### t-button: Add the export button
> **Depends:** t-writter
```

## Good

```markdown
### t-writer: Write the rows

### t-button: Add the export button
> **Depends:** t-writer
```
"""

from collections.abc import Iterator
from functools import cache

from specplumb.api import TRACED_FORMATS, Context, Problem, Unit, rule
from specplumb.readers.spelling import Speller


@rule("P2", "broken-dependency", "error", formats=TRACED_FORMATS)
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    if "tasks" in unit.unread:
        return
    speller = cache(lambda: Speller(task.id for task in unit.tasks))
    for task in {task.span: task for task in unit.tasks}.values():  # one line may define several
        for reference in task.depends:
            if not unit.can_depend_on(task.scope, reference.id):
                advice, guess = speller().advise(
                    reference, "Correct the id, or drop the dependency.", but_not=task.id
                )
                message = f"{task.id} depends on {reference.id}, which does not exist. {advice}"
                yield Problem(reference.span, message, task.id, reference.id, fix=guess)
