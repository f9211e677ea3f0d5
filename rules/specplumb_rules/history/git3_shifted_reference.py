"""An edit renumbered a criterion, and an unchanged reference now points at other text.

Kiro's ids are positions, so inserting or deleting one criterion silently re-points every later
reference. The safe fix renumbers them, ranges included. A reference to a deleted criterion whose number
another has taken is a warning, with no fix.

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

from specplumb.analysis.renumbering import Renumbering, written_as
from specplumb.analysis.rewording import paired_tasks
from specplumb.api import Context, Edit, Fix, Problem, Related, Task, Unit, rule
from specplumb.model.elements import Citation


@rule("GIT3", "shifted-reference", "error", formats=("kiro",), stage="change")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    before = context.before
    if before is None or unit.unread or before.unread:
        return
    renumbering = Renumbering(before, unit)
    old_citations = {each.owner: each for each in before.citations}
    holders: list[tuple[Task | Citation, Task | Citation]] = (
        [*paired_tasks(before, unit)] if renumbering.moved else []
    )
    holders += [(old_citations[each.owner], each) for each in unit.citations if each.owner in old_citations]
    for old, new in holders:
        who, subject = (new.id, new.id) if isinstance(new, Task) else ("This line", "")
        for written, span, meant in renumbering.stale_references(old, new):
            if not meant:
                message = (
                    f"{who} cites {written}, which this change deletes; "
                    "that number now means another criterion. Correct or drop it."
                )
                yield Problem(span, message, subject or written, written, level="warning")
                continue
            right = written_as(meant, written)
            message = f"{who} cites {written}, but this change renumbers what it meant to {right}."
            moved = [name for name in meant if name in renumbering.new_numbers][:1]
            related = tuple(Related(unit.traceable["", name].span, f"now {name}") for name in moved)
            yield Problem(
                span,
                message,
                subject or written,
                written,
                related,
                Fix(f"Cite {right}", (Edit(span, right),)),
            )
