"""A line is nearly an element or a field, and was not read.

Text that a checker skips passes every check. This reports a heading with no colon after its id, a
misspelt field name, a field outside its quote, an unknown status, and their like in other formats.

## Bad

`.specs/export/tasks.md`:

```markdown
### t-writer: Write the rows
> **Trace:** ac-export
```

## Good

```markdown
### t-writer: Write the rows
> **Traces:** ac-export
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Span, Unit, rule
from specplumb.model.finding import Cause


@rule("SPEC2", "unread-element", "warning", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for miss in unit.near_misses:
        # The same advice for many lines of a file is about one habit.
        cause = Cause(miss.message, "", "", of=Span(miss.span.path))
        yield Problem(miss.span, miss.message, miss.subject, miss.key, cause=cause)
