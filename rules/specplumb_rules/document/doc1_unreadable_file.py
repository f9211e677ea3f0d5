"""A file, or a part of it, cannot be read.

What is not read is not checked. This reports files over a limit, special files, links that leave the
project, invalid front matter and merge conflict markers. Findings that merely follow from it are left
out. Text that is not UTF-8 or holds colour codes is a warning, and so is a fence that never closes,
unless it swallows an element.

## Bad

`.specs/export/whiteboard.md`:

```markdown
---
center: Month end: one step
---
```

## Good

```markdown
---
center: "Month end: one step"
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule
from specplumb.sources.paths import basename


@rule("DOC1", "unreadable-file", "error")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for file in unit.files:
        for defect in file.defects:
            yield Problem(defect.span, defect.message, basename(file.path), defect.kind, level=defect.level)
