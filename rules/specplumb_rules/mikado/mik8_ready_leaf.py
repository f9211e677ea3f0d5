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


@rule("MIK8", "ready-leaf", "note", formats=("mikado",))
def check(graph: Unit, context: Context) -> Iterator[Problem]:
    for task, remark in graph.ready():
        yield Problem(task.span, f"{task.id} is ready to work on{f' ({remark})' if remark else ''}.", task.id)
