"""A delta says two things of one requirement.

One name is in two of ADDED, MODIFIED and REMOVED; MODIFIED uses a name that is renamed away; or a
rename's target is also ADDED, or its source also REMOVED.

## Bad

`openspec/changes/add-export/specs/export/spec.md`:

```markdown
## ADDED Requirements
### Requirement: Month export

## REMOVED Requirements
### Requirement: Month export
```

## Good

```markdown
## MODIFIED Requirements
### Requirement: Month export
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, rule
from specplumb.formats.openspec.conflicts import conflicts_in
from specplumb.formats.openspec.model import OpenSpecTree


@rule("OS5", "conflicting-delta", "error", formats=("openspec",))
def check(tree: OpenSpecTree, context: Context) -> Iterator[Problem]:
    for delta in tree.deltas():
        for name, first, first_span, second, advice in conflicts_in(delta):
            yield Problem(
                name.span,
                f'"{name.id}" is both {first} and {second}. {advice}',
                name.id,
                f"{first} {second}",
                (Related(first_span, first),),
            )
