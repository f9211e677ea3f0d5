"""An artifact's evidence weighs fewer than three hypotheses.

A hypothesis is a heading or bold text that starts with `H1` or `Hypothesis 1`, or an item of a section
Hypotheses. They are pooled across the linked evidence. Not asked at tactical depth.

## Bad

`.forgeplan/adrs/ADR-001.md`:

```markdown
---
id: ADR-001
---
```

`.forgeplan/evidence/EVID-001.md`:

```markdown
---
id: EVID-001
links:
  - {target: ADR-001, relation: informs}
---
**H1:** Export CSV
```

## Good

```markdown
---
id: EVID-001
links:
  - {target: ADR-001, relation: informs}
---
**H1:** Export CSV
**H2:** Sync each night
**H3:** Change nothing
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.forgeplan.layers import s10_alternatives
from specplumb.formats.forgeplan.layers.case import gaps
from specplumb.formats.forgeplan.model import ArtifactSet


@rule("S10", "unweighed-alternatives", "note", formats=("forgeplan",), family="LAYER")
def check(workspace: ArtifactSet, context: Context) -> Iterator[Problem]:
    yield from gaps(workspace, context, s10_alternatives.score)
