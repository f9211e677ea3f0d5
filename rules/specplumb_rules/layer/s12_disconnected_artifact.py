"""An artifact has no neighbour, or is part of a superseding and has no delta.

Links in either direction count, and so do ids in a Related table or on a line that says refines, informs,
based on, supersedes or parent.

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
from specplumb.formats.forgeplan.layers import s12_connection
from specplumb.formats.forgeplan.layers.case import gaps
from specplumb.formats.forgeplan.model import ArtifactSet


@rule("S12", "disconnected-artifact", "note", formats=("forgeplan",), family="LAYER")
def check(workspace: ArtifactSet, context: Context) -> Iterator[Problem]:
    yield from gaps(workspace, context, s12_connection.score)
