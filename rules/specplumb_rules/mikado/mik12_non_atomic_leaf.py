"""A commit ticks a node without its code, or ticks several leaves.

One leaf, its code and its tick belong in one commit, so that any step can be reverted alone. Ticking
the goal is free, and merges and squashes are not judged.

## Before

`export.mikado.md`:

```text
[ ] Goal: Reports export while the database is read-only
│ [ ] {N1} Move audit writes
```

## Bad

```text
[ ] Goal: Reports export while the database is read-only
│ [x] {N1} Move audit writes
```

## Good

With the code in the same commit:

`export.py`:

```python
audit_queue.put(entry)
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.mikado.model import Graph
from specplumb.messages import listed


@rule("MIK12", "non-atomic-leaf", "warning", formats=("mikado",), stage="change")
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    change, before = context.change, context.before
    if change is None or not change.is_own_commit or not isinstance(before, Graph):
        return
    were_done = {node.id for node in before.nodes.values() if node.done}
    ticked = [
        node for node in graph.nodes.values() if node.done and node.id not in were_done and not node.is_goal
    ]
    if change.paths <= {graph.path, before.path}:
        for node in ticked:
            yield Problem(
                node.span,
                f"This commit ticks {node.id} and changes no other file. Commit the tick with its code.",
                node.id,
            )
        return
    leaves = [
        node for node in ticked if all(name in were_done for _, name in graph.dependency_graph["", node.id])
    ]
    if len(leaves) > 1:
        message = (
            f"This commit ticks several leaves: {listed([node.id for node in leaves])}. "
            "Commit them one at a time."
        )
        yield Problem(leaves[1].span, message, leaves[1].id, "several")
