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
from specplumb.formats.openspec.model import OpenSpecTree

_CONFLICTS = (
    ("ADDED", "MODIFIED", "Keep one."),
    ("ADDED", "REMOVED", "To replace it, use MODIFIED."),
    ("MODIFIED", "REMOVED", "Keep one."),
    ("renamed away", "MODIFIED", "Modify it under its new name."),
    ("the target of a rename", "ADDED", "Choose another name."),
    ("renamed away", "REMOVED", "Keep one."),
)


@rule("OS5", "conflicting-delta", "error", formats=("openspec",))
def check(tree: OpenSpecTree, context: Context) -> Iterator[Problem]:
    for delta in tree.deltas():
        named = {
            "ADDED": [each.name for each in delta.added],
            "MODIFIED": [each.name for each in delta.modified],
            "REMOVED": delta.removed,
            "renamed away": [old for old, _ in delta.renamed],
            "the target of a rename": [new for _, new in delta.renamed],
        }
        for first, second, advice in _CONFLICTS:
            # OpenSpec ignores case and spacing for this one pair.
            key = (
                (lambda name: " ".join(name.lower().split()))
                if (first, second) == ("renamed away", "REMOVED")
                else str
            )
            firsts = {key(each.id): each.span for each in named[first]}
            for each in named[second]:
                if key(each.id) in firsts:
                    yield Problem(
                        each.span,
                        f'"{each.id}" is both {first} and {second}. {advice}',
                        each.id,
                        f"{first} {second}",
                        (Related(firsts[key(each.id)], first),),
                    )
