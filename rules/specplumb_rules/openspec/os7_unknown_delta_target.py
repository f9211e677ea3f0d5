"""MODIFIED, REMOVED or RENAMED names a requirement that does not exist.

Neither the main spec nor another open change has it, so the change cannot be archived.

## Bad

`openspec/changes/add-export/specs/export/spec.md`:

```markdown
## MODIFIED Requirements
### Requirement: Month export
```

## Good

```markdown
## ADDED Requirements
### Requirement: Month export
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Reference, rule
from specplumb.formats.openspec.model import OpenSpec
from specplumb.readers.spelling import Speller


@rule("OS7", "unknown-delta-target", "warning", formats=("openspec",))
def check(tree: OpenSpec, context: Context) -> Iterator[Problem]:
    known = {name: {each.requirement.id for each in spec.statements} for name, spec in tree.specs.items()}
    for delta in tree.deltas():
        known.setdefault(delta.capability, set()).update(
            [each.requirement.id for each in delta.added], [new.id for _, new in delta.renamed]
        )
    for delta in tree.deltas():
        if delta.capability in tree.unread_capabilities or delta.is_misplaced:
            continue
        names = known[delta.capability]
        modified = [Reference(*each.requirement[:2]) for each in delta.modified]
        for operation, targets in (
            ("MODIFIED", modified),
            ("REMOVED", delta.removed),
            ("RENAMED", [old for old, _ in delta.renamed]),
        ):
            for target in (each for each in targets if each.id not in names):
                advice, guess = Speller(names).advise(
                    target,
                    "Correct the name, or move it to ADDED."
                    if operation == "MODIFIED"
                    else "Correct the name, or drop the entry.",
                )
                yield Problem(
                    target.span,
                    f'{operation} "{target.id}" is not a requirement of {delta.capability}. {advice}',
                    target.id,
                    delta.capability,
                    fix=guess,
                )
