"""The decision is more than one sentence.

A review judges one decision. If it takes two sentences, it may be two.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Decision:** Retry failed charges. Also move to a queue.
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Decision:** Retry failed charges, e.g. Stripe timeouts.
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews
from specplumb.syntax.inline import without_code

_SENTENCE_END = re.compile(r"(?<!\b[Ee]\.g)(?<!\b[Ii]\.e)(?<!\b[Vv]s)[.!?]\s+(?=[*_]*[A-ZÀ-ÞА-Я])")


@rule("REV4", "review-one-sentence", "warning", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        decision = review.written("Decision")
        if decision and (end := _SENTENCE_END.search(without_code(decision.text.value, "x"))):
            yield Problem(
                decision.text.span(end.end()),
                "The decision has a second sentence. Say it in one.",
                "Decision",
            )
