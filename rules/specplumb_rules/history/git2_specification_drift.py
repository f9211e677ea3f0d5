"""A requirement's words changed, while a done task that traces it is untouched.

The work was done to the old words. Any edit of the task, such as reopening it or adding a remark, shows
that somebody looked. Wrapping, markup, articles, renumbering and a remark such as `(Priority: P1)` are no
change; a sign such as `<` or `-` is. A wholesale rewrite is one finding. With `--history`, drift from past
commits is reported too.

Many edits say the same in other words, so it is a warning only where one shows another demand: a figure, a
sign, a negation or an obligation changes, a clause or a list's item comes or goes, one plain word stands for
another, or the response is new. Otherwise it is a note, as for a translation, a new name, a reason, a remark
or criteria that were merged. So is a change that another task takes up: a new, reopened or
newly done one that traces it, or any that gains its new words. `specplumb diff` lists every rewording.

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

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from specplumb.api import Context, Problem, Related, Task, Unit, rule
from specplumb.messages import listed
from specplumb.model.finding import Cause
from specplumb.readers.words import changed_words
from specplumb.syntax.inline import plain

if TYPE_CHECKING:
    from specplumb.changes.lapses import Drift

_ADVICE = "Reopen that work, or note there that it still holds."
_MOST_ONE_BY_ONE = 7


@rule("GIT2", "specification-drift", "warning", needs="traced", stage="past")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    if not (lapses := context.lapses(unit)):
        return
    by_commit = Counter(each.commit for each in lapses.drifts)
    for drift in lapses.drifts:
        yield _problem(drift, is_one_of_many=by_commit[drift.commit] > _MOST_ONE_BY_ONE)
    for rewritten, was, tasks, was_delivered, commit, is_editorial in lapses.overhauls:
        if was_delivered:
            change = f"Commit {commit} rewrote" if commit else "This change rewrites"
            fault = f"{change} {rewritten} of {len(was)} requirements after {_names(tasks)} delivered them."
            key = "past rewrite" if commit else "rewrite"
            yield Problem(
                tasks[0].span, f"{fault} {_ADVICE}", unit.name, key, level="note" if is_editorial else None
            )


def _problem(drift: "Drift", is_one_of_many: bool) -> Problem:
    requirement, was, tasks, commit, is_editorial, is_taken_up = drift
    advice = "Another task has taken it up since." if is_taken_up else _ADVICE
    difference = changed_words(plain(was), plain(requirement.text.value))
    changed = f" changed in {commit}" if commit else " changed"
    if is_one_of_many:
        listing = f"git show {commit.split()[0]}" if commit else "specplumb diff"
        remark = f". `{listing}` shows how"
    else:  # the same edit may have been made all through
        remark = f": {difference}"
    return Problem(
        drift.span,
        f"{requirement.id}{changed} after {_names(tasks)} delivered it: {difference}. {advice}",
        requirement.id,
        "past" if commit else "",
        tuple(Related(task.span, "done before the change") for task in tasks[:5]),
        level="note" if is_editorial or is_taken_up else None,
        cause=Cause("", requirement.id, f"{changed} after their tasks were done{remark}. {advice}"),
    )


def _names(tasks: tuple[Task, ...]) -> str:
    names = listed(list(dict.fromkeys(task.id for task in tasks)))
    return names if names[0].isalpha() else f"task{'s' * (len(tasks) > 1)} {names}"
