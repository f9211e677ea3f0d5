"""A finding lacks its invariant, evidence, failure sequence or required change.

A P3 shows no risk to a contract, so it may leave the invariant and the sequence empty.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P1 | Charged once | worker.py | Timeout, then retry | - |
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


@rule("REV9", "review-finding-complete", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        for row in review.rows("Findings"):
            optional = (
                ("Severity", "Invariant at risk", "Failure sequence") if row.severity == 3 else ("Severity",)
            )
            for column, value in row.empty_cells().items():
                if column not in optional:
                    yield Problem(
                        value.text.span(),
                        f"{column} of finding {row.number} is empty. Fill it in.",
                        "Findings",
                        column,
                    )
