"""One of a review's eight fields is missing or empty, or one of its five sections is missing.

Each part answers a question that the reader needs. A review with no heading "Architecture review" is a
warning.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Verdict:** sound
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Verdict:** sound
**Decision:** Retry failed charges.
### Runtime path
### Findings
### Verification
### Unknowns
### Epistemic envelope
- **Observed:** The worker.
- **Inferred:** The gateway.
- **Confidence:** high — all was read
- **Would change this conclusion:** A second worker.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import PARTS, Reviews


@rule("REV1", "review-required-part", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        if not review.has_heading:
            yield Problem(
                review.start,
                'This review has no heading "Architecture review". Add it.',
                "heading",
                level="warning",
            )
        for name in PARTS:
            part = review.part(name)
            if part is None:
                yield Problem(review.start, f"The review lacks {name}. Add it.", name)
            elif part.value and part.value.is_empty:
                yield Problem(part.span, f"{name} is empty. Fill it in.", name)
