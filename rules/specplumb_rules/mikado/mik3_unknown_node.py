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

from specplumb.api import Context, Problem, rule
from specplumb.formats.mikado.model import Graph
from specplumb.readers.spelling import Speller


@rule("MIK3", "unknown-node", "error", formats=("mikado",))
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    speller = cache(lambda: Speller(graph.nodes))
    for end in dict.fromkeys(end for edge in graph.edges for end in (edge.parent, edge.child)):
        if end.id not in graph.nodes and end.id not in graph.unread_ids:
            advice, guess = speller().advise(end, "Define it, or remove the edge.")
            yield Problem(
                end.span, f"This edge names {end.id}, which is not defined. {advice}", end.id, fix=guess
            )
