"""SHALL or MUST became SHOULD or MAY, or a measurable bound was dropped.

That is the easiest way to make failing work pass, and easy to miss in a review. A bound that moves to
another requirement is not dropped.

## Before

`.specs/export/requirements.md`:

```markdown
### ac-fast: The export must finish within 2 seconds
```

## Bad

```markdown
### ac-fast: The export should finish soon
```

## Good

```markdown
### ac-fast: The export of a month must finish within 2 seconds
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule
from specplumb.changes.rewording import first_difference, reworded_requirements
from specplumb.changes.weakening import lost_bound, rewritten_bounds, softened_modal


@rule("GIT4", "weakened-requirement", "warning", needs="traced", stage="change")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    before = context.before_rewording(unit)
    if before is None or not (reworded := list(reworded_requirements(before, unit))):
        return
    rewritten = rewritten_bounds(before, unit)
    for old, new in reworded:
        span = first_difference(old.text, new.text)
        if modals := softened_modal(old, new):
            message = (
                f'{new.id} now says "{modals[1]}" where it said "{modals[0]}". '
                "Restore it, unless it is no longer required."
            )
            yield Problem(span, message, new.id, "modal")
        if bound := lost_bound(old, new, rewritten):
            message = (
                f'{new.id} lost the bound "{bound}". Restore it, or give another that a test can measure.'
            )
            yield Problem(span, message, new.id, "bound")
