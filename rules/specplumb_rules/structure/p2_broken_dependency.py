"""A task depends on an id that does not exist.

Nothing can ever finish that dependency, so the task never becomes ready. Where the change being checked
renamed the task, the fix follows.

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

from specplumb.api import Context, Problem, Unit, rule
from specplumb.readers.spelling import Speller
from specplumb_rules._renames import follow_rename


@rule("P2", "broken-dependency", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    if "tasks" in unit.unread:
        return
    speller = cache(lambda: Speller(task.id for task in unit.tasks))
    # One line may define several tasks.
    for link in {(each.id, each.span): each for each in unit.table.broken("depends")}.values():
        # What a change has made unreadable was surely there, so that is no guess.
        if link.id in unit.unread_tasks and not (context.before and context.before.table.target(link)):
            continue
        if renamed := follow_rename(link, unit, context, is_a_task=True):
            message = f"{link.owner} depends on {link.id}, {renamed[0]}"
            yield Problem(link.span, message, link.owner, link.id, fix=renamed[1])
            continue
        advice, guess = speller().advise(link, "Correct the id, or drop the dependency.", but_not=link.owner)
        message = f"{link.owner} depends on {link.id}, which does not exist. {advice}"
        yield Problem(link.span, message, link.owner, link.id, fix=guess)
