"""A change has no delta that OpenSpec can apply.

It has no delta entry, a delta file has no delta section or is not `specs/<capability>/spec.md`, or FROM
and TO do not pair. A change with no `specs/` yet is a draft, and only a warning. `skip_specs: true` in
`.openspec.yaml` says that a change needs no delta.

## Bad

`openspec/changes/add-export/specs/export/spec.md`:

```markdown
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
from specplumb.formats.openspec.model import Delta, OpenSpecTree


@rule("OS4", "change-without-delta", "error", formats=("openspec",))
def check(tree: OpenSpecTree, context: Context) -> Iterator[Problem]:
    for change in tree.changes:
        name = change.id
        for delta in change.deltas:
            if fault := _fault(delta):
                yield Problem(delta.start, f"This delta of {name} {fault}", name, delta.capability)
            for each in delta.unpaired:
                yield Problem(
                    each.span,
                    f'The rename of "{each.id}" lacks its other half. Write a FROM line, then a TO line.',
                    name,
                    each.id,
                )
        if change.skip_specs and change.has_spec_files:
            yield Problem(
                change.skip_specs,
                f"{name} sets skip_specs, but has files in specs/. Remove one or the other.",
                name,
                "conflict",
            )
        elif change.skip_specs and not change.names_schema:
            yield Problem(
                change.skip_specs,
                f"OpenSpec ignores skip_specs of {name} unless `schema` is set too. Add it.",
                name,
                "schema",
                level="warning",
            )
        elif change.nested and not (change.skip_specs or change.has_spec_files):
            message = (
                f"OpenSpec takes {name} for a change with no delta, and does not see the change inside it. "
                "Move that up to changes/."
            )
            yield Problem(change.nested[0], message, name)
        elif not (change.skip_specs or change.deltas or change.is_partly_unread):
            message = (
                f"{name} has no delta{'' if change.has_spec_files else ' yet'}. "
                "Add specs/<capability>/spec.md, or set skip_specs."
            )
            yield Problem(change.start, message, name, level=None if change.has_spec_files else "warning")


def _fault(delta: Delta) -> str | None:
    if delta.is_misplaced:
        return "is ignored where it is. Move it to specs/<capability>/spec.md."
    if not delta.has_sections:
        return 'has no delta section. Add "## ADDED Requirements", or MODIFIED, REMOVED or RENAMED.'
    return None if delta.has_entries else 'has no entry. Add a "### Requirement: Name".'
