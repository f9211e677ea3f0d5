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
import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.review.model import Reviews
from specplumb.sources.paths import join, parent

_CITATION = re.compile(
    r"\b\w{1,20}://\S+|(?<![\w./@~:\\*}-])(?P<path>(?:[\w.@-]++/|\[[\w.]++\]/"
    r"|\(\w++\)/)*+[\w.-]{0,200}\w\.[A-Za-z]\w*+)(?![/(*{-]|\.\w)"
    r"(?:(?::|#L)(?P<first>[0-9]{1,9})(?:[-–]L?(?P<last>[0-9]{1,9}))?)?"
)
_HOST = re.compile(r"[\w.-]+\.(?:com|org|net|io|dev|internal|local)/")


@rule("REV18", "review-citation", "warning", formats=("review",))
def check(file: Reviews, context: Context) -> Iterator[Problem]:
    for review in file.reviews:
        for name, value in review.values():
            text = value.text
            for cited in (
                _CITATION.finditer(text.value) if name in ("Evidence scope", "Evidence", "Observed") else ()
            ):
                if cited["path"] and (fault := _fault(cited, parent(file.path), context)):
                    yield Problem(
                        text.span(*cited.span()),
                        f"{cited[0]} {fault}. Cite what is there now.",
                        name,
                        cited["path"],
                    )


def _fault(cited: re.Match[str], folder: str, context: Context) -> str | None:
    path = cited["path"]
    if cited["first"] is None and "/" not in path:
        return None
    places = [posixpath.normpath(join(base, path)) for base in ("", folder)]
    inside = [each for each in places if not each.startswith("../")]
    found = [each for each in inside if context.has_file(each)][:1] or context.files_named(places[0])
    if not found:
        # With no slash it may be a host and port.
        return (
            "names a file that does not exist" if inside and "/" in path and not _HOST.match(path) else None
        )
    if cited["first"] is None or len(found) > 1:
        return None
    first, last = int(cited["first"]), int(cited["last"] or cited["first"])
    if first == 0 or last < first:
        return "names line 0" if first == 0 else "has its range reversed"
    lines = context.line_count(found[0])
    return f"is past the end of a file of {lines} lines" if lines is not None and last > lines else None
