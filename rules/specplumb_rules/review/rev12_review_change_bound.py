"""No Verification row is bound to a finding's required change.

A row is bound if its Risk gives the finding's position (`F2`, `#2`, `finding 2`) or repeats its invariant,
or if it shares two words of five or more letters with the finding.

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
| Risk | Proof required |
|---|---|
| Slow pages | A load test |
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

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews, Row
from specplumb.formats.review.settings import ReviewSettings


@rule("REV12", "review-change-bound", "warning", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        proofs = review.rows("Verification")
        if not proofs or any(
            len(row.cells) < 2 or any(cell.placeholder for cell in row.cells.values()) for row in proofs
        ):
            continue
        for finding in review.rows("Findings"):
            change = finding.written("Required change")
            if change and not any(
                _binds(proof, finding, context.settings.of(ReviewSettings).unbinding_words)
                for proof in proofs
            ):
                yield Problem(
                    change.text.span(),
                    f'No Verification row proves this change. Add one whose Risk names "F{finding.number}".',
                    "Findings",
                )


def _binds(proof: Row, finding: Row, too_common: tuple[str, ...]) -> bool:
    risk, invariant = proof.cells["Risk"].words, finding.written("Invariant at risk")
    if any(each.id == f"F{finding.number}" for each in proof.proves) or (
        invariant and invariant.words in risk
    ):
        return True
    shared = _long_words(proof, "Risk", "Proof required") & _long_words(
        finding, "Invariant at risk", "Failure sequence", "Required change"
    )
    return len(shared - set(too_common)) >= 2


def _long_words(row: Row, *columns: str) -> set[str]:
    return {
        word
        for column in columns
        if column in row.cells
        for word in re.findall(r"[^\W\d_]{5,}", row.cells[column].words)
    }
