"""A review's parts are out of order, or repeated.

Readers of many reviews look for each part in its place.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
### Findings
### Runtime path
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
### Runtime path
### Findings
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import PARTS, Reviews


@rule("REV2", "review-order", "warning", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        seen: list[str] = []
        for name, span, _ in review.parts:
            if name in seen:
                if name != "Verdict":  # two verdicts are an error of their own
                    yield Problem(span, f"{name} is given twice. Merge them.", name, "twice")
                continue
            # Only the step back is reported, so that one misplaced part is one finding.
            if seen and PARTS.index(name) < PARTS.index(seen[-1]):
                yield Problem(span, f"{name} belongs before {seen[-1]}. Move one of them.", name)
            seen.append(name)
