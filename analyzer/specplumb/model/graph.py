"""Graph queries. All are iterative, since a chain of 50,000 tasks is valid input."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)

_SEARCH_STEPS_PER_NODE = 50
"""Bounds the search for a shortest cycle, which is quadratic in a huge tangle."""


def reachable(edges: Mapping[Node, Sequence[Node]], starts: Iterable[Node]) -> set[Node]:
    """The starts and all that can be reached from them."""
    seen = set(starts)
    pending = list(seen)
    while pending:
        for successor in edges.get(pending.pop(), ()):
            if successor not in seen:
                seen.add(successor)
                pending.append(successor)
    return seen


def components(edges: Mapping[Node, Sequence[Node]]) -> Iterator[list[Node]]:
    """Strongly connected components (Tarjan), each after those it points at. Only keys are nodes."""
    position: dict[Node, int] = {}
    lowest: dict[Node, int] = {}
    stack: list[Node] = []
    finished: set[Node] = set()
    for root in edges:
        path = [] if root in position else [(root, iter(edges[root]))]
        while path:
            node, successors = path[-1]
            if node not in position:
                position[node] = lowest[node] = len(stack)
                stack.append(node)
            for successor in successors:
                if successor in edges and successor not in finished:
                    if successor not in position:
                        path.append((successor, iter(edges[successor])))
                        break
                    lowest[node] = min(lowest[node], position[successor])
            else:
                path.pop()
                if lowest[node] == position[node]:
                    component = stack[position[node] :]
                    del stack[position[node] :]
                    finished.update(component)
                    yield component
                else:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[node])


def cycles(edges: Mapping[Node, Sequence[Node]]) -> Iterator[list[Node]]:
    """A shortest cycle of each tangle, starting at its node that comes first in `edges`."""
    order = {node: index for index, node in enumerate(edges)}
    for component in components(edges):
        if len(component) > 1 or component[0] in edges[component[0]]:
            yield _shortest_cycle(edges, sorted(component, key=order.__getitem__))


def _shortest_cycle(edges: Mapping[Node, Sequence[Node]], tangle: list[Node]) -> list[Node]:
    best: list[Node] = []
    remaining = set(tangle)
    steps = 100_000 + _SEARCH_STEPS_PER_NODE * len(tangle)
    for start in tangle:
        came_from: dict[Node, Node] = {}
        queue = deque([(start, 1)])
        while queue and start not in came_from and not (best and queue[0][1] >= len(best)):
            node, length = queue.popleft()
            steps -= len(edges[node])
            for successor in edges[node]:
                if successor in remaining and successor not in came_from:
                    came_from[successor] = node
                    queue.append((successor, length + 1))
        if start in came_from:
            best = [came_from[start]]
            while best[-1] != start:
                best.append(came_from[best[-1]])
            best.reverse()
        if steps < 0:
            break
        remaining.remove(start)
    return best


def show_cycle(names: Sequence[str]) -> str:
    """`a → b → a`, with the middle of a long cycle left out."""
    shown = [*names[:6], f"… {len(names) - 8} more …", *names[-2:]] if len(names) > 12 else list(names)
    return " → ".join([*shown, names[0]])
