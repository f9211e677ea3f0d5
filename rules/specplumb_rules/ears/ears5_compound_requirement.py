"""A requirement has more than one shall.

Half of it can pass while half fails, and a trace cannot say which half a task delivers.

## Bad

`.work/01-requirements/export.md`:

```markdown
- **FR-1**: The exporter shall write one file and shall log its name.
```

## Good

```markdown
- **FR-1**: The exporter shall write one file.
- **FR-2**: The exporter shall log the name of each file.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule


@rule("EARS5", "compound-requirement", "note", needs="sentences")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for requirement in unit.requirements:
        if requirement.ears and len(shalls := requirement.ears.shalls) > 1:
            yield Problem(
                shalls[1],
                f'{requirement.id} says "shall" {len(shalls)} times. Split it, one response each.',
                requirement.id,
            )
