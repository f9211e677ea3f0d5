"""JSON text in, positioned nodes out."""

import json
import re

from specplumb.errors import Unreadable
from specplumb.model.text import Span, Text
from specplumb.syntax.nodes import MAX_DEPTH, Mapping, Node, Scalar, Sequence

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]|[^\s\[\]{},:"]++')


def parse_json(text: Text) -> Node:
    """Raises `Unreadable` with the position."""
    tokens = list(_TOKEN.finditer(text.value))
    depth = 0
    for token in tokens:
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            raise Unreadable(f"it nests deeper than {MAX_DEPTH} levels", *text.span(*token.span()).start)
    try:
        json.loads(text.value, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        place = text.span(error.pos, error.pos)
        raise Unreadable(
            f"it is not valid JSON ({error.msg[0].lower()}{error.msg[1:]})", place.line, place.column
        ) from None

    opened: list[tuple[int, list[Node]]] = [(0, [])]
    for token in tokens:
        node: Node
        if token[0] in "[{":
            opened.append((token.start(), []))
            continue
        if token[0] in "]}":
            start, children = opened.pop()
            node = _collection(token[0], children, text.span(start, token.end()))
        elif token[0].startswith('"'):
            value = json.loads(token[0]).encode("utf-8", "replace").decode()
            node = Scalar(
                text.slice(token.start() + 1, token.end() - 1).reading(value),
                text.span(*token.span()),
                False,
            )
        else:
            node = Scalar(text.slice(*token.span()), text.span(*token.span()), True)
        opened[-1][1].append(node)
    return opened[0][1][0]


def _collection(closer: str, children: list[Node], span: Span) -> Node:
    if closer == "]":
        return Sequence(tuple(children), span)
    pairs = zip(children[::2], children[1::2], strict=True)
    return Mapping(tuple((key, value) for key, value in pairs if isinstance(key, Scalar)), span)
