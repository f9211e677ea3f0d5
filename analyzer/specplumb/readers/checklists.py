"""Checkboxes, and the list items that have one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.model.elements import Status
from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.readers.sections import cut_at
from specplumb.syntax.blocks import Block, Item
from specplumb.syntax.inline import bare, without_code
from specplumb.syntax.markdown import Document

BOX_LINE = r"^[ \t>]*(?:[-*+]|[0-9]+[.)]) \[.?\]"
"""A line that opens a list item with a box."""

_BOX = re.compile(
    r"""
    \\?[\[［] (?P<mark> [ ]{0,3} (?: [^\]］\\\s] [\ufe0f.]? [ ]{0,2} )? ) \\?[\]］] (?! [(:] | \[[a-z0-9] )
    | (?: ` | \*\* ) \[ (?P<wrapped>[ xX/~-]) \] (?: ` | \*\* ) (?= [ ]++ [^\s=:→–—-] )  # and no legend
    | (?P<drawn>[☐☑☒]) \ufe0f?
    """,
    re.VERBOSE,
)
_BARE_BOX = re.compile(r"(?m)^(?:\[[ xX#~/]\] [*_`\[]*+[A-Z]*+-?[0-9]|[*_]*+T-?[0-9]++[*_.:]*+ [^a-z→(+&-])")
_GLUED_BOX = r"(?<=[^-\s\"'])- \[[ xX]\]\*? (?P<id>T-?[0-9]\w*|[0-9]+\.[0-9.]*)"
_STRAY_BOX = re.compile(r"(?m)^(?:(?:[-*+]|[0-9]++[.)]) *+|(?!\[.\] [a-z]))\[[ xX~-]?\](?![(\[:]).*")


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
    return mark.strip(" .\ufe0f") in ("x", "X", "ｘ", "✓", "✔", "✅", "☑", "☒", "√")


def checkbox(text: Text) -> tuple[str, Text] | None:
    """The mark in a leading `[x]`, and the text after the box."""
    box = _BOX.match(text.value)
    if box is None or box["mark"] == "P":  # the tag of a parallel task
        return None
    return box["drawn"] or box["wrapped"] or box["mark"], text.slice(box.end()).strip()


def box_of(block: Block) -> Box | None:
    found = checkbox(block.text) if block.opens_item and block.kind in ("paragraph", "heading") else None
    if found is None:
        return None
    mark, text = found
    star = re.match(r"\\?\*(?:\s+|$|(?=[0-9][0-9.]* [^*\n]*(?:\n|$)))", text.value)
    return Box(block, text.slice(star.end()) if star else text, is_tick(mark), bool(star))


def heading_has_a_box(block: Block) -> bool:
    """As in "### - [ ] Mend the form"."""
    return block.level > 0 and block.text.value.removeprefix("- ")[:4] in ("[ ] ", "[x] ", "[X] ", "[-] ")


def with_bare_boxes_as_items(blocks: list[Block]) -> Iterator[Block]:
    """A line that opens with a box and an id, or with "T002:", is meant as a list item."""
    for block in blocks:
        if block.kind != "paragraph" or not _BARE_BOX.search(block.text.value, 1 if block.opens_item else 0):
            yield block
            continue
        lines = block.text.lines()
        starts = [
            at
            for at, line in enumerate(lines)
            if _BARE_BOX.match(line.value) and (at or not block.opens_item)
        ]
        if starts == [0] and not checkbox(block.text):
            yield block  # a title in place of a heading
            continue
        if starts[0]:
            yield block._replace(text=Text.join(lines[: starts[0]]), end_line=lines[starts[0] - 1].line)
        for part in cut_at(lines, starts):
            item = Item(part[0].slice(0, 1), None, 0)
            yield Block("paragraph", Text.join(part), part[0].line, part[-1].line, block.quoted, item, True)


def glued_boxes(document: Document) -> Iterator[NearMiss]:
    """Tasks that have lost the line break before them."""
    for block in (each for each in document.blocks if each.kind == "paragraph" and "- [" in each.text.value):
        for match in re.finditer(_GLUED_BOX, without_code(block.text.value)):
            message = (
                "This task was not read, since it stands in the line of another. Begin a new line with it."
            )
            yield NearMiss(block.text.span(*match.span()), message, "task", match["id"])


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
