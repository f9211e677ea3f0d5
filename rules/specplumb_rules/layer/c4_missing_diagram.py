"""An ADR or RFC names three or more modules, and has no diagram.

A Mermaid flowchart or C4 diagram counts, and so does a `docs/c4/` link. The trigger is a guess: turn it
off for an artifact with `forgeplan.c4-not-applicable`.

## Bad

`.forgeplan/adrs/ADR-001.md`:

```markdown
---
id: ADR-001
---
## Components
- Ledger
- Exporter
- Mailer
```

## Good

```markdown
---
id: ADR-001
---
## Components
- Ledger
- Exporter
- Mailer

See docs/c4/export.md.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.forgeplan.layers import c4_architecture
from specplumb.formats.forgeplan.layers.case import gaps
from specplumb.formats.forgeplan.model import ArtifactSet


@rule("C4", "missing-diagram", "note", formats=("forgeplan",), family="LAYER")
def check(workspace: ArtifactSet, context: Context) -> Iterator[Problem]:
    yield from gaps(workspace, context, c4_architecture.score)
