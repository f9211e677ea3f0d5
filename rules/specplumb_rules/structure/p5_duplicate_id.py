"""An id is defined twice.

A reference to it could mean either definition. A repeated task number in OpenSpec is a warning,
since nothing refers to those.

## Bad

`.specs/export/requirements.md`:

```markdown
### ac-export: A month can be exported

### ac-export: A year can be exported
```

## Good

```markdown
### ac-export-month: A month can be exported

### ac-export-year: A year can be exported
```
"""

from collections.abc import Iterator

from specplumb.api import TRACED_FORMATS, Context, Problem, Related, Requirement, Span, Task, Unit, rule


@rule("P5", "duplicate-id", "error", formats=TRACED_FORMATS)
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    # A feature's requirements are written before its design, which sorts first by name.
    file_order = {file.path: file.path.endswith("design.md") for file in unit.files}
    first_seen: dict[tuple[bool, str, str], Span] = {}
    repeated_groups = set()
    for each in sorted(unit.definitions(), key=lambda each: (file_order.get(each.span.path, 0), each.span)):
        is_task = isinstance(each, Task)
        first = first_seen.setdefault((is_task and not unit.shared_ids, each.scope, each.id), each.span)
        # The members of a repeated group repeat because it does.
        if first == each.span or (isinstance(each, Requirement) and each.group in repeated_groups):
            continue
        repeated_groups.add(each.id)
        yield Problem(
            each.span,
            f"{each.id} is defined twice. Rename or remove one of them.",
            each.id,
            each.scope,
            (Related(first, "first defined here"),),
            level="warning" if is_task and unit.format == "openspec" else None,
        )
