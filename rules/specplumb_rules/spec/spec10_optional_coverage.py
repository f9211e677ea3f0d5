"""Only optional or cancelled tasks trace a requirement.

The plan can finish without it. Nothing is reported once one of those tasks is done, or if a task says
"Requirements: All".

## Bad

`.kiro/specs/loans/requirements.md`:

```markdown
### Requirement 1: Loans

1. WHEN a loan starts THEN the library SHALL record the due date
2. WHEN a loan is renewed THEN the library SHALL move the due date by 14 days
```

`.kiro/specs/loans/tasks.md`:

```markdown
- [ ] 1. Build loans
  - _Requirements: 1.1_
- [ ]* 2. Test renewals
  - _Requirements: 1.2_
```

## Good

```markdown
- [ ] 1. Build loans
  - _Requirements: 1.1, 1.2_
- [ ]* 2. Test renewals
  - _Requirements: 1.2_
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, Unit, rule
from specplumb.messages import listed
from specplumb.model.finding import Cause


@rule("SPEC10", "optional-coverage", "note", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    if unit.closure or unit.traces_all or "tasks" in unit.unread:
        return
    if not any(task.optional or task.status == "dropped" for task in unit.tasks):
        return
    for each in (each for each in unit.requirements if each.needs_task):
        tasks = unit.tasks_tracing(each)
        if tasks and not any(task.done or unit.is_due(task) for task in tasks):
            kinds = {"cancelled" if unit.is_cancelled(task) else "optional" for task in tasks}
            kind = " or ".join(sorted(kinds, reverse=True))
            message = (
                f"Only {kind} tasks trace {each.id} ({listed([task.id for task in tasks])}), "
                "so the plan can finish without it. Trace it from a required task, or remove it."
            )
            advice = ", so the plan can finish without them. Trace them from required tasks, or remove them."
            related = tuple(Related(task.span, "traces it") for task in tasks[:3])
            yield Problem(
                each.span,
                message,
                each.id,
                "",
                related,
                cause=Cause(f"Only {kind} tasks trace ", each.id, advice),
            )
