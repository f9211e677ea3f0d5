"""The verdict plainly contradicts the findings.

That is `sound` with a P0 or P1, `sound with constraints` with a P0, or `revise` with no findings.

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
| P1 | Charged once | worker.py | Timeout, then retry | Add an idempotency key |
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Verdict:** revise

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P1 | Charged once | worker.py | Timeout, then retry | Add an idempotency key |
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews


@rule("REV14", "review-verdict-severity", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        ruled_out = {"sound": {0, 1}, "sound with constraints": {0}}.get(
            review.verdict or "", set()
        ) & review.severities
        if ruled_out:
            yield Problem(
                review.verdict_span,
                f'The verdict is "{review.verdict}", but there is a P{min(ruled_out)} finding. '
                "Change one of them.",
                "Verdict",
            )
        elif review.verdict == "revise" and review.is_known_empty("Findings"):
            yield Problem(
                review.verdict_span,
                'The verdict is "revise", but there are no findings. Say what to revise.',
                "Verdict",
            )
