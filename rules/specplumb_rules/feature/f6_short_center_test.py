"""A part of the center test is too short to test anything.

In fewer than 10 words (`thresholds.center-test-words`) it can name an example, but not why the center
rules it out.

## Bad

`.specs/export/whiteboard.md`:

```markdown
---
center_test:
  excludes: A dashboard
---
```

## Good

```markdown
---
center_test:
  excludes: A dashboard of totals, which shows the month but hands nothing over
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.feature_specs.model import Feature
from specplumb.formats.feature_specs.settings import Thresholds
from specplumb.messages import counted
from specplumb.readers.words import count_words


@rule("F6", "short-center-test", "warning", formats=("feature-specs",))
def check(feature: Feature, context: Context) -> Iterator[Problem]:
    fewest = context.settings.of(Thresholds).center_test_words
    for header in feature.headers:
        for part, text in header.center_test.parts.items() if header.center_test else ():
            if (words := count_words(text.value)) is not None and words < fewest:
                message = (
                    f"center_test.{part} has {counted(words, 'word')}. "
                    f"Give an example and the reason, in {fewest} or more."
                )
                yield Problem(text.span(), message, f"center_test.{part}", header.name)
