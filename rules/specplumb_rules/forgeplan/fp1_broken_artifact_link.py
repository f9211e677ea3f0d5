"""A link names an id that does not exist.

Forgeplan drops such a link, so the artifact loses a parent or its evidence without a word.

## Bad

`.forgeplan/prds/PRD-001.md`:

```markdown
---
id: PRD-001
---
```

`.forgeplan/adrs/ADR-001.md`:

```markdown
---
id: ADR-001
links:
  - {target: PRD-002, relation: refines}
---
```

## Good

```markdown
---
id: ADR-001
links:
  - {target: PRD-001, relation: refines}
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule


@rule("FP1", "broken-artifact-link", "warning", formats=("forgeplan",))
def check(workspace: Unit, context: Context) -> Iterator[Problem]:
    for link in workspace.links:
        if not (workspace.table.target(link) or workspace.may_be_unread(link.id)):
            message = (
                f"{link.owner} links to {link.id}, which does not exist. Correct the id, or drop the link."
            )
            yield Problem(link.span, message, link.owner, link.id)
