"""Cited evidence names a missing file, or a line that the file does not have.

A `path:line`, `path:from-to` or `path#Lline` is sought from the root, then from the review's folder, then
as the end of one path, in the same tree, index or revision as the review. Code moves, so this never
blocks by default.

## Bad

`review.md`:

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
### Epistemic envelope
- **Observed:** The retry in review.md:400
```

## Good

```markdown
## Architecture review
**Invariant:** A client is charged once.
**Evidence scope:** The billing worker.
### Epistemic envelope
- **Observed:** The retry in review.md:2
```
"""

import posixpath
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews
from specplumb.readers.paths import CitedPlace
from specplumb.sources.paths import join, parent


@rule("REV18", "review-citation", "warning", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        for name, cited in review.cited:
            if fault := _fault(cited, parent(file.path), context):
                yield Problem(
                    cited.text.span(),
                    f"{cited.text.value} {fault}. Cite what is there now.",
                    name,
                    cited.path,
                )


def _fault(cited: CitedPlace, folder: str, context: Context) -> str | None:
    """The path may be from the root, from the review, or the end of a longer one."""
    places = [posixpath.normpath(join(base, cited.path)) for base in ("", folder)]
    inside = [each for each in places if not each.startswith("../")]
    found = [each for each in inside if context.has_file(each)][:1] or context.files_named(places[0])
    if not found:
        return "names a file that does not exist" if inside and cited.is_sure else None
    return _fault_in_lines(*cited.lines, found[0], context) if cited.lines and len(found) == 1 else None


def _fault_in_lines(first: int, last: int, path: str, context: Context) -> str | None:
    if first == 0 or last < first:
        return "names line 0" if first == 0 else "has its range reversed"
    lines = context.line_count(path)
    return f"is past the end of a file of {lines} lines" if lines is not None and last > lines else None
