"""Evidence for an active artifact is past its `valid_until`.

Expired evidence scores 0.1, and drags R_eff down with it. `--now` sets the date.

## Bad

`.forgeplan/adrs/ADR-001.md`:

```markdown
---
id: ADR-001
status: active
---
```

`.forgeplan/evidence/EVID-001.md`:

```markdown
---
id: EVID-001
valid_until: 2020-01-31
links:
  - {target: ADR-001, relation: informs}
---
```

## Good

```markdown
---
id: EVID-001
valid_until: 2999-01-31
links:
  - {target: ADR-001, relation: informs}
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.forgeplan.model import ArtifactSet
from specplumb.formats.forgeplan.reliability import is_expired
from specplumb.messages import listed


@rule("FP4", "expired-evidence", "warning", formats=("forgeplan",))
def check(workspace: ArtifactSet, context: Context) -> Iterator[Problem]:
    for artifact in workspace.artifacts.values():
        evidence = artifact.evidence
        if evidence and evidence.valid_until and is_expired(evidence, context.now):
            active = sorted(
                {
                    each.id
                    for each, _ in workspace.joined[artifact.id]
                    if each.status == "active" and not each.evidence
                }
            )
            if active:
                message = (
                    f"{artifact.id} expired on {evidence.valid_until.value}, "
                    f"and is still evidence for {listed(active)}. Refresh it."
                )
                yield Problem(evidence.valid_until.span(), message, artifact.id)
