"""No node pins today's behaviour, and no waiver says why not.

Restructuring code without tests cannot show that nothing changed. Add a node that says "golden master",
or waive it with a reason. A graph that holds only its goal needs neither yet.

## Bad

`mikado-export.md`:

```text
graph TD
  G((Goal: Reports export while the database is read-only))
  G --> A["[ ] Move audit writes"]
```

## Good

```text
graph TD
  %% no-golden-master: 91% branch coverage on reports/
  G((Goal: Reports export while the database is read-only))
  G --> A["[ ] Move audit writes"]
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.mikado.model import Graph


@rule("MIK7", "missing-golden-master", "error", formats=("mikado",))
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    if graph.has_waiver or all(node.is_goal for node in graph.nodes.values()):
        return
    words = [text.value for node in graph.nodes.values() for text in (node.title, node.error) if text]
    if not any(re.search(r"(?i)(?<!no-)golden[\s_-]*master", text) for text in words) and "golden" not in map(
        str.lower, graph.unread_ids
    ):
        is_rail = graph.notation == "rail"
        waiver = "[no-golden-master: reason]" if is_rail else "%% no-golden-master: reason"
        message = f'The graph has no "golden master" node. Add one, or waive it with `{waiver}`.'
        span, subject = (graph.goal.span, graph.goal.id) if graph.goal else (graph.start, "goal")
        yield Problem(span, message, subject, level="warning" if is_rail else None)
