"""A required proof is no test, replay, rehearsal or observation.

The format expects contract, integration, concurrent-retry or replay tests, a migration rehearsal, or an
observation in production. The list is `review.proof-words`.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Verification
| Risk | Proof required |
|---|---|
| F1 | Look at the code again |
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Verification
| Risk | Proof required |
|---|---|
| F1 | A concurrent-retry test |
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews
from specplumb.formats.review.settings import ReviewSettings


@rule("REV13", "review-proof-kind", "warning", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        for row in review.rows("Verification"):
            proof = row.written("Proof required")
            if proof and not any(
                word.startswith(context.settings.of(ReviewSettings).proof_words)
                for word in re.findall(r"[^\W_]+", proof.words)
            ):
                yield Problem(
                    proof.text.span(),
                    "This is no test, replay, rehearsal or observation. Name one.",
                    "Verification",
                )
