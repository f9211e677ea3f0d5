"""The graph has no goal, several goals, an id defined twice, or a line that cannot be read.

A node that is not read is not checked. A label whose `{id}` differs from the node's id is a warning.

## Bad

`mikado-export.md`:

```text
graph TD
  G((Goal: Reports export while the database is read-only))
  G -> A["[ ] Move audit writes"]
```

## Good

```text
graph TD
  G((Goal: Reports export while the database is read-only))
  G --> A["[ ] Move audit writes"]
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.mikado.model import Graph


@rule("MIK1", "malformed-graph", "error", formats=("mikado",))
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    yield from graph.malformed
