"""A commit ticks a node without its code, or ticks several leaves.

One leaf, its code and its tick belong in one commit, so that any step can be reverted alone. Ticking
the goal is free, and merges and squashes are not judged. Under `--base`, each commit of the branch is.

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
from specplumb.messages import FETCH_THE_HISTORY, listed


@rule("MIK12", "non-atomic-leaf", "warning", formats=("mikado",), stage="change")
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    for label, diff, paths in context.change.commits(context.diff(graph)) if context.change else ():
        if diff is None:
            context.skip(
                f"MIK12 could not judge the commits of {graph.path} up to {label}: the clone is shallow. "
                + FETCH_THE_HISTORY
            )
            continue
        before, after = diff.before, diff.after
        if not (isinstance(before, Graph) and isinstance(after, Graph)):
            continue
        # A tick that a later commit took back is no longer there to point at.
        nodes = (graph.nodes.get(each.id) for each in diff.ticked)
        ticked = [node for node in nodes if node and node.done and not node.is_goal]
        who = f"Commit {label}" if label else "This commit"
        if paths <= {after.path, before.path}:
            for node in ticked:
                message = f"{who} ticks {node.id} and changes no other file. Commit the tick with its code."
                yield Problem(node.span, message, node.id)
            continue
        were_done = {each.new.id for each in diff.tasks.pairs if each.old.done}
        leaves = [
            node
            for node in ticked
            if all(name in were_done for _, name in after.dependency_graph["", node.id])
        ]
        if len(leaves) > 1:
            names = listed([node.id for node in leaves])
            message = f"{who} ticks several leaves: {names}. Commit them one at a time."
            yield Problem(leaves[1].span, message, leaves[1].id, "several")
