"""Block structure from tree-sitter, which is shown only the part of each line that decides it.

A line's skeleton is its quote and list markers, a heading, fence or rule marker, and one letter
for the rest. That parses several times faster than the full text, and keeps the grammar from the
inputs it mishandles: NUL bytes, rows of bare pipes, raw HTML that swallows the heading below it,
and nesting deep enough to overflow its scanner.
"""

import re
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_CONTAINER = r"(?:[ \t>]|(?:[-+*]|[0-9]{1,9}[.)])(?![^ \t]))"
_CONTAINERS = re.compile(_CONTAINER + "*+")
# 100 markers or tabs open at most 200 blocks; the scanner's state holds about 250.
_STRUCTURE = re.compile(
    _CONTAINER + r"{0,100}+(?:#{1,6}(?:[ \t]|$)|`{3,}+(?![^`]*+`)|~{3,}+|[-=_*][-=_* \t]{0,200}+$)?"
)
_TWO_DIGITS = re.compile(r"\na\n[0-9]{2}([.)]) a")
_CODE = frozenset({"fenced_code_block", "indented_code_block"})
_WRAPPERS = frozenset({"document", "section", "list", "block_quote", "ERROR"})


class ItemStart:
    """One object an item, so that its blocks can be told to be in the same one."""

    __slots__ = ("column", "parent", "row")

    def __init__(self, row: int, column: int, parent: "ItemStart | None") -> None:
        self.row, self.column, self.parent = row, column, parent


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


def leaves(skeletons: list[str]) -> list[Leaf]:
    """The leaf blocks in order. An item with nothing in it gives one of type `empty_item`."""
    source = "\n".join(skeletons) + "\n"
    # Front matter is gone by now, but the grammar would take a rule in the first line for more of it.
    source = "___" + source.lstrip("-") if re.match(r"---+\n", source) else source
    # The grammar lets "7." start a list right below a label, as its author means it, but not "14.".
    source = _TWO_DIGITS.sub(r"\na\n1\1  a", source)
    found: list[Leaf] = []
    root = _parser().parse(source.encode()).root_node
    _collect([root], False, None, found, len(skeletons) - 1)
    return _with_lost_rows(found, skeletons) if root.has_error else found


def _with_lost_rows(found: list[Leaf], skeletons: list[str]) -> list[Leaf]:
    """No skeleton is known to defeat the grammar. If one does, its text is still read, as paragraphs."""
    covered = {row for leaf in found for row in range(leaf.first, leaf.last + 1)}
    lost = (row for row, line in enumerate(skeletons) if line[content_column(line) :] and row not in covered)
    return sorted(
        [*found, *(Leaf("paragraph", row, row, False, None) for row in lost)], key=lambda leaf: leaf.first
    )


def _collect(
    nodes: "list[Node]", quoted: bool, item: ItemStart | None, found: list[Leaf], last_row: int
) -> None:
    """It recurses no deeper than a skeleton nests."""
    for node in nodes:
        kind = node.type
        if kind == "paragraph":
            content = node.children[0]
            found.append(Leaf(kind, content.start_point[0], content.end_point[0], quoted, item))
        elif kind == "list_item":
            inner, before = ItemStart(*node.start_point, item), len(found)
            children = node.named_children[1:]
            _collect(children, quoted, inner, found, last_row)
            if len(found) == before and all(child.type == "block_continuation" for child in children):
                found.append(Leaf("empty_item", inner.row, inner.row, quoted, inner))
        elif kind in _WRAPPERS:
            _collect(node.named_children, quoted or kind == "block_quote", item, found, last_row)
        elif kind == "atx_heading":
            row = node.start_point[0]
            found.append(Leaf(kind, row, row, quoted, item))
        elif kind == "setext_heading":
            found.append(
                Leaf(kind, node.start_point[0], node.children[0].children[0].end_point[0], quoted, item)
            )
        elif kind in _CODE:
            first = node.start_point[0]
            marks = [each for each in node.children if each.type == "fenced_code_block_delimiter"]
            closed = len(marks) > 1
            last = marks[1].start_point[0] if closed else max(first, node.end_point[0] - 1)
            found.append(Leaf(kind, first, min(last, last_row), quoted, item, closed))


@cache
def _parser() -> "Parser":
    from tree_sitter import Language, Parser

    return Parser(Language(_grammar().language()))


def _grammar() -> ModuleType:
    """The compiled module alone. Its package loads `importlib.resources`, a tenth of a short run."""
    package = find_spec("tree_sitter_markdown")
    binding = package and PathFinder.find_spec(f"{package.name}._binding", package.submodule_search_locations)
    assert binding and binding.loader, "tree-sitter-markdown is not installed"
    module = module_from_spec(binding)
    binding.loader.exec_module(module)
    return module
