"""`state.json` disagrees with the tasks, or with itself.

It names an unknown task, or lists one as both completed and blocked. Contradicting a task's own done or
open status is a warning.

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

from specplumb.api import Context, Problem, Related, rule
from specplumb.formats.citadel.model import Workspace
from specplumb.readers.spelling import Speller


@rule("WORK8", "state-mismatch", "error", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    state = workspace.state
    cards = {card.task.id: card for card in reversed(workspace.cards)}
    speller = cache(lambda: Speller(cards))
    for reference in (
        state.current_task,
        *state.completed,
        *state.blocked,
        *(task for task, _ in state.scores),
    ):
        if reference and reference.id not in cards:
            advice, guess = speller().advise(reference, "Correct the id, or remove it.")
            yield Problem(
                reference.span,
                f"The state names {reference.id}, which is no task. {advice}",
                reference.id,
                "unknown",
                fix=guess,
            )
    completed = dict(state.completed)
    for name, span in state.blocked:
        if name in completed:
            yield Problem(
                span,
                f"{name} is listed as both completed and blocked. Remove it from one list.",
                name,
                "both",
                (Related(completed[name], "completed"),),
            )
    for listed_as, references, contradiction in (
        ("completed", state.completed, False),
        ("blocked", state.blocked, True),
    ):
        for name, span in references:
            if (
                name in cards
                and cards[name].says_done is contradiction
                and not (contradiction and name in completed)
            ):
                message = (
                    f"{name} is listed as {listed_as}, "
                    f"but its own status is {'done' if contradiction else 'open'}. Correct one of them."
                )
                yield Problem(
                    span,
                    message,
                    name,
                    "status",
                    (Related(cards[name].task.span, "the task"),),
                    level="warning",
                )
