"""The rows of a unit's table of ids: where each is defined, and each place that names one."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from specplumb.model.elements import Form, Reference
from specplumb.model.text import Span

TASKS = "task"
"""The name space of tasks, where they have their own. All other ids are in the empty one."""

Key = tuple[str, str, str]
"""Name space, scope and id: what a link must match."""


class Symbol(NamedTuple):
    """An id where it is defined."""

    id: str
    span: Span
    """The id, or what stands for it."""
    extent: Span
    kind: str
    """Such as "requirement", "task" or "decision"."""
    title: str = ""
    scope: str = ""
    space: str = ""
    group: str = ""
    """The id of the symbol that holds it."""
    positional: bool = False

    @property
    def key(self) -> Key:
        return self.space, self.scope, self.id


class Link(NamedTuple):
    """A place that names an id, whether or not that exists."""

    id: str
    span: Span
    relation: str
    """Shared rules know "traces", "depends" and "cites", which must resolve, and "removes"."""
    owner: str
    """The id of the element that the link leads from; empty if there is none."""
    scope: str
    space: str
    written: str
    """The text at the span, such as "User Story 2" for US2."""
    form: Form
    is_sure: bool

    @property
    def key(self) -> Key:
        return self.space, self.scope, self.id


def links_from(
    references: Iterable[Reference], relation: str, owner: str = "", scope: str = "", space: str = ""
) -> list[Link]:
    return [
        Link(name, span, relation, owner, scope, space, written or name, form, is_sure)
        for name, span, written, form, is_sure in references
    ]


class SymbolTable:
    """What a unit defines and names. Where an id is defined twice, the first definition is the one meant."""

    def __init__(self, symbols: Iterable[Symbol], links: Iterable[Link]) -> None:
        self.symbols = tuple(symbols)
        self.links = tuple(links)
        self._by_key = {each.key: each for each in reversed(self.symbols)}

    def find(self, name: str, scope: str = "", space: str = "") -> Symbol | None:
        return self._by_key.get((space, scope, name))

    def target(self, link: Link) -> Symbol | None:
        return self._by_key.get(link.key)

    def ids(self) -> list[str]:
        """Those of the empty name space, once for each scope that defines them."""
        return [each.id for each in self._by_key.values() if not each.space]

    def repeated(self) -> list[Symbol]:
        """Every definition of each id that has several."""
        if len(self._by_key) == len(self.symbols):
            return []
        counts = Counter(each.key for each in self.symbols)
        return [each for each in self.symbols if counts[each.key] > 1]

    def broken(self, *relations: str) -> list[Link]:
        """The links of these relations whose id is not defined."""
        return [each for each in self._unresolved if each.relation in relations]

    def links_to(self, symbol: Symbol) -> list[Link]:
        return self._incoming.get(symbol.key, [])

    def at(self, path: str, line: int, column: int) -> Symbol | Link | None:
        """The id that is written at a place; failing that, the first that a range or a heading implies."""
        literal = (each for each in self.links if each.form == "literal")
        candidates: Iterable[Symbol | Link] = chain(literal, self.symbols, self.links)
        return next((each for each in candidates if each.span.holds(path, line, column)), None)

    @cached_property
    def all_ids(self) -> set[str]:
        """Of every name space and scope."""
        return {each.id for each in self.symbols}

    @cached_property
    def _unresolved(self) -> list[Link]:
        return [each for each in self.links if each.key not in self._by_key]

    @cached_property
    def _incoming(self) -> dict[Key, list[Link]]:
        incoming: dict[Key, list[Link]] = {}
        for link in self.links:
            incoming.setdefault(link.key, []).append(link)
        return incoming
