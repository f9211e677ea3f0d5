"""The verdict is not exactly one of the four, or there are two.

They are sound, sound with constraints, revise, and insufficient evidence. The checks that depend on the
verdict are skipped until it is valid.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Verdict:** sound, mostly
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Verdict:** sound with constraints
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import VERDICTS, Reviews


@rule("REV3", "review-verdict", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        for other in [part for part in review.parts if part.name == "Verdict"][1:]:
            yield Problem(other.span, "The review has a second verdict. Keep one.", "Verdict", "twice")
        if (value := review.written("Verdict")) and value.words not in VERDICTS:
            yield Problem(
                value.text.span(),
                f"This is no verdict. Write one of: {', '.join(VERDICTS)}.",
                "Verdict",
            )
