"""A center link claims to help without saying how.

Anything "enables", "allows" or "supports" a center. The link is worth having when it names the
mechanism, with "by", "via" or "through". The lists are `words.indirect` and `words.mechanism`.

## Bad

`.specs/export/tasks.md`:

```markdown
### t-writer: Write the rows
> **Center:** Enables the monthly hand-over of entries to the accountant
```

## Good

```markdown
### t-writer: Write the rows
> **Center:** Enables the monthly hand-over by writing the format the accountant imports
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.feature_specs.model import Feature
from specplumb.readers.words import find_words


@rule("F2", "indirect-center-link", "warning", formats=("feature-specs",))
def check(feature: Feature, context: Context) -> Iterator[Problem]:
    words = context.settings.words
    for owner, _, text in feature.center_links:
        verb = text and next(find_words(text, words.indirect), None)
        if text and verb and not any(find_words(text, words.mechanism)):
            message = (
                f'The center link of {owner} says "{verb.value}" but not how. Name the mechanism ("by …").'
            )
            yield Problem(verb.span(), message, owner)
