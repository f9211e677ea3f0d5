"""A requirement has no scenario with content.

The scenario is what makes it testable. One that has WHEN and no THEN is a warning.

## Bad

`openspec/changes/add-export/specs/export/spec.md`:

```markdown
## ADDED Requirements
### Requirement: Month export
#### Scenario: A closed month
```

## Good

```markdown
## ADDED Requirements
### Requirement: Month export
#### Scenario: A closed month
- **WHEN** March is exported
- **THEN** the file has one row for each entry
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.openspec.model import OpenSpecTree


@rule("OS3", "requirement-without-scenario", "error", formats=("openspec",))
def check(tree: OpenSpecTree, context: Context) -> Iterator[Problem]:
    for requirement, scenarios, _ in tree.statements():
        name = requirement.id
        if not any(each.has_content for each in scenarios):
            advice = (
                "Its scenario is empty: add WHEN and THEN."
                if scenarios
                else 'Add a "#### Scenario: Name" with WHEN and THEN.'
            )
            yield Problem(
                requirement.span, f'"{name}" has no scenario with content. {advice}', name, requirement.scope
            )
        for scenario in scenarios:
            if scenario.lacks_then:
                yield Problem(
                    scenario.span,
                    f'The scenario "{scenario.name}" has WHEN but no THEN. Say what must happen.',
                    name,
                    scenario.name,
                    level="warning",
                )
