"""Block structure from tree-sitter, which is shown only the part of each line that decides it.

A line's skeleton is its quote and list markers, a heading, fence or rule marker, and one letter
for the rest. That parses several times faster than the full text, and keeps the grammar from the
inputs it mishandles: NUL bytes, rows of bare pipes, raw HTML that swallows the heading below it,
and nesting deep enough to overflow its scanner.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_CONTAINER = r"(?:[ \t>]|(?:[-+*]|[0-9]{1,9}[.)])(?![^ \t]))"
_CONTAINERS = re.compile(_CONTAINER + "*+")
# 100 markers or tabs open at most 200 blocks; the scanner's state holds about 250.
_STRUCTURE = re.compile(
    _CONTAINER + r"{0,100}+(?:#{1,6}(?:[ \t]|$)|`{3,}+(?![^`]*+`)|~{3,}+|[-=_*][-=_* \t]{0,200}+$)?"
)
_LEAVES = frozenset({"atx_heading", "fenced_code_block", "indented_code_block"})
_WRAPPERS = frozenset({"document", "section", "list", "ERROR"})


class ItemStart(NamedTuple):
    row: int
    column: int
    parent: "ItemStart | None"


class Leaf(NamedTuple):
    """A block with no blocks inside. Rows count from 0, and `last` is included."""

    type: str
    first: int
    last: int
    quoted: bool
    item: ItemStart | None
    closed: bool = True


def content_column(line: str) -> int:
    """Where the text starts, after the quote and list markers."""
    markers = _CONTAINERS.match(line)
    return markers.end() if markers else 0


def skeleton(line: str) -> str:
    line = line.rstrip()
    if not line or line[0].isalpha():
        return line and "a"
    match = _STRUCTURE.match(line)
    assert match  # every part is optional
    return line if match.end() == len(line) else match[0] + "a"


def leaves(skeletons: list[str]) -> Iterator[Leaf]:
    """The leaf blocks in order. An item with nothing in it gives one of type `empty_item`."""
    source = "\n".join(skeletons) + "\n"
    # Front matter is gone by now, but the grammar would take a rule in the first line for more of it.
    root = (
        _parser()
        .parse(("___" + source.lstrip("-") if re.match(r"---+\n", source) else source).encode())
        .root_node
    )
    pending: list[tuple[Node, bool, ItemStart | None]] = [(root, False, None)]
    while pending:
        node, quoted, item = pending.pop()
        kind = node.type
        if kind == "paragraph":
            content = node.children[0]
            yield Leaf(kind, content.start_point[0], content.end_point[0], quoted, item)
        elif kind in _WRAPPERS or kind == "block_quote":
            quoted = quoted or kind == "block_quote"
            pending += [(child, quoted, item) for child in reversed(node.named_children)]
        elif kind == "list_item":
            row, column = node.start_point
            item = ItemStart(row, column, item)
            children = node.named_children[1:]
            if all(child.type == "block_continuation" for child in children):
                yield Leaf("empty_item", row, row, quoted, item)
            pending += [(child, quoted, item) for child in reversed(children)]
        elif kind == "setext_heading":
            yield Leaf(kind, node.start_point[0], node.children[0].children[0].end_point[0], quoted, item)
        elif kind in _LEAVES:
            first = node.start_point[0]
            marks = [each for each in node.children if each.type == "fenced_code_block_delimiter"]
            closed = len(marks) > 1
            last = marks[1].start_point[0] if closed else max(first, node.end_point[0] - 1)
            yield Leaf(kind, first, min(last, len(skeletons) - 1), quoted, item, closed)


@cache
def _parser() -> "Parser":
    import tree_sitter_markdown
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_markdown.language()))
