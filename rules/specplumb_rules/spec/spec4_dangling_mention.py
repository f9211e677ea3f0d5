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

from specplumb.api import Context, Problem, rule
from specplumb.formats.feature_specs.model import Feature
from specplumb.readers.spelling import Speller


@rule("SPEC4", "dangling-mention", "warning", formats=("feature-specs",))
def check(feature: Feature, context: Context) -> Iterator[Problem]:
    speller = cache(lambda: Speller(each.id for each in feature.requirements))
    removal_marks = set(feature.removals)
    for mention in dict.fromkeys(feature.scenario_mentions + feature.design_mentions):
        if (
            ("", mention.id) not in feature.traceable
            and not feature.may_be_unread(mention.id)
            and mention not in removal_marks
        ):
            advice, guess = speller().advise(mention, "Correct the id, or drop the mention.")
            yield Problem(
                mention.span,
                f"{mention.id} is not a criterion of this feature. {advice}",
                mention.id,
                fix=guess,
            )
