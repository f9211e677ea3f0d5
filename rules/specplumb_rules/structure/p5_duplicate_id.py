"""An id is defined twice.

A reference to it could mean either definition. It is a warning for a task number in OpenSpec, since nothing
refers to those, and where the second may be only a report on the first, the number of a chapter, a part of
another chapter's own list, a task that says it is shared with another story, or a placeholder such as `T00X`.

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
from functools import cache

from specplumb.api import Context, Problem, Related, Span, Unit, rule
from specplumb.model.finding import Cause
from specplumb.model.symbols import Key, Symbol


@rule("P5", "duplicate-id", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    repeated_groups = set()
    firsts: dict[Key, Symbol] = {}
    last: dict[tuple[str, str], tuple[Span, int]] = {}
    order = cache(lambda: {each.span: index for index, each in enumerate(unit.symbols)})
    repeated = (each for each in unit.table.repeated() if each.space in ("", unit.TASK_SPACE))
    for each in sorted(repeated, key=lambda each: (unit.writing_order(each.span.path), each.span)):
        first, is_task = firsts.setdefault(each.key, each), each.kind == "task"
        # The members of a repeated group repeat because it does.
        if first.span == each.span or (not is_task and each.group in repeated_groups):
            continue
        repeated_groups.add(each.id)
        is_mild = (is_task and "uncited-tasks" in context.traits) or each.span in unit.doubtful
        # Repeats that follow each other, as their first definitions do, come of one slip in the numbering.
        place = each.kind, each.span.path
        follows = order()[each.span] == last.get(place, (None, -2))[1] + 1
        run = last[place][0] if follows else each.span
        last[place] = run, order()[each.span]
        name, verb = (f'"{each.id}"', "Rename") if " " in each.id else (each.id, "Renumber")
        yield Problem(
            each.span,
            f"{name} is defined twice. Rename or remove one of them.",
            each.id,
            each.scope,
            (Related(first.span, "first defined here"),),
            level="warning" if is_mild else None,
            cause=Cause("Defined twice: ", name, f". {verb} or remove one of each.", of=run),
        )
