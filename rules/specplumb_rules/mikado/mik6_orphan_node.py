"""A node cannot be reached from the goal.

It is a prerequisite of nothing: an edge is missing, or the node is obsolete. If the arrows all point at
the goal, that is said once instead.

## Bad

`mikado-export.md`:

```text
graph TD
  G((Goal: Reports export while the database is read-only))
  A["[ ] Move audit writes"]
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
from specplumb.model.graph import reachable


@rule("MIK6", "orphan-node", "warning", formats=("mikado",))
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    goal = graph.goal
    if goal is None or graph.unread_ids:
        return
    ends = [(edge.parent.id, edge.child.id) for edge in graph.edges]
    if any(child == goal.id for _, child in ends) and all(parent != goal.id for parent, _ in ends):
        message = (
            "The arrows point at the goal. Turn them round: `X --> Y` means that Y must be done before X."
        )
        yield Problem(goal.span, message, goal.id, "reversed")
        return
    reached = reachable(
        graph.dependency_graph, [("", node.id) for node in graph.nodes.values() if node.is_goal]
    )
    for node in graph.nodes.values():
        if ("", node.id) not in reached:
            yield Problem(
                node.span,
                f"{node.id} cannot be reached from the goal. Link it to what needs it, or remove it.",
                node.id,
            )
