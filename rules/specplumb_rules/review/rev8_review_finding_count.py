"""A review has more than seven findings.

Beyond that (`review.most-findings`), the grave ones drown.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P3 | - | a.py | - | Rename it |
| P3 | - | b.py | - | Rename it |
| P3 | - | c.py | - | Rename it |
| P3 | - | d.py | - | Rename it |
| P3 | - | e.py | - | Rename it |
| P3 | - | f.py | - | Rename it |
| P3 | - | g.py | - | Rename it |
| P3 | - | h.py | - | Rename it |
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Findings
| Severity | Invariant at risk | Evidence | Failure sequence | Required change |
|---|---|---|---|---|
| P3 | - | a.py to h.py | - | Rename them |
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews
from specplumb.formats.review.settings import ReviewSettings


@rule("REV8", "review-finding-count", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        rows, most = review.rows("Findings"), context.settings.of(ReviewSettings).most_findings
        if len(rows) > most:
            yield Problem(
                rows[most].span,
                f"The review has {len(rows)} findings. Keep the {most} that matter most.",
                "Findings",
            )
