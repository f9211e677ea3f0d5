"""A requirement's words changed, while a done task that traces it is untouched.

The work was done to the old words. Any edit of the task, such as reopening it or adding a remark, shows
that somebody looked. Wrapping, markup and renumbering are no change.

## Before

`.specs/export/rapid-spec.md`:

```markdown
### ac-export: A month can be exported

### t-writer: Write the rows
> **Traces:** ac-export
> **Status:** complete
```

## Bad

```markdown
### ac-export: A year can be exported

### t-writer: Write the rows
> **Traces:** ac-export
> **Status:** complete
```

## Good

```markdown
### ac-export: A year can be exported

### t-writer: Write the rows
> **Traces:** ac-export
> **Status:** pending
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, Unit, rule
from specplumb.changes.rewording import first_difference, is_untouched, paired_tasks, reworded_requirements
from specplumb.messages import listed
from specplumb.readers.words import changed_words
from specplumb.syntax.inline import plain


@rule("GIT2", "specification-drift", "warning", needs="traced", stage="change")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    before = context.before_rewording(unit)
    if before is None or not (reworded := list(reworded_requirements(before, unit))):
        return
    successor = {old.span: new for old, new in paired_tasks(before, unit)}
    for old, new in reworded:
        stale = [
            now
            for task in before.tasks_tracing(old)
            if task.done and (now := successor.get(task.span)) and is_untouched(task, now)
        ]
        if stale:
            difference = changed_words(plain(old.text.value), plain(new.text.value))
            message = (
                f"{new.id} changed ({difference}) after {listed([task.id for task in stale])} delivered it. "
                "Reopen that work, or note there that it still holds."
            )
            related = tuple(Related(task.span, "done before this change") for task in stale[:5])
            yield Problem(first_difference(old.text, new.text), message, new.id, related=related)
