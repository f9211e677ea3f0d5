"""Template text remains in a review.

That is a value that is wholly `<…>`, a menu of choices, or, outside code, `<reason>`, `{{…}}`, TODO, TBD or
FIXME. Other checks leave that value alone.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Decision:** <one sentence>
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Decision:** Retry failed charges from a List<Charge>.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews


@rule("REV19", "review-placeholder", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        for name, value in review.values():
            if value.placeholder:
                yield Problem(
                    value.placeholder.span(), f"{name} still holds template text. Replace it.", name
                )
