"""A node lacks the commit or the error that revealed it.

A prerequisite is something that an experiment ran into. Without evidence it is a guess, and should be
classed `anticipated`. An empty value or a `<placeholder>` counts as lacking.

## Bad

`export.mikado.md`:

```text
[ ] Goal: Reports export while the database is read-only
│ [ ] {N1} Move audit writes
```

## Good

```text
[ ] Goal: Reports export while the database is read-only
│ [ ] {N1} Move audit writes
│   [discovered-by: 4f1c9ab]
│   [parent-error: export.py:40: ReadOnlyError]
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.mikado.model import Graph

_NO_ERROR = re.compile(r"(?is)(?:<|&lt;|#lt;)[^<>]*(?:>|&gt;|#gt;)|[-.…? ]*|tbd|todo")


@rule("MIK2", "missing-evidence", "error", formats=("mikado",))
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    commit, error = (
        ("discovered:", "error:")
        if graph.notation == "mermaid"
        else ("[discovered-by: …]", "[parent-error: …]")
    )
    for node in graph.nodes.values():
        lacking = []
        if node.commit_hash is None:
            lacking.append(f"a commit hash in `{commit}`")
        if node.error is None or _NO_ERROR.fullmatch(node.error.value):
            lacking.append(f"the failure in `{error}`")
        if lacking and not (node.is_goal or node.anticipated):
            message = (
                f"{node.id} lacks {' and '.join(lacking)}. "
                "Record what the experiment showed, or mark the node anticipated."
            )
            yield Problem(node.span, message, node.id)
