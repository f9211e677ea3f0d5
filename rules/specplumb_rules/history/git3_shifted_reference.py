"""An edit renumbered a criterion, and an unchanged reference now points at other text.

Kiro's ids are positions, so inserting or deleting one criterion silently re-points every later
reference. The safe fix renumbers them, ranges included. A reference to a deleted criterion whose number
another has taken is a warning, with no safe fix; so is a line that was edited and still looks wrong.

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

from collections.abc import Iterator

from specplumb.api import Context, Edit, Fix, Problem, Related, Span, Task, Unit, rule
from specplumb.changes.renumbering import Holder, Renumbering, paired_citations
from specplumb.changes.rewording import paired_tasks
from specplumb.readers.ranges import written_as


@rule("GIT3", "shifted-reference", "error", needs="positional", stage="change")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    before = context.before_rewording(unit)
    if before is None or unit.unread or before.unread or not (renumbering := Renumbering(before, unit)).moved:
        return
    holders: list[tuple[Holder, Holder]] = [*paired_tasks(before, unit), *paired_citations(before, unit)]
    seen: set[Span] = set()
    for old, new in holders:
        for written, span, meant, is_certain, surplus in renumbering.stale_references(old, new):
            if span in seen:  # the tasks of a section share the references in its heading
                continue
            seen.add(span)
            who, subject = (new.id, new.id) if isinstance(new, Task) else ("This line", written)
            if not meant:
                message = (
                    f"{who} cites {written}, which this change deletes; "
                    "that number now means another criterion. Correct or drop it."
                )
                yield Problem(span, message, subject, written, level="warning")
                continue
            right = written_as(meant, written)
            moved = [name for name in meant if name in renumbering.new_numbers][:1]
            related = tuple(
                Related(each.span, f"now {each.id}") for each in map(unit.table.find, moved) if each
            )
            fix = Fix(
                f"Cite {right}", (Edit(surplus, "") if surplus else Edit(span, right),), safe=is_certain
            )
            if is_certain:
                yield Problem(
                    span,
                    f"{who} cites {written}, but this change renumbers what it meant to {right}.",
                    subject,
                    written,
                    related,
                    fix,
                )
            else:
                message = (
                    f"{who} now cites {written}, and no longer the criterion that is now {right}. "
                    "Check the numbers."
                )
                yield Problem(span, message, subject, written, related, fix, "warning")
