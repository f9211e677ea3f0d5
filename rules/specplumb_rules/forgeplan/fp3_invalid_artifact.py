"""An artifact fails one of Forgeplan's MUST rules.

This is a warning for an active artifact, and a note for any other. `specplumb methodology` lists the
SHOULD rules too.

## Bad

`.forgeplan/adrs/ADR-001.md`:

```markdown
---
id: ADR-001
status: active
---
## Decision
```

## Good

```markdown
---
id: ADR-001
status: active
---
## Context
## Decision
## Consequences
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.forgeplan.model import ArtifactSet


@rule("FP3", "invalid-artifact", "warning", formats=("forgeplan",))
def check(workspace: ArtifactSet, context: Context) -> Iterator[Problem]:
    for artifact in workspace.artifacts.values():
        for name, level, advice in artifact.violations:
            if level == "MUST":
                yield Problem(
                    artifact.span,
                    f"{artifact.id} fails {name}: {advice}.",
                    artifact.id,
                    name,
                    level=None if artifact.status == "active" else "note",
                )
