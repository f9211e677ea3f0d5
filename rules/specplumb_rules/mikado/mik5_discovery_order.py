"""A node's commit disagrees with git history.

The commit must be reachable from HEAD, have the graph prefix, and be its tree parent's commit or a
descendant of it. A direct child of the goal needs no prefix, since the first experiment may precede the
graph; nor does the squash commit that brought a graph in.

If nodes that are already committed name commits that are gone, a rebase or squash rewrote history. That
is one warning (a note once all is done), with a safe fix where the old commits can still be read. What
a shallow clone cannot decide is skipped, and said.

## Bad

`export.mikado.md`:

```text
[ ] Goal: Reports export while the database is read-only
│ [ ] {N1} Move audit writes
│   [discovered-by: 0000000]
```

## Good

```text
[ ] Goal: Reports export while the database is read-only
│ [ ] {N1} Move audit writes
│   [anticipated]
```
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from specplumb.api import Context, Edit, Fix, Problem, Related, Span, rule
from specplumb.formats.mikado.model import Graph, Node
from specplumb.messages import FETCH_THE_HISTORY, listed, shorten

if TYPE_CHECKING:
    from specplumb.sources.git.history import Commit, History

_SHALLOW = "MIK5 could not verify {} in {}: the clone is shallow. " + FETCH_THE_HISTORY


@rule("MIK5", "discovery-order", "error", formats=("mikado",))
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    hashes = {
        node.id: node.commit_hash for node in graph.nodes.values() if node.commit_hash and not node.is_goal
    }
    history = context.history("The commits that Mikado nodes name (MIK5)") if hashes else None
    if history is None:
        return
    resolved = {prefix: history.resolve(prefix) for prefix in dict.fromkeys(hashes.values())}
    commits = {name: resolved[prefix][0] for name, prefix in hashes.items() if len(resolved[prefix]) == 1}
    missing = [graph.nodes[name] for name, prefix in hashes.items() if not resolved[prefix]]
    for name, prefix in hashes.items():
        if len(resolved[prefix]) > 1:
            yield Problem(
                _place(graph.nodes[name]),
                f"{name} names {prefix}, which fits several commits. Write more of the hash.",
                name,
                "ambiguous",
            )
    if missing and history.is_shallow:
        context.skip(_SHALLOW.format(listed([node.id for node in missing]), graph.path))
    elif missing:
        yield from _missing(graph, missing, history, context)
    yield from _misplaced(graph, commits, {node.id for node in missing}, history, context)


def _missing(graph: Graph, missing: list[Node], history: "History", context: Context) -> Iterator[Problem]:
    versions = [each for each in context.committed_versions(graph) if isinstance(each, Graph)]
    committed = {(node.id, node.commit_hash) for version in versions for node in version.nodes.values()}
    lost = [node for node in missing if (node.id, node.commit_hash) in committed]
    for node in missing:
        if (node.id, node.commit_hash) not in committed:
            message = (
                f"{node.id} names {node.commit_hash}, which is no commit in this branch's history. "
                "Name the commit that was HEAD when the experiment began."
            )
            yield Problem(_place(node), message, node.id, "missing")
    if lost:
        successors = [(node, old, history.rewritten_as(old)) for node in lost if (old := node.commit_hash)]
        edits = tuple(Edit(_place(node), new.id[: max(7, len(old))]) for node, old, new in successors if new)
        yield Problem(
            _place(lost[0]),
            f"The commits of {listed([node.id for node in lost])} are no longer in this branch's "
            "history, as after a rebase or squash. Their order is not checked.",
            lost[0].id,
            "rewritten",
            fix=Fix("Point the nodes at the rewritten commits", edits) if edits else None,
            level="note" if all(node.done for node in graph.nodes.values()) else "warning",
        )


def _misplaced(
    graph: Graph, commits: "dict[str, Commit]", missing: set[str], history: "History", context: Context
) -> Iterator[Problem]:
    parents = _parents(graph, commits)
    pairs = {
        (commits[parent.id].id, commits[name].id)
        for name in commits
        for parent in parents[name]
        if parent.id in commits
    }
    out_of_order = history.out_of_order(pairs)
    for name, commit in commits.items():
        node, above = graph.nodes[name], parents[name]
        if any(parent.is_goal for parent in above):
            continue
        if not commit.subject.startswith(graph.prefix) and not (
            any(parent.id in missing for parent in above) and history.adds(commit, graph.path)
        ):
            message = (
                f'{name} names the commit "{shorten(commit.subject, 50)}", which lacks the prefix '
                f'"{graph.prefix}". Start each experiment from a graph commit, an empty one if need be.'
            )
            yield Problem(_place(node), message, name, "prefix")
        # A node under several parents was found by the first of them.
        if above and all(
            parent.id in commits and (commits[parent.id].id, commit.id) in out_of_order for parent in above
        ):
            if history.is_shallow:
                context.skip(_SHALLOW.format(name, graph.path))
                continue
            message = (
                f"{name} was not discovered at or after its parent {above[0].id}: {node.commit_hash} does "
                f"not descend from {above[0].commit_hash}. Correct the hash, or the edge."
            )
            yield Problem(
                _place(node), message, name, "order", (Related(_place(above[0]), "the parent's commit"),)
            )


def _parents(graph: Graph, names: Iterable[str]) -> dict[str, list[Node]]:
    parents: dict[str, list[Node]] = {name: [] for name in names}
    for edge in graph.edges:
        if edge.is_tree and edge.child.id in parents and edge.parent.id in graph.nodes:
            parents[edge.child.id].append(graph.nodes[edge.parent.id])
    return parents


def _place(node: Node) -> Span:
    return node.commit.span() if node.commit else node.span
