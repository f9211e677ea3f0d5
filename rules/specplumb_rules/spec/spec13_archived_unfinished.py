"""The change being checked archives a spec that has open tasks.

Once it is archived, `next` no longer offers them, and an OpenSpec change has told the main specs that all
of it is built. Optional and cancelled tasks do not count.

## Before

`openspec/specs/loans/spec.md`:

```markdown
## Purpose
Lending seed packets.
```

`openspec/changes/renew/tasks.md`:

```markdown
- [x] 1.1 Renew a loan
- [ ] 1.2 Refuse a third renewal
```

## Bad

`openspec/changes/renew/tasks.md` is gone.

`openspec/changes/archive/2026-03-02-renew/tasks.md`:

```markdown
- [x] 1.1 Renew a loan
- [ ] 1.2 Refuse a third renewal
```

## Good

```markdown
- [x] 1.1 Renew a loan
- [x] 1.2 Refuse a third renewal
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, Unit, rule
from specplumb.messages import counted, listed
from specplumb.sources.paths import basename


@rule("SPEC13", "archived-unfinished", "warning", needs="traced", stage="change")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for name, archived in context.archived(unit):
        tasks = [each for each in archived.tasks if each.is_outstanding and archived.is_due(each)]
        # A parent is open because of its sub-tasks, or was only left unticked.
        if tasks := [each for each in tasks if not archived.is_heading(each)]:
            message = (
                f"This change archives {basename(name)} with {counted(len(tasks), 'open task')}: "
                f"{listed([each.id for each in tasks])}. "
                "Finish or cancel what is open, or move it to a new spec."
            )
            related = tuple(Related(each.span, "still open") for each in tasks[1:4])
            yield Problem(tasks[0].span, message, basename(name), related=related)
