"""A table or one of its columns is missing, or a row's cells do not match the header.

Extra columns are fine. Findings and Verification may say None in place of the table.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Verification
| Risk |
|---|
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.

### Verification
| Risk | Proof required |
|---|---|
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import COLUMNS, Reviews


@rule("REV5", "review-columns", "error", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        for section, table in review.tables.items():
            heading = review.part(section)
            for span in table.strays if table.header or table.says_none else ():
                yield Problem(
                    span,
                    f"This was not read, because it stands outside the table of {section}. Move it in.",
                    section,
                    "stray",
                )
            if table.header is None:
                if heading and (section == "Runtime path" or not table.says_none):
                    yield Problem(
                        heading.span,
                        f"{section} has no table. Add one with the columns {', '.join(COLUMNS[section])}.",
                        section,
                    )
                continue
            for column in COLUMNS[section]:
                if column not in table.columns:
                    yield Problem(
                        table.header, f"{section} lacks the column {column}. Add it.", section, column
                    )
            for row in table.rows:
                if row.cell_count != table.width:
                    message = (
                        f"This row has {row.cell_count} cells, and the header {table.width}. "
                        "Mend it; write a pipe in a cell as \\|."
                    )
                    yield Problem(row.span, message, section, "cells")
