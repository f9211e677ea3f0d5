"""Checkboxes, and the list items that have one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.model.elements import Status
from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import bare
from specplumb.syntax.markdown import Document

BOX_LINE = r"^[ \t>]*(?:[-*+]|[0-9]+[.)]) \[.?\]"
"""A line that opens a list item with a box."""

_STRAY_BOX = re.compile(r"(?m)^(?:(?:[-*+]|[0-9]++[.)]) *+)?\[[ xX~-]?\](?![(\[:]).*")


class Box(NamedTuple):
    """A list item with a checkbox."""

    block: Block
    text: Text
    """What follows the box."""
    done: bool
    optional: bool

    @property
    def status(self) -> Status:
        return "done" if self.done else "open"


def is_tick(mark: str) -> bool:
    return mark in ("x", "X")


def checkbox(text: Text) -> tuple[str, Text] | None:
    """The mark in a leading `[x]`, and the text after the box."""
    value = text.value
    end = value.find("]", 0, 3) if value.startswith("[") else -1
    if end < 0 or value[end + 1 : end + 2] in ("(", "[", ":"):
        return None
    return value[1:end], text.slice(end + 1).strip()


def box_of(block: Block) -> Box | None:
    found = checkbox(block.text) if block.opens_item and block.kind in ("paragraph", "heading") else None
    if found is None:
        return None
    mark, text = found
    star = re.match(r"\\?\*(?:\s+|$)", text.value)
    return Box(block, text.slice(star.end()) if star else text, is_tick(mark), bool(star))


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
                        block.text.span(*match.span()), message, "task", bare(match[0]).partition("]")[2]
                    )
