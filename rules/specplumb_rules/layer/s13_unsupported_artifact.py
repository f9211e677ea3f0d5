"""An artifact does not validate cleanly, or its R_eff is zero.

It is a blocker if a MUST rule fails, or if a PRD, RFC or ADR has no evidence that scores.

## Bad

`.forgeplan/specs/SPEC-001.md`:

```markdown
---
id: SPEC-001
status: active
---
## Summary
## API
## Related
```

`.forgeplan/evidence/EVID-001.md`:

```markdown
---
id: EVID-001
links:
  - {target: SPEC-001, relation: informs}
---
verdict: refutes
```

## Good

```markdown
---
id: EVID-001
links:
  - {target: SPEC-001, relation: informs}
---
verdict: supports
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.forgeplan.layers import s13_automation
from specplumb.formats.forgeplan.layers.case import gaps
from specplumb.formats.forgeplan.model import ArtifactSet


@rule("S13", "unsupported-artifact", "note", formats=("forgeplan",), family="LAYER")
def check(workspace: ArtifactSet, context: Context) -> Iterator[Problem]:
    yield from gaps(workspace, context, s13_automation.score)
