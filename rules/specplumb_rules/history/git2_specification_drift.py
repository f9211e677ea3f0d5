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

from specplumb.api import Context, Problem, Related, Task, Unit, rule
from specplumb.changes.wording import first_difference
from specplumb.messages import listed
from specplumb.readers.words import changed_words
from specplumb.syntax.inline import plain

_ADVICE = "Reopen that work, or note there that it still holds."


@rule("GIT2", "specification-drift", "warning", needs="traced", stage="change")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    if not (lapses := context.lapses(unit)):
        return
    for requirement, was, tasks, commit in lapses.drifts:
        difference = changed_words(plain(was), plain(requirement.text.value))
        when = f" in {commit}" if commit else ""
        message = (
            f"{requirement.id} changed{when} after {_names(tasks)} delivered it: {difference}. {_ADVICE}"
        )
        span = first_difference(was, requirement.text)
        yield Problem(span, message, requirement.id, "past" if commit else "", _places(tasks))
    for rewritten, total, tasks, was_delivered, commit in lapses.overhauls:
        if was_delivered:
            message = (
                f"{f'Commit {commit} rewrote' if commit else 'This change rewrites'} {rewritten} of {total} "
                f"requirements after {_names(tasks)} delivered them. {_ADVICE}"
            )
            yield Problem(tasks[0].span, message, unit.name, "past rewrite" if commit else "rewrite")


def _names(tasks: tuple[Task, ...]) -> str:
    names = listed([task.id for task in tasks])
    return f"task{'s' * (len(tasks) > 1)} {names}" if not names[0].isalpha() else names


def _places(tasks: tuple[Task, ...]) -> tuple[Related, ...]:
    return tuple(Related(task.span, "done before the change") for task in tasks[:5])
