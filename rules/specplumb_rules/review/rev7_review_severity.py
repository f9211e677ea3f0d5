"""A finding's severity is not one of P0, P1, P2 and P3.

P0 is data loss, a breach or money moved twice; P1 a broken path or contract; P2 lacking proof; P3 clarity.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P1/P2 | Charged once | worker.py | Timeout, then retry | Add an idempotency key |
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

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews


@rule("REV7", "review-severity", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        for row in review.rows("Findings"):
            value = row.cells.get("Severity")
            if value and value.placeholder is None and row.severity is None:
                yield Problem(
                    value.text.span(),
                    f"Finding {row.number} needs one severity: P0, P1, P2 or P3.",
                    "Findings",
                )
