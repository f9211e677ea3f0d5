"""Metadata or the state file breaks its schema.

The shipped schemas see values after aliases and spellings are normalised. A file of the same name in
`.work/schemas/` replaces one, and sees the YAML or JSON as written.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
complexity: huge
---
```

## Good

```markdown
---
complexity: Very Complex
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.workspace import Workspace


@rule("WORK1", "schema-violation", "error", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    for each in workspace.mismatches:
        if each.keyword is None:
            message = f"{each.owner} cannot be checked against {each.schema}.schema.json: {each.cause}."
            yield Problem(each.span, message, each.owner, "schema")
        else:
            what = f"{each.key} of {each.owner}" if each.key else each.owner
            message = f"{what} breaks the {each.schema} schema: {each.cause}. {each.description}"
            yield Problem(each.span, message.rstrip(), each.owner, f"{each.key} {each.keyword}")
