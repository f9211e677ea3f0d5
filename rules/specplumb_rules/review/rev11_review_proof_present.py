"""A finding requires a change and Verification has no rows, or one of its rows has an empty cell.

A change with no proof cannot be shown to have worked.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P1 | Charged once | worker.py | Timeout, then retry | Add an idempotency key |

### Verification
None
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

### Verification
| Risk | Proof required |
|---|---|
| F1 | A concurrent-retry test |
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews


@rule("REV11", "review-proof-present", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        heading = review.part("Verification")
        if (
            heading
            and review.is_known_empty("Verification")
            and any(row.written("Required change") for row in review.rows("Findings"))
        ):
            yield Problem(
                heading.span,
                "The findings require changes, but nothing verifies them. Add a row for each risk.",
                "Verification",
            )
        for row in review.rows("Verification"):
            for column, value in row.empty_cells().items():
                yield Problem(
                    value.text.span(), f"{column} is empty in this row. Fill it in.", "Verification", column
                )
