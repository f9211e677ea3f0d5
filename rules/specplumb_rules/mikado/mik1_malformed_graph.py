"""The graph has no goal, several goals, an id defined twice, or a line that cannot be read.

A node that is not read is not checked. A label whose `{id}` differs from the node's id is a warning.
So is what can be read but keeps Mermaid from drawing the graph, such as `A[parse()]`, a node named `end` or
a subgraph that is never closed. `--fix` mends those that have one sure remedy.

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

from specplumb.api import Context, Problem, Related, rule
from specplumb.formats.mikado.model import Flaw, Graph
from specplumb.messages import shorten

_GOALS = {"mermaid": "G((Goal: …))", "rail": "[ ] Goal: …"}


@rule("MIK1", "malformed-graph", "error", formats=("mikado",))
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    for flaw in graph.flaws:
        yield _problem(flaw, graph)


def _problem(flaw: Flaw, graph: Graph) -> Problem:
    span, node = flaw.span, flaw.node
    match flaw.kind:
        case "no goal":
            return Problem(
                span, f"The graph has no goal. Add one, as in `{_GOALS[graph.notation]}`.", "goal", "none"
            )
        case "second goal":
            message = "The graph has a second goal. Keep one goal a file."
            return Problem(span, message, node, "second goal", _first(flaw, "the first goal"))
        case "twice":
            message = f"{node} is defined twice. Rename or remove one of them."
            return Problem(span, message, node, "twice", _first(flaw, "first defined here"))
        case "mark":
            message = f"{node} has the mark [{flaw.written}], and counts as open. Write [x] or [ ]."
            return Problem(span, message, node, "mark", level="warning")
        case "label":
            message = (
                f"The label of {node} says {{{flaw.written}}}. Make the two agree, since edges use {node}."
            )
            return Problem(span, message, node, "label", level="warning")
        case "flowchart":
            message = (
                "This flowchart is not checked, since the file also holds a rail graph. Keep one notation."
            )
            return Problem(span, message, "flowchart", level="warning")
        case "undrawn":
            message = f"Mermaid will not draw this graph: {flaw.cause}"
            key = f"undrawn {flaw.written}"
            return Problem(span, message, node or "statement", key, fix=flaw.fix, level="warning")
        case "unread":
            return Problem(
                span, f"This line cannot be read: {flaw.cause}.", node or "statement", shorten(flaw.written)
            )


def _first(flaw: Flaw, label: str) -> tuple[Related, ...]:
    return (Related(flaw.first, label),) if flaw.first else ()
