"""Confidence is not a level followed by a reason.

The levels are high, medium and low. A dash, a colon, a comma or brackets may part the two.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
### Epistemic envelope
- **Confidence:** high
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
### Epistemic envelope
- **Confidence:** high — every hop was read
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import CONFIDENCES, Reviews


@rule("REV17", "review-confidence", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        if value := review.written("Confidence"):
            level = re.match(
                rf"(?:{'|'.join(CONFIDENCES)})\b(?![-/](?:to-)?(?:{'|'.join(CONFIDENCES)})\b)", value.words
            )
            if level is None:
                yield Problem(
                    value.text.span(), "Confidence must start with high, medium or low.", "Confidence"
                )
            elif not re.search(r"\w", value.words[level.end() :]):
                yield Problem(
                    value.text.span(), f'Confidence has no reason. Write "{level[0]} — why".', "Confidence"
                )
