"""The verdict sits badly with the rest of the review.

That is `sound` with a P2, an unknown or low confidence; `sound with constraints` with a P1, or with neither
findings nor unknowns; `revise` with only P3; or `insufficient evidence` with a P0.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Verdict:** sound

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P2 | Charged once | worker.py | Timeout, then retry | Add an idempotency key |
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Verdict:** sound with constraints

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P2 | Charged once | worker.py | Timeout, then retry | Add an idempotency key |
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Review, Reviews


@rule("REV15", "review-verdict-doubt", "warning", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        if doubt := _doubt(review):
            yield Problem(
                review.verdict_span,
                f'The verdict is "{review.verdict}", but the review has {doubt}. '
                "Check that it is the right one.",
                "Verdict",
            )


def _doubt(review: Review) -> str | None:
    confidence = review.written("Confidence")
    has_unknowns = any(each.is_written for each in review.unknowns)
    doubts: dict[str, dict[str, object]] = {
        "sound": {
            "a P2 finding": 2 in review.severities,
            "unknowns": has_unknowns,
            "low confidence": confidence and re.match(r"low\b", confidence.words),
        },
        "sound with constraints": {
            "a P1 finding": 1 in review.severities,
            "neither findings nor unknowns": review.is_known_empty("Findings") and not review.unknowns,
        },
        "revise": {"only P3 findings": {row.severity for row in review.rows("Findings")} == {3}},
        "insufficient evidence": {"a P0 finding": 0 in review.severities},
    }
    return next((doubt for doubt, holds in doubts.get(review.verdict or "", {}).items() if holds), None)
