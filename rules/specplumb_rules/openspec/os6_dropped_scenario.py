"""MODIFIED leaves out a scenario that the main spec has.

A modified requirement replaces the old one whole, and OpenSpec refuses to archive one that would lose a
scenario; its older releases dropped it. It goes by names, so rename or delete a scenario in the main spec
too. A commit that adds the scenario and leaves the delta alone, as archiving another change does, gets a
warning.

## Bad

`openspec/specs/export/spec.md`:

```markdown
## Requirements
### Requirement: Month export
#### Scenario: A closed month
```

`openspec/changes/add-totals/specs/export/spec.md`:

```markdown
## MODIFIED Requirements
### Requirement: Month export
#### Scenario: Totals
```

## Good

```markdown
## MODIFIED Requirements
### Requirement: Month export
#### Scenario: A closed month
#### Scenario: Totals
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, rule
from specplumb.formats.openspec.model import OpenSpecTree, left_out
from specplumb.messages import listed


@rule("OS6", "dropped-scenario", "error", formats=("openspec",))
def check(tree: OpenSpecTree, context: Context) -> Iterator[Problem]:
    problems = list(_problems(tree))
    before = context.before if problems else None
    if not (isinstance(before, OpenSpecTree) and context.change and context.change.parent):
        yield from problems
        return
    old = {(each.subject, each.key) for each in _problems(before)}
    for each in problems:
        is_overtaken = (each.subject, each.key) not in old and context.change.parent.is_unchanged(
            each.span.path
        )
        yield each._replace(level="warning") if is_overtaken else each


def _problems(tree: OpenSpecTree) -> Iterator[Problem]:
    current = {
        (spec.capability, each.requirement.id): each.scenarios
        for spec in tree.specs.values()
        for each in spec.statements
    }
    for delta in tree.deltas():
        old_names = {new.id: old.id for old, new in delta.renamed}
        for requirement, scenarios, _ in delta.modified:
            name = requirement.id
            existing = current.get((delta.capability, name)) or current.get(
                (delta.capability, old_names.get(name, name)), ()
            )
            dropped = left_out(existing, scenarios)
            if dropped:
                names = listed([f'"{each}"' for each in dropped], 3)
                related = tuple(
                    Related(each.span, "in the main spec") for each in existing if each.name in dropped
                )[:3]
                yield Problem(
                    requirement.span,
                    f'MODIFIED "{name}" leaves out {names}, so it cannot be archived. '
                    + _advice(dropped, left_out(scenarios, existing)),
                    name,
                    requirement.scope,
                    related,
                )


def _advice(dropped: list[str], brought: list[str]) -> str:
    from difflib import get_close_matches  # most deltas drop nothing

    if len(dropped) == len(brought) == 1 and get_close_matches(dropped[0], brought):
        return f'Copy it; or, if "{brought[0]}" replaces it, rename it in the main spec too.'
    return "Copy what still holds, and rename or delete the rest in the main spec."
