"""YAML or JSON data that keeps its spelling and its position."""

import re
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from specplumb.model.text import Span, Text

MAX_DEPTH = 64


class Scalar(NamedTuple):
    text: Text
    """As written, so that `1.10`, `no` and `010` stay what they are."""
    span: Span
    """Quotes included."""
    plain: bool
    """Unquoted, so it may stand for a number, a boolean or null."""

    @property
    def is_null(self) -> bool:
        return self.plain and self.text.value in ("", "~", "null", "Null", "NULL")


class Sequence(NamedTuple):
    items: "tuple[Node, ...]"
    span: Span


class Mapping(NamedTuple):
    entries: "tuple[tuple[Scalar, Node], ...]"
    span: Span
    aliased: tuple[Span, ...] = ()
    """Of a whole document: the values that an alias repeats."""

    def entry(self, name: str) -> "tuple[Scalar, Node] | None":
        """The last key and value of that name. Keys ignore case, and `-`, `_` or a space."""
        wanted = field_key(name)
        return next(
            (each for each in reversed(self.entries) if field_key(each[0].text.value) == wanted), None
        )

    def get(self, name: str) -> "Node | None":
        entry = self.entry(name)
        return entry[1] if entry else None

    def text(self, name: str) -> Text | None:
        """The value of that name, if it is a scalar that says something."""
        node = self.get(name)
        if isinstance(node, Scalar) and not node.is_null and node.text.value.strip():
            return node.text.strip()
        return None


Node: TypeAlias = Scalar | Sequence | Mapping


def items_of(node: Node | None) -> tuple[Node, ...]:
    """Empty for what is no list."""
    return node.items if isinstance(node, Sequence) else ()


@lru_cache(maxsize=1024)
def field_key(name: str) -> str:
    """One spelling for `Depends On`, `depends-on`, `dependsOn` and `depends_on`."""
    return "_".join(
        re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", name).lower().replace("-", " ").replace("_", " ").split()
    )


def as_data(node: Node) -> Any:
    """Plain Python values, typed as YAML 1.2 and JSON type them: `no` and dates stay text."""
    if isinstance(node, Mapping):
        return {key.text.value: as_data(value) for key, value in node.entries}
    if isinstance(node, Sequence):
        return [as_data(item) for item in node.items]
    value = node.text.value
    if node.is_null:
        return None
    if node.plain and value.lower() in ("true", "false"):
        return value.lower() == "true"
    if node.plain and re.fullmatch(r"[-+]?[0-9]{1,30}(\.[0-9]*)?([eE][-+]?[0-9]{1,3})?", value):
        return int(value) if value.lstrip("+-").isdigit() else float(value)
    return value
