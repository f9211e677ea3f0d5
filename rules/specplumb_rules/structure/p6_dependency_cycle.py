"""Tasks depend on each other, or one on itself.

None of them can ever start. Each tangle is reported once, with a shortest cycle through it. A task that
depends on its own parent, or on one that does, waits for itself in the same way; that is a warning.

## Bad

`.specs/export/tasks.md`:

```markdown
### t-writer: Write the rows
> **Depends:** t-button

### t-button: Add the export button
> **Depends:** t-writer
```

## Good

```markdown
### t-writer: Write the rows

### t-button: Add the export button
> **Depends:** t-writer
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule
from specplumb.model.cycles import cycles_through_parents, dependency_cycles


@rule("P6", "dependency-cycle", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for cycle in dependency_cycles(unit):
        fault = (
            f"{cycle.first} depends on itself"
            if cycle.is_loop
            else f"Tasks wait for each other: {cycle.shown}"
        )
        advice = "Drop that dependency." if cycle.is_loop else "Drop one of these dependencies."
        yield Problem(cycle.span, f"{fault}. {advice}", cycle.first, related=cycle.related)
    for cycle in cycles_through_parents(unit):
        message = (
            f"{cycle.first} can never start, since a parent ends only with its sub-tasks: {cycle.shown}. "
            "Name the sub-tasks that it needs instead."
        )
        yield Problem(cycle.span, message, cycle.first, "parent", cycle.related, level="warning")
