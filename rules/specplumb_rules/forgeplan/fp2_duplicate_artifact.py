"""Two files carry one id.

Which of them Forgeplan uses depends on directory order. specplumb uses the one whose name sorts first.

## Bad

`.forgeplan/adrs/ADR-001-csv.md`:

```markdown
---
id: ADR-001
---
```

`.forgeplan/adrs/ADR-001-queue.md`:

```markdown
---
id: ADR-001
---
```

## Good

```markdown
---
id: ADR-002
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, rule
from specplumb.formats.forgeplan.model import ArtifactSet


@rule("FP2", "duplicate-artifact", "error", formats=("forgeplan",))
def check(workspace: ArtifactSet, context: Context) -> Iterator[Problem]:
    for each in workspace.duplicates:
        related = (Related(workspace.artifacts[each.id].span, "the file that is used"),)
        yield Problem(
            each.span,
            f"Another file has the id {each.id}, so this one is ignored. Renumber or remove one of them.",
            each.id,
            related=related,
        )
