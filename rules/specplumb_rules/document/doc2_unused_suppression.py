"""A `specplumb-ignore` comment silences nothing.

Left in place, it will hide the next real finding there. Rules that did not run, or that compare with
history, are not judged.

## Bad

`.specs/export/tasks.md`:

```markdown
<!-- specplumb-ignore P4: a spike -->
### t-writer: Write the rows
> **Traces:** ac-export
```

## Good

```markdown
### t-writer: Write the rows
> **Traces:** ac-export
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule


@rule("DOC2", "unused-suppression", "warning", stage="last")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for comment, fault in context.unused_suppressions:
        name = comment.rule.value
        message = (
            f"This comment silences nothing. {fault}"
            if fault
            else f"{name} reports nothing here. Remove it from the comment."
        )
        yield Problem(comment.rule.span(), message, name or "specplumb-ignore")
