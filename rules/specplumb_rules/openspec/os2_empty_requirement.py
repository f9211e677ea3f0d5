"""A requirement has no body, or its body lacks SHALL or MUST.

A name alone requires nothing. The missing keyword is a warning.

## Bad

`openspec/changes/add-export/specs/export/spec.md`:

```markdown
## ADDED Requirements
### Requirement: Month export
```

## Good

```markdown
## ADDED Requirements
### Requirement: Month export
The system SHALL write one row for each entry.
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, Span, rule
from specplumb.formats.openspec.model import OpenSpecTree
from specplumb.model.finding import Cause


@rule("OS2", "empty-requirement", "error", formats=("openspec",))
def check(tree: OpenSpecTree, context: Context) -> Iterator[Problem]:
    for requirement, _, _ in tree.statements():
        name, body = requirement.id, requirement.text.value
        if not body:
            yield Problem(
                requirement.span,
                f'"{name}" has no body. Say below the heading what the system SHALL do.',
                name,
                requirement.scope,
            )
        elif not re.search(r"(?<![A-Za-z])(?:SHALL|MUST)(?![A-Za-z])", body):
            yield Problem(
                requirement.span,
                f'The body of "{name}" says neither SHALL nor MUST. Use one of them there, in capitals.',
                name,
                requirement.scope,
                level="warning",
                cause=Cause(
                    "OpenSpec asks for SHALL or MUST in capitals, in any language, and finds neither in ",
                    f'"{name}"',
                    ".",
                    of=Span(requirement.span.path),
                ),
            )
