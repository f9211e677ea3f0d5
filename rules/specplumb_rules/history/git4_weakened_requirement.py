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

import re
from collections.abc import Iterator

from specplumb.api import TRACED_FORMATS, Context, Problem, Unit, rule
from specplumb.changes.rewording import first_difference, reworded_requirements, words_of
from specplumb.syntax.inline import plain

_NUMBER = r"[$€£]?[0-9][0-9,]*+(?:\.[0-9]++)?"
_UNIT = (
    r" ?(?:%|(?:ms|s|secs?|(?:milli)?seconds?|min(?:ute)?s?|h|hours?|days?|[kmgt]i?b|bytes|px|fps|rps"
    r"|characters|times)\b)"
)
_BOUND = re.compile(
    r"(?i)(?:\b(?:within|under|over|below|above|at (?:most|least)|(?:less|more|fewer) than|up to"
    rf"|exceeds?|m(?:ax|in)imum of|between) |[<>≤≥]=? ?){_NUMBER}(?:{_UNIT})?|(?<![\w.,]){_NUMBER}{_UNIT}"
)


@rule("GIT4", "weakened-requirement", "warning", formats=TRACED_FORMATS, stage="change")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    before = context.before_rewording(unit)
    if before is None or not (reworded := list(reworded_requirements(before, unit))):
        return
    old_texts = {each.text.value for each in before.requirements}
    rewritten_bounds = {
        bound
        for each in unit.requirements
        if each.text.value not in old_texts
        for bound in _bounds(each.text.value)
    }
    for old, new in reworded:
        was, now = words_of(old.text.value), words_of(new.text.value)
        lost = [word for word in ("shall", "must") if now.count(word) < was.count(word)]
        gained = [word for word in ("should", "may") if now.count(word) > was.count(word)]
        span = first_difference(old.text, new.text)
        if (
            lost
            and gained
            and sum(map(now.count, ("shall", "must"))) < sum(map(was.count, ("shall", "must")))
        ):
            yield Problem(
                span,
                f'{new.id} now says "{gained[0]}" where it said "{lost[0]}". '
                "Restore it, unless it is no longer required.",
                new.id,
                "modal",
            )
        dropped = [bound for bound in _bounds(old.text.value) if bound not in rewritten_bounds]
        if dropped and len(_bounds(new.text.value)) < len(_bounds(old.text.value)):
            yield Problem(
                span,
                f'{new.id} lost the bound "{dropped[0]}". '
                "Restore it, or give another that a test can measure.",
                new.id,
                "bound",
            )


def _bounds(text: str) -> list[str]:
    return _BOUND.findall(plain(text))
