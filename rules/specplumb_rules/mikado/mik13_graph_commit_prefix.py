"""A commit creates a graph or adds nodes, and its subject lacks the prefix.

The next experiment starts from this commit, and MIK5 will ask it for the prefix when it is too late to
reword. Only `check-commit-msg` runs this rule. Merges, squashes, reverts and fixups pass.

## Bad

`export.mikado.md`:

```text
[ ] Goal: Reports export while the database is read-only
```

`.git/COMMIT_EDITMSG`:

```text
Start the export refactoring
```

## Good

```text
mikado-graph: start the export refactoring
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.mikado.model import Graph
from specplumb.messages import listed

_WRITTEN_BY_GIT = (
    "Merge branch ",
    "Merge pull request ",
    "Merge remote-tracking ",
    'Revert "',
    'Reapply "',
    "revert:",
    "fixup! ",
    "squash! ",
    "amend! ",
)


@rule("MIK13", "graph-commit-prefix", "error", formats=("mikado",), stage="message")
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    change = context.change
    if (
        change is None
        or not change.comparison.is_own_commit
        or (change.message or "").startswith((graph.prefix, *_WRITTEN_BY_GIT))
    ):
        return
    known = {each.new.id for each in context.diff(graph).tasks.pairs if each.is_sure}
    if added := [node for node in graph.nodes.values() if node.id not in known]:
        what = (
            f"adds {listed([node.id for node in added])} to the graph"
            if context.before
            else "creates the graph"
        )
        yield Problem(
            added[0].span, f'This commit {what}. Start its subject with "{graph.prefix}".', added[0].id
        )
