"""An id is defined twice.

A reference to it could mean either definition. A repeated task number in OpenSpec is a warning,
since nothing refers to those.

## Bad

`.specs/export/requirements.md`:

```markdown
### ac-export: A month can be exported

### ac-export: A year can be exported
```

## Good

```markdown
### ac-export-month: A month can be exported

### ac-export-year: A year can be exported
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, Unit, rule
from specplumb.model.symbols import Key, Symbol


@rule("P5", "duplicate-id", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    repeated_groups = set()
    firsts: dict[Key, Symbol] = {}
    repeated = (each for each in unit.table.repeated() if each.space in ("", unit.TASK_SPACE))
    for each in sorted(repeated, key=lambda each: (unit.writing_order(each.span.path), each.span)):
        first, is_task = firsts.setdefault(each.key, each), each.kind == "task"
        # The members of a repeated group repeat because it does.
        if first.span == each.span or (not is_task and each.group in repeated_groups):
            continue
        repeated_groups.add(each.id)
        yield Problem(
            each.span,
            f"{each.id} is defined twice. Rename or remove one of them.",
            each.id,
            each.scope,
            (Related(first.span, "first defined here"),),
            level="warning" if is_task and "uncited-tasks" in context.traits else None,
        )
