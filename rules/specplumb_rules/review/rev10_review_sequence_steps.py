"""A P0 or P1 failure sequence shows only one step.

A grave finding must show how the failure comes about, so that someone can reproduce it.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P1 | Charged once | worker.py | Double charge | Add an idempotency key |
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P1 | Charged once | worker.py | Timeout, then retry | Add an idempotency key |
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews

_STEPS = re.compile(
    r"""
      [-=]> | -&gt; | [→⇒➜⟶]                        # an arrow
    | [;,] | <br | [.!?]\s+\S                       # a second clause, line or sentence
    | (?<!\S)\(?[0-9][.)]\s                         # numbering
    | \b(?:then|after|before|while)\b
    """,
    re.VERBOSE | re.IGNORECASE,
)


@rule("REV10", "review-sequence-steps", "warning", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        for row in review.rows("Findings"):
            sequence = row.written("Failure sequence")
            if sequence and row.severity in (0, 1) and not _STEPS.search(sequence.text.value):
                yield Problem(
                    sequence.text.span(),
                    f"The failure sequence of finding {row.number} has one step. Show what leads to what.",
                    "Findings",
                )
