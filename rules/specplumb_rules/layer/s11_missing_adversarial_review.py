"""No linked review has both a verdict and a finding.

The verdict is PASS, CONCERNS or BLOCKER; which one does not change the score. Not asked at tactical depth.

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
**Verdict:** PASS
```

## Good

```markdown
---
id: EVID-001
links:
  - {target: ADR-001, relation: informs}
---
**Verdict:** PASS
## Findings
- Accents are lost in Latin-1
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.forgeplan.layers import s11_review
from specplumb.formats.forgeplan.layers.case import gaps
from specplumb.formats.forgeplan.model import ArtifactSet


@rule("S11", "missing-adversarial-review", "note", formats=("forgeplan",), family="LAYER")
def check(workspace: ArtifactSet, context: Context) -> Iterator[Problem]:
    yield from gaps(workspace, context, s11_review.score)
