"""The runtime path has no rows, or a row has an empty cell.

"unknown" is a valid value. Having no rows is only a warning under `insufficient evidence`.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Runtime path
| Hop | Boundary/owner | Evidence | Contract or unknown |
|---|---|---|---|
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Runtime path
| Hop | Boundary/owner | Evidence | Contract or unknown |
|---|---|---|---|
| Worker to gateway | Billing | worker.py | unknown |
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews


@rule("REV6", "review-runtime-path", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        table = review.tables.get("Runtime path")
        if table and table.header and not table.rows:
            is_excused = review.verdict == "insufficient evidence"
            yield Problem(
                table.header,
                "The runtime path has no hop. Add a row for each.",
                "Runtime path",
                level="warning" if is_excused else None,
            )
        for row in review.rows("Runtime path"):
            for column, value in row.empty_cells().items():
                yield Problem(
                    value.text.span(),
                    f'{column} of hop {row.number} is empty. Fill it in, or write "unknown".',
                    "Runtime path",
                    column,
                )
