"""An edge names a node that is not defined.

Mermaid draws an empty box for it, and the prerequisite that was meant is lost.

## Bad

`mikado-export.md`:

```text
graph TD
  G((Goal: Reports export while the database is read-only))
  G --> A
```

## Good

```text
graph TD
  G((Goal: Reports export while the database is read-only))
  A["[ ] Move audit writes"]
  G --> A
```
"""

from collections.abc import Iterator
from functools import cache

from specplumb.api import Context, Problem, Unit, rule
from specplumb.readers.spelling import Speller


@rule("MIK3", "unknown-node", "error", formats=("mikado",))
def check(graph: Unit, context: Context) -> Iterator[Problem]:
    speller = cache(lambda: Speller(each.id for each in graph.symbols))
    # In `A --> B --> C`, one id ends two edges.
    for end in {link.span: link for link in graph.table.broken("depends", "needed by")}.values():
        if not graph.may_be_unread(end.id):
            advice, guess = speller().advise(end, "Define it, or remove the edge.")
            yield Problem(
                end.span, f"This edge names {end.id}, which is not defined. {advice}", end.id, fix=guess
            )
