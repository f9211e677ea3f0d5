"""`ACTIVE.md` names a finished task, or a finished task has no retrospective where others have.

A retrospective is a section of that name in the task, or a file with "retro" in its path that names the
task. What `ACTIVE.md` lists as completed, previous or next is left alone.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
**Status:** done
```

`.work/ACTIVE.md`:

```markdown
**Current task:** TSK-1
```

## Good

```markdown
**Last completed:** TSK-1
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, rule
from specplumb.formats.citadel.workspace import Workspace
from specplumb.model.finding import Cause


@rule("WORK13", "stale-record", "note", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for each in workspace.active:
        task = workspace.task_by_id.get(("", each.id))
        if task and task.is_settled:
            message = f"ACTIVE.md names {task.id}, which is finished. Name the task that is under way."
            yield Problem(each.span, message, task.id, "active", (Related(task.span, "the task"),))
    finished = [card.task for card in workspace.cards if card.task.done and not card.is_unread]
    lacking = [task for task in finished if task.id not in workspace.looked_back_on]
    for task in lacking if len(lacking) < len(finished) else ():
        message = f"{task.id} is done, and has no retrospective where other tasks have one. Write it."
        cause = Cause("Done with no retrospective, where other tasks have one: ", task.id, ". Write them.")
        yield Problem(task.span, message, task.id, "retrospective", cause=cause)
