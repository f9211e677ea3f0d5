"""SHALL or MUST became SHOULD or MAY, or a measurable bound was dropped.

That is the easiest way to make failing work pass, and easy to miss in a review. A bound that is respelt,
replaced by another figure or a setting such as `PAGE_SIZE`, or moved to another requirement is not dropped.
Nor is one that only said when the requirement applies, and went with its whole condition, nor a share
such as "95% of" where the sentence now speaks of all.
Other text in the same place weakens nothing, and neither does "may not" or "may … only when".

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


@rule("GIT4", "weakened-requirement", "warning", needs="traced", stage="change")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    if not context.rewords(unit):
        return
    from specplumb.changes.weakening import weakenings_in

    for requirement, span, was, now in weakenings_in(context.diff(unit)):
        if now:
            message = f'now says "{now}" where it said "{was}". Restore it, unless it is no longer required.'
        else:
            message = f'lost the bound "{was}". Restore it, or give another that a test can measure.'
        yield Problem(span, f"{requirement.id} {message}", requirement.id, "modal" if now else "bound")
