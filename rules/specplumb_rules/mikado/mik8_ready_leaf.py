"""An open node has no open prerequisite.

This is where to work next, and no fault. `specplumb next` lists the same nodes.

## Bad

`export.mikado.md`:

```text
[ ] Goal: Reports export while the database is read-only
│ [ ] {N1} Move audit writes
```

## Good

```text
[x] Goal: Reports export while the database is read-only
│ [x] {N1} Move audit writes
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule
from specplumb.model.schedule import Schedule


@rule("MIK8", "ready-leaf", "note", formats=("mikado",))
def check(graph: Unit, context: Context) -> Iterator[Problem]:
    for task, standing in Schedule(graph, revives=True).startable(graph.tasks):
        remark = f" ({standing.remark})" if standing.remark else ""
        yield Problem(task.span, f"{task.id} is ready to work on{remark}.", task.id)
