"""An edit renumbered a criterion, and an unchanged reference now points at other text.

Kiro's ids are positions, so inserting or deleting one criterion silently re-points every later
reference. The safe fix renumbers them, ranges included. It is a warning with no safe fix where the criterion
changed too much to be sure of, where it was deleted and another has its number, where the line was edited and
still looks wrong, and where the task's words suit the number's new text better. Where ids are written out, as
`FR-003` is, it is always a warning. A wholesale rewrite is one warning, and so is a list that is
numbered out of order. A fix is not safe if it would cite a deeper number, such as 1.2.2 for 1.2, or if
another number on its line is only guessed: the line would then mix old numbers with new ones.
With `--history`, references that past commits shifted are reported too.

## Before

`.kiro/specs/export/tasks.md`:

```markdown
- [ ] 1. Write the rows
  - _Requirements: 1.1_
```

`.kiro/specs/export/requirements.md`:

```markdown
### Requirement 1
1. WHEN a month is exported THEN the system SHALL write one row for each entry
```

## Bad

```markdown
### Requirement 1
1. WHEN a month is open THEN the system SHALL hide the export
2. WHEN a month is exported THEN the system SHALL write one row for each entry
```

## Good

`.kiro/specs/export/tasks.md`:

```markdown
- [ ] 1. Write the rows
  - _Requirements: 1.2_
```
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from specplumb.api import Context, Edit, Fix, Problem, Related, Span, Task, Unit, rule
from specplumb.messages import counted
from specplumb.model.finding import Cause
from specplumb.readers.ranges import written_as

if TYPE_CHECKING:
    from specplumb.changes.lapses import Shift


@rule("GIT3", "shifted-reference", "error", needs="traced", stage="past")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    if not (lapses := context.lapses(unit)):
        return
    headings = {each.id for each in unit.elements}
    in_doubt = {
        each.stale.span[:2] for each in lapses.shifts if each.stale.meant and not each.stale.is_certain
    }
    for shift in lapses.shifts:
        if "positional" in context.traits:
            problem = _problem(shift, unit, headings)
            if problem.fix and problem.span[:2] in in_doubt:
                problem = problem._replace(fix=problem.fix._replace(safe=False))
            yield problem
        elif unit.table.find(shift.stale.written) or shift.stale.written not in {
            each.id for each in shift.holder.traces
        }:
            # A written id that is gone is a broken trace.
            yield _problem(shift, unit, headings)._replace(level="warning")
    for rewritten, was, tasks, was_delivered, commit, is_editorial in lapses.overhauls:
        if not was_delivered:
            message = (
                f"{f'Commit {commit} rewrote' if commit else 'This change rewrites'} {rewritten} of "
                f"{len(was)} requirements, and left the old numbers in {counted(len(tasks), 'task')}. "
                "Go through them."
            )
            yield Problem(
                tasks[0].span, message, unit.name, "rewrite", level="note" if is_editorial else "warning"
            )


def _problem(shift: "Shift", unit: Unit, headings: set[str]) -> Problem:
    holder, (written, span, meant, is_certain, was_edited, surplus), _, commit = shift
    who, subject = (holder.id, holder.id) if isinstance(holder, Task) else ("This line", written)
    who = who if who[0].isalpha() else f"Task {who}"
    change = f"commit {commit}" if commit else "this change"
    # Beside a new heading "Requirement 8.1", the author may well mean that by 8.1.
    is_certain &= not (written in headings and headings.isdisjoint(meant) and "." in written)
    problem = Problem(span, "", subject, written, level=None if is_certain and meant else "warning")
    if not meant:
        fault = f"{change} gave that number to other text. Correct or drop it."
        cause = Cause(f"{written} is still cited, but {fault}", "", "", of=Span(span.path))
        return problem._replace(message=f"{who} cites {written}, but {fault}", cause=cause)
    if lists := _lists(unit.miscounted) & _lists(meant):
        fault = f"After {change}, the criteria of requirement {min(lists)} are out of order. It is unclear "
        advice = ". Number them in order first: Markdown shows other numbers than are written."
        cause = Cause(f"{fault}what is meant by ", written, advice, always=True)
        return problem._replace(level="warning", cause=cause)
    right = written_as(meant, written)
    if was_edited:
        message = (
            f"{who} cites {written} since {change}, and no longer what is now {right}. Check the numbers."
        )
    elif is_certain:
        message = f"{who} cites {written}, but {change} renumbered what it meant to {right}."
    else:
        message = (
            f"{who} cites {written}, but after {change} what it meant seems to be {right}. Check the numbers."
        )
    cited = {each.id for each in holder.traces}
    moved = unit.table.find(next((name for name in meant if name not in cited), meant[0]))
    # "User Story 2" is more than an id.
    is_plain = all(
        each.written.endswith(each.id) or not each.written
        for each in holder.traces
        if each.span == span and each.form != "range"
    )
    # "2.2. IF" is a new item in the making, and no 1.2.2.
    is_nested = max(each.count(".") for each in meant) > max((each.count(".") for each in cited), default=1)
    edit = Edit(surplus, "") if surplus else Edit(span, right)
    return problem._replace(
        message=message,
        related=(Related(moved.span, f"now {moved.id}"),) if moved else (),
        fix=Fix(f"Cite {right}", (edit,), safe=is_certain and not is_nested)
        if is_plain or unit.requirements[0].positional
        else None,
    )


def _lists(names: Iterable[str]) -> set[str]:
    """One that is out of order anywhere may have been pasted into another."""
    return {each.partition(".")[0] for each in names if "." in each}
