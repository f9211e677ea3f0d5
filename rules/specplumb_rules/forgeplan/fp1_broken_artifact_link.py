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

from specplumb.api import Context, Problem, rule
from specplumb.formats.forgeplan.model import Forgeplan


@rule("FP1", "broken-artifact-link", "warning", formats=("forgeplan",))
def check(workspace: Forgeplan, context: Context) -> Iterator[Problem]:
    for artifact in workspace.artifacts.values():
        for (name, span), _ in artifact.links:
            if workspace.find(name) is None and name.upper() not in workspace.unread_ids:
                yield Problem(
                    span,
                    f"{artifact.id} links to {name}, which does not exist. Correct the id, or drop the link.",
                    artifact.id,
                    name,
                )
