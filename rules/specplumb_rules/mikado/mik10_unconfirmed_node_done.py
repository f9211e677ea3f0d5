"""An anticipated node is done, though no experiment confirmed it.

The work may not have been needed. Try the parent first, and record what fails.

## Bad

`mikado-export.md`:

```text
graph TD
  G((Goal: Reports export while the database is read-only))
  G --> A["[x] Retry when the queue is full"]:::anticipated
```

## Good

```text
graph TD
  G((Goal: Reports export while the database is read-only))
  G --> A["[ ] Retry when the queue is full"]:::anticipated
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.mikado.model import Graph


@rule("MIK10", "unconfirmed-node-done", "warning", formats=("mikado",), judges_ticks=True)
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    for node in graph.nodes.values():
        if node.anticipated and node.done:
            message = (
                f"{node.id} is done but only anticipated. "
                "Record the experiment that confirmed it, and class it observed."
            )
            yield Problem(node.span, message, node.id)
