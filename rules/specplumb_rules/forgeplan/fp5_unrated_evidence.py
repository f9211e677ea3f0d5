"""Evidence has no verdict or no congruence level that Forgeplan can read.

Forgeplan v0.31 counts such evidence in full, whatever it found. Later releases give it almost no weight, so
R_eff drops on an upgrade. Each field is a plain line in the body: `verdict:` is supports, weakens or refutes,
and `congruence_level:` runs from 3 (measured in the same context) down to 0. In a list, a table, bold or the
front matter they are not read, and a level such as `CL3` counts as 0.

## Bad

`.forgeplan/evidence/EVID-001.md`:

```markdown
---
id: EVID-001
---
- **Verdict:** weakens
```

## Good

```markdown
---
id: EVID-001
---
verdict: weakens
congruence_level: 2
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.forgeplan.model import ArtifactSet, UnreadField
from specplumb.messages import shorten


@rule("FP5", "unrated-evidence", "warning", formats=("forgeplan",))
def check(workspace: ArtifactSet, context: Context) -> Iterator[Problem]:
    for artifact in workspace.artifacts.values():
        if not (artifact.evidence and (unread := artifact.evidence.rating.unread)):
            continue
        names = " or ".join(each.name.replace("_", " ") for each in unread)
        written = [each.written for each in unread if each.written]
        message = (
            f"{artifact.id} has no {names} that Forgeplan reads. "
            f"v0.31 {' and '.join(map(_effect, unread))}; later releases may hardly count it. "
            f"Write {' and '.join(each.remedy for each in unread)} in the body, "
            f"{'each ' * (len(unread) > 1)}alone on a plain line."
        )
        yield Problem(written[0].span() if written else artifact.span, message, artifact.id)


def _effect(field: UnreadField) -> str:
    if field.name == "verdict":
        return "counts it as support"
    if field.written and not field.is_misplaced:
        return f"takes `{shorten(field.written.value, 40)}` for level 0"
    return "assumes the top level"
