"""`state.json` disagrees with the tasks, or with itself.

It names an unknown task, or lists one as both completed and blocked. Contradicting a task's own done or
open status is a warning, and so is a `current_task` that is finished.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
# TSK-1: Write the rows
```

`.work/state.json`:

```json
{"current_task": "TSK-2"}
```

## Good

```json
{"current_task": "TSK-1"}
```
"""

from collections.abc import Iterator
from functools import cache

from specplumb.api import Context, Problem, Reference, Related, Task, rule
from specplumb.formats.citadel.workspace import Workspace
from specplumb.readers.spelling import Speller


@rule("WORK8", "state-mismatch", "error", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    speller = cache(lambda: Speller(task.id for task in workspace.tasks))
    for link in workspace.table.broken("tracks"):
        advice, guess = speller().advise(link, "Correct the id, or remove it.")
        yield Problem(
            link.span, f"The state names {link.id}, which is no task. {advice}", link.id, "unknown", fix=guess
        )
    cards = {card.task.id: card for card in reversed(workspace.cards)}
    completed = {each.id: each.span for each in workspace.state.completed}
    current = workspace.state.current_task
    if current and current.id in cards and (task := cards[current.id].task).is_settled:
        message = f"{task.id} is finished, but is still the current task. Name the next one, or null."
        yield Problem(
            current.span, message, task.id, "current", (Related(task.span, "the task"),), level="warning"
        )
    for each in workspace.state.completed:
        if each.id in cards and cards[each.id].own_status not in (None, "done"):
            yield _contradiction(each, "completed", "open", cards[each.id].task)
    for each in workspace.state.blocked:
        if each.id in completed:
            message = f"{each.id} is listed as both completed and blocked. Remove it from one list."
            yield Problem(each.span, message, each.id, "both", (Related(completed[each.id], "completed"),))
        elif each.id in cards and cards[each.id].own_status == "done":
            yield _contradiction(each, "blocked", "done", cards[each.id].task)


def _contradiction(entry: Reference, listed_as: str, status: str, task: Task) -> Problem:
    message = f"{task.id} is listed as {listed_as}, but its own status is {status}. Correct one of them."
    return Problem(entry.span, message, task.id, "status", (Related(task.span, "the task"),), level="warning")
