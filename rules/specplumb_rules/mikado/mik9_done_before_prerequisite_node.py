"""A node is done while one of its prerequisites is open.

Either the tick is early, or the prerequisite turned out not to be one.

## Bad

`export.mikado.md`:

```text
[x] Goal: Reports export while the database is read-only
│ [ ] {N1} Move audit writes
```

## Good

```text
[ ] Goal: Reports export while the database is read-only
│ [x] {N1} Move audit writes
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, Unit, rule


@rule("MIK9", "done-before-prerequisite-node", "error", formats=("mikado",))
def check(graph: Unit, context: Context) -> Iterator[Problem]:
    for node in graph.tasks:
        for _, needed in graph.dependencies(node) if node.done else ():
            if not needed.done:
                message = (
                    f"{node.id} is done, but its prerequisite {needed.id} is open. "
                    "Untick it, or remove the edge."
                )
                yield Problem(node.span, message, node.id, needed.id, (Related(needed.span, "still open"),))
