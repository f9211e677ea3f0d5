"""An accepted decision that a task cites has no fitness function, or that function's file is missing.

A decision that no test guards erodes unnoticed. A `file` is sought from the folder that holds `.work/`,
then from the root.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
adr_refs: [ADR-001]
---
```

`.work/02-architecture/decisions/ADR-001-csv.md`:

```markdown
---
status: accepted
---
```

## Good

```markdown
---
status: accepted
fitness_functions: [test_export_is_csv]
---
```
"""

import posixpath
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.workspace import Workspace
from specplumb.sources.paths import join, parent


@rule("WORK4", "decision-without-fitness", "warning", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    cited = {reference.id for card in workspace.cards for reference in card.decisions}
    for decision in workspace.decisions:
        if decision.id not in cited or decision.status != "accepted" or decision.is_unread:
            continue
        if not decision.has_fitness_function:
            yield Problem(
                decision.span,
                f"{decision.id} is accepted and cited, but has no fitness function. Add fitness_functions.",
                decision.id,
            )
        for file in decision.fitness_files:
            path = file.id
            folders = (parent(workspace.path), "", parent(file.span.path))
            if not any(context.has_file(posixpath.normpath(join(folder, path))) for folder in folders):
                yield Problem(
                    file.span,
                    f"The fitness function of {decision.id} is in {path}, which does not exist. "
                    "Correct the path.",
                    decision.id,
                    path,
                )
