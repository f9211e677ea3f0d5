"""An artifact is about a production bug, and no linked evidence shows research.

That takes a fresh pin of a research note, or a section Research of ten lines with a concrete finding. The
trigger is a guess: turn it off for an artifact with `forgeplan.riper-not-applicable`.

## Bad

`.forgeplan/notes/NOTE-001.md`:

```markdown
---
id: NOTE-001
---
```

`.forgeplan/prds/PRD-001.md`:

```markdown
---
id: PRD-001
title: Fix the production bug in exports
---
```

`.forgeplan/evidence/EVID-001.md`:

```markdown
---
id: EVID-001
links:
  - {target: PRD-001, relation: informs}
---
It works now.
```

## Good

```markdown
---
id: EVID-001
links:
  - {target: PRD-001, relation: informs}
---
## Pinned revision
NOTE-001 is SUFFICIENT.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.forgeplan.layers import riper_research
from specplumb.formats.forgeplan.layers.case import gaps
from specplumb.formats.forgeplan.model import ArtifactSet


@rule("RIPER", "uninvestigated-bug", "note", formats=("forgeplan",), family="LAYER")
def check(workspace: ArtifactSet, context: Context) -> Iterator[Problem]:
    yield from gaps(workspace, context, riper_research.score)
