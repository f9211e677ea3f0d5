"""A main spec lacks Purpose, Requirements or any requirement, or holds what belongs elsewhere.

OpenSpec reads requirements only inside `## Requirements`, and a delta heading there cuts the section short.

## Bad

`openspec/specs/export/spec.md`:

```markdown
### Requirement: Month export
```

## Good

```markdown
# Export

## Purpose
Hands a month to the accountant.

## Requirements
### Requirement: Month export
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.openspec.model import OpenSpecTree


@rule("OS1", "malformed-spec", "error", formats=("openspec",))
def check(tree: OpenSpecTree, context: Context) -> Iterator[Problem]:
    for name, spec in tree.specs.items():
        if not spec.has_purpose:
            yield Problem(
                spec.start,
                f'{name} has no purpose. Add "## Purpose", with a sentence or two.',
                name,
                "purpose",
            )
        for span in spec.delta_headings:
            yield Problem(
                span,
                f"{name} is a main spec, but holds a delta heading. "
                'Merge what is below it into "## Requirements".',
                name,
                "delta",
            )
        if spec.requirements_heading is None:
            yield Problem(spec.start, f'{name} has no "## Requirements" section. Add it.', name, "section")
            continue
        if not (spec.statements or spec.outside):
            yield Problem(
                spec.requirements_heading,
                f'{name} has no requirement. Add a "### Requirement: Name".',
                name,
                "empty",
            )
        for each in spec.outside:
            yield Problem(
                each.span,
                f'"{each.id}" stands outside "## Requirements", where OpenSpec does not see it. '
                "Move it there.",
                each.id,
                name,
            )
