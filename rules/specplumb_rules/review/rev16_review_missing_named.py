"""The verdict is `insufficient evidence`, and Unknowns does not say what is missing.

It is a warning if no bullet names a thing: a path, inline code, a URL, or one of `review.evidence-words`.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Verdict:** insufficient evidence
### Unknowns
None
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
**Verdict:** insufficient evidence
### Unknowns
- The gateway's retry contract
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews
from specplumb.formats.review.settings import ReviewSettings


@rule("REV16", "review-missing-named", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        heading = review.part("Unknowns")
        if review.verdict != "insufficient evidence" or heading is None:
            continue
        if not review.unknowns:
            yield Problem(
                heading.span,
                "The evidence is called insufficient, but no unknown is listed. Say what is missing.",
                "Unknowns",
            )
        elif not any(
            each.placeholder
            or _names_a_thing(each.text.value, context.settings.of(ReviewSettings).evidence_words)
            for each in review.unknowns
        ):
            yield Problem(
                heading.span,
                "No unknown names a thing to fetch. Name a file, contract, log or test.",
                "Unknowns",
                level="warning",
            )


def _names_a_thing(text: str, stems: tuple[str, ...]) -> bool:
    has_path = re.search(r"`[^`]+`|://|\w\w\.[a-z]\w{0,5}\b|\w/\w+/|\w/(?!\w)", text)
    return bool(has_path) or any(word.startswith(stems) for word in re.findall(r"[^\W_]+", text.lower()))
