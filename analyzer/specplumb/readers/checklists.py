"""Task lists written as checkboxes, as Kiro, Spec Kit and OpenSpec have them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.model.elements import Reference
from specplumb.model.files import NearMiss
from specplumb.model.text import Span, Text
from specplumb.syntax.blocks import Block, Item
from specplumb.syntax.inline import checkbox, plain
from specplumb.syntax.markdown import Document

BOX_LINE = r"^[ \t>]*(?:[-*+]|[0-9]+[.)]) \[.?\]"

_STRAY_BOX = re.compile(r"(?m)^(?:(?:[-*+]|[0-9]++[.)]) *+)?\[[ xX~-]?\](?![(\[:]).*")
_PATH = re.compile(
    r"(?<![\w./@:*{}-])(?:[\w.@\[\]-]++/"
    r"|\(\w++\)/)*+[\w.\[\]-]{1,100}\.(?P<suffix>[a-z][a-z0-9]{0,6})(?![\w/(*-]|\.\w)"
)
_SUFFIXES = frozenset(
    [
        "c",
        "cc",
        "cfg",
        "cpp",
        "cs",
        "css",
        "dart",
        "go",
        "h",
        "html",
        "ini",
        "java",
        "js",
        "json",
        "jsx",
        "kt",
        "md",
        "mjs",
        "php",
        "proto",
        "ps1",
        "py",
        "rb",
        "rs",
        "scss",
        "sh",
        "sql",
        "svelte",
        "swift",
        "toml",
        "ts",
        "tsx",
        "txt",
        "vue",
        "xml",
        "yaml",
        "yml",
    ]
)
_MERELY_CITED = re.compile(
    r"(?i)\b(?:per|see|from|following|using|uses?|against|matching|like|by|with|via|mirrors?|imports?"
    r"|run|(?:defined|described|specified) in)\s+(?:the\s+)?[`(]*$"
)
_SPEC_DOCUMENTS = (
    "spec.md",
    "plan.md",
    "tasks.md",
    "research.md",
    "data-model.md",
    "quickstart.md",
    "design.md",
    "requirements.md",
)


class Box(NamedTuple):
    """A list item with a checkbox."""

    block: Block
    text: Text
    """What follows the box."""
    done: bool
    optional: bool


def box_of(block: Block) -> Box | None:
    found = checkbox(block.text) if block.opens_item and block.kind in ("paragraph", "heading") else None
    if found is None:
        return None
    mark, text = found
    star = re.match(r"\\?\*(?:\s+|$)", text.value)
    return Box(block, text.slice(star.end()) if star else text, mark in ("x", "X"), bool(star))


def enclosing_items(block: Block) -> Iterator[Item]:
    """Innermost first, the block's own item included."""
    item = block.item
    while item:
        yield item
        item = item.parent


def item_blocks(blocks: list[Block], index: int) -> list[Block]:
    """The blocks of the item that opens at `index`, sub-items included."""
    end, item = index + 1, blocks[index].item
    while end < len(blocks) and any(each is item for each in enclosing_items(blocks[end])):
        end += 1
    return blocks[index:end]


def extent_of(document: Document, blocks: list[Block]) -> Span:
    return document.extent(blocks[0].line, blocks[-1].end_line)


def prose_of(blocks: list[Block]) -> tuple[Text, ...]:
    return tuple(block.text for block in blocks if block.kind != "fence")


def stray_boxes(document: Document) -> Iterator[NearMiss]:
    """Checkboxes that Markdown does not take for list items: indented too far, or with no
    space after the marker.
    """
    for block in document.blocks:
        if block.kind in ("paragraph", "indented") and "[" in block.text.value:
            for match in _STRAY_BOX.finditer(block.text.value):
                if match.start() or not (block.opens_item and block.kind == "paragraph"):
                    message = (
                        "This checkbox was not read as a task. "
                        'Write it as a list item, "- [ ] …", indented like its siblings.'
                    )
                    yield NearMiss(
                        block.text.span(*match.span()), message, "task", plain(match[0]).partition("]")[2]
                    )


def changed_files(text: Text) -> Iterator[Reference]:
    """The files that a task's text names, less those that it merely points at."""
    for match in _PATH.finditer(text.value):
        path = match[0].removeprefix("./")
        is_name = "/" not in path and path[0].isupper() and match["suffix"] == "js"  # Node.js
        is_cited = _MERELY_CITED.search(text.value[max(0, match.start() - 30) : match.start()])
        if match["suffix"] in _SUFFIXES and not (
            is_name or is_cited or path in _SPEC_DOCUMENTS or path.startswith("contracts/")
        ):
            yield Reference(path, text.span(*match.span()))
