"""Nodes are each other's prerequisites.

None of them can become a leaf. Tree edges and `requires` links both count.

## Bad

`export.mikado.md`:

```text
[ ] Goal: Reports export while the database is read-only
│ [ ] {N1} Move audit writes
│ │ [ ] {N2} Add an audit queue
│ │   requires: {N1}
```

## Good

```text
[ ] Goal: Reports export while the database is read-only
│ [ ] {N1} Move audit writes
│ │ [ ] {N2} Add an audit queue
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule
from specplumb.model.cycles import dependency_cycles


@rule("MIK4", "prerequisite-cycle", "error", formats=("mikado",))
def check(graph: Unit, context: Context) -> Iterator[Problem]:
    for cycle in dependency_cycles(graph):
        message = (
            f"These prerequisites form a cycle: {cycle.shown}. Remove one of the edges, or split a node."
        )
        yield Problem(cycle.span, message, cycle.first, related=cycle.related)
