"""Text outside the traces names a criterion, a design atom or a task that the feature lacks.

It was renamed or removed, and this text still relies on it. In feature specs that is a scenario, a design
table or a task's `Implements:`; in Spec Kit, the sections of `tasks.md` on dependencies and parallel work.

## Bad

`.specs/export/requirements.md`:

```markdown
### ac-export: A month can be exported

### sc-month-end: Closing March
Ines exports March (ac-exports).
```

## Good

```markdown
### ac-export: A month can be exported

### sc-month-end: Closing March
Ines exports March (ac-export).
```
"""

from collections.abc import Iterator
from functools import cache

from specplumb.api import Context, Problem, Unit, rule
from specplumb.model.finding import Cause
from specplumb.readers.spelling import Speller


@rule("SPEC4", "dangling-mention", "warning", formats=("feature-specs", "speckit"))
def check(feature: Unit, context: Context) -> Iterator[Problem]:
    speller = cache(lambda: Speller(each.id for each in feature.symbols if each.kind != "task"))
    removal_marks = {each.span for each in feature.removals}
    for mention in feature.table.broken("mentions", "implements"):
        if feature.may_be_unread(mention.id) or mention.span in removal_marks:
            continue
        advice, guess = speller().advise(mention, "Correct the id, or drop the mention.")
        if mention.owner:
            message = f"{mention.owner} implements {mention.id}, which the design lacks. {advice}"
            yield Problem(mention.span, message, mention.owner, mention.id, fix=guess)
        elif not mention.space:
            message = f"{mention.id} is not a criterion of this feature. {advice}"
            yield Problem(mention.span, message, mention.id, fix=guess)
        elif not (feature.closure or "tasks" in feature.unread or mention.id in feature.unread_tasks):
            advice = ". Correct the notes, or restore what is missing."
            cause = Cause("The notes on order name what is no task: ", mention.id, advice, always=True)
            yield Problem(mention.span, cause.before + mention.id + advice, mention.id, cause=cause)
