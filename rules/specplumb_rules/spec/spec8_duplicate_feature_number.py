"""Two Spec Kit features share a number.

Two branches each took the next free one. Spec Kit finds a feature's folder by the number of its branch, so
it cannot tell them apart. This is reported once, at the last feature by name, and at one that the change
being checked adds. A feature and its parts, such as `004-sync` and `004-sync-rust`, share theirs on purpose.

## Bad

`specs/001-loans/spec.md`:

```markdown
- **FR-001**: The shelf MUST record each loan.
```

`specs/001-returns/spec.md`:

```markdown
- **FR-001**: The shelf MUST record each return.
```

## Good

`specs/001-returns/spec.md` is gone.

`specs/002-returns/spec.md`:

```markdown
- **FR-001**: The shelf MUST record each return.
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, Span, Unit, rule
from specplumb.messages import listed
from specplumb.sources.paths import basename, join, parent

_NUMBER = r"(?!(?:19|20)[0-9]{2}-)[0-9]{3,4}-(?![0-9]+[a-z]?(?:-|$))"
"""Not a date, nor a part of a feature such as 004-2-tests."""


@rule("SPEC8", "duplicate-feature-number", "warning", formats=("speckit",))
def check(feature: Unit, context: Context) -> Iterator[Problem]:
    name = basename(feature.path)
    number = re.match(_NUMBER, name)
    if number is None or feature.is_archived:
        return
    start = join(parent(feature.path), number[0])
    specs = (each for each in context.files_starting(start) if basename(each).lower() == "spec.md")
    folders = [basename(parent(each)) for each in specs if parent(parent(each)) == parent(feature.path)]
    twins = [each for each in folders if each != name and re.match(_NUMBER, each)]
    if twins and all(f"{each}-".startswith(f"{min(name, *twins)}-") for each in (name, *twins)):
        return
    if twins and (max(twins) < name or _is_new(feature, context)):
        message = f"{name} has the same number as {listed(twins)}. Give one of them the next free number."
        main = next((each for each in feature.files if basename(each.path).lower() == "spec.md"), None)
        yield Problem(Span((main or feature.files[0]).path), message, name)


def _is_new(feature: Unit, context: Context) -> bool:
    return context.change is not None and (context.before is None or context.before.path != feature.path)
