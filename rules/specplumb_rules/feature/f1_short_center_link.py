"""A center link is too short to say how the element serves the center.

Fewer than 8 words (`thresholds.center-link-words`) usually name a topic, not a mechanism. Text in
scripts written without spaces is not counted.

## Bad

`.specs/export/tasks.md`:

```markdown
### t-writer: Write the rows
> **Center:** Needed for export
```

## Good

```markdown
### t-writer: Write the rows
> **Center:** Gets a month to the accountant by writing the format their tool imports
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.feature_specs.model import Feature
from specplumb.formats.feature_specs.settings import Thresholds
from specplumb.messages import counted
from specplumb.readers.words import count_words


@rule("F1", "short-center-link", "warning", formats=("feature-specs",))
def check(feature: Feature, context: Context) -> Iterator[Problem]:
    fewest = context.settings.of(Thresholds).center_link_words
    for owner, _, text in feature.center_links:
        if text and (words := count_words(text.value)) is not None and words < fewest:
            message = (
                f"The center link of {owner} has {counted(words, 'word')}. "
                f"Say in {fewest} or more how it serves the center."
            )
            yield Problem(text.span(), message, owner)
