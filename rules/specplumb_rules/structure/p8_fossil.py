"""An id that is marked as removed is still defined.

Readers cannot tell whether it counts. An id is marked as removed if it is struck out, is the id nearest
to an upper-case REMOVED or DELETED on its line, is followed by `(removed)` or `(deleted)`, or leads a
list item under a heading Removed or Deleted.

## Bad

`.specs/export/log.md`:

```markdown
Dropped ~~ac-pdf~~ after talking to the accountant.
```

`.specs/export/requirements.md`:

```markdown
### ac-pdf: A month can be exported as PDF
```

## Good

```markdown
### ~~ac-pdf: A month can be exported as PDF~~
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, Unit, rule


@rule("P8", "fossil", "error", formats=("feature-specs",))
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for name, marker in {each.id: each.span for each in reversed(unit.removals)}.items():
        if active := unit.table.find(name):
            message = (
                f"{name} is marked as removed, but is still defined here. "
                "Delete or strike it out, or drop the mark."
            )
            yield Problem(active.span, message, name, related=(Related(marker, "marked as removed"),))
