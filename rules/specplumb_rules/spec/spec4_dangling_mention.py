"""A scenario or a design table cites a criterion that the feature lacks.

The criterion was renamed or removed, and this text still relies on it.

## Bad

`.specs/export/requirements.md`:

```markdown
### ac-export: A month can be exported

### sc-month-end: Closing March
Ines exports March (ac-exports).
```

## Good

```markdown
### ac-export: A month can be exported

### sc-month-end: Closing March
Ines exports March (ac-export).
```
"""

from collections.abc import Iterator
from functools import cache

from specplumb.api import Context, Problem, Unit, rule
from specplumb.readers.spelling import Speller


@rule("SPEC4", "dangling-mention", "warning", formats=("feature-specs",))
def check(feature: Unit, context: Context) -> Iterator[Problem]:
    speller = cache(lambda: Speller(each.id for each in feature.requirements))
    removal_marks = {each.span for each in feature.removals}
    for mention in feature.table.broken("mentions"):
        if not (feature.may_be_unread(mention.id) or mention.span in removal_marks):
            advice, guess = speller().advise(mention, "Correct the id, or drop the mention.")
            message = f"{mention.id} is not a criterion of this feature. {advice}"
            yield Problem(mention.span, message, mention.id, fix=guess)
