"""No task traces a requirement.

What no task covers will not be built. A spec that has no tasks yet gets one note instead, since tasks
are written last; if the change being checked deleted them, that is an error. So does a Kiro or Spec Kit
feature whose tasks cite nothing at all. In Spec Kit, stories need tasks and FRs do not.

## Bad

`.specs/export/rapid-spec.md`:

```markdown
### ac-export: A month can be exported

### ac-accents: Accents survive the export

### t-writer: Write the rows
> **Traces:** ac-export
```

## Good

```markdown
### ac-export: A month can be exported

### ac-accents: Accents survive the export

### t-writer: Write the rows
> **Traces:** ac-export, ac-accents
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Requirement, Unit, rule
from specplumb.messages import counted
from specplumb.sources.paths import basename


@rule("P3", "untraced-requirement", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    due = [each for each in unit.requirements if each.needs_task]
    if not due or "tasks" in unit.unread:
        return
    name, first, all_due = basename(unit.name), due[0].span, counted(len(due), "requirement")
    if not unit.tasks and not unit.has_tasks_file:
        before = context.before
        if before and (before.tasks or before.has_tasks_file):
            message = (
                f"This change deletes the tasks of {name}, so nothing covers its {all_due}. "
                "Restore them, or remove the spec."
            )
            yield Problem(first, message, name, "deleted")
        else:
            yield Problem(
                first, f"{name} has no tasks yet for its {all_due}.", name, "no tasks", level="note"
            )
    elif unit.opts_out_of_tracing:
        message = f"No task of {name} cites a requirement, so the coverage of its {all_due} is not checked."
        yield Problem(unit.tasks[0].span, message, name, "no traces", level="note")
    else:
        for requirement in due:
            if not unit.tasks_tracing(requirement) and _is_first(requirement, unit):
                message = (
                    f"No task traces {requirement.id}. Trace it from the task that delivers it, or remove it."
                )
                yield Problem(requirement.span, message, requirement.id)


def _is_first(requirement: Requirement, unit: Unit) -> bool:
    """A second definition is P5's business."""
    first = unit.table.find(requirement.id, requirement.scope)
    return first is not None and first.span == requirement.span
