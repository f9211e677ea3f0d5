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

from specplumb.api import Context, Problem, rule
from specplumb.formats.openspec.model import OpenSpecTree
from specplumb.readers.spelling import Speller


@rule("OS7", "unknown-delta-target", "warning", formats=("openspec",))
def check(tree: OpenSpecTree, context: Context) -> Iterator[Problem]:
    for link in tree.table.broken("MODIFIED", "REMOVED", "RENAMED"):
        capability = link.scope
        # A main spec that hides its requirements from OpenSpec has an OS1, which is the thing to mend.
        main = tree.specs.get(capability)
        is_hidden = main and (
            main.requirements_heading is None or any(each.id == link.id for each in main.outside)
        )
        if capability not in tree.unread_capabilities and not is_hidden:
            otherwise = "move it to ADDED" if link.relation == "MODIFIED" else "drop the entry"
            advice, guess = Speller(tree.targets[capability]).advise(
                link, f"Correct the name, or {otherwise}."
            )
            message = f'{link.relation} "{link.id}" is not a requirement of {capability}. {advice}'
            yield Problem(link.span, message, link.id, capability, fix=guess)
