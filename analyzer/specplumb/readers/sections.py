"""The blocks that belong together: a section, a list item, an element."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, takewhile

from specplumb.model.text import Span, Text
from specplumb.syntax.blocks import Block, Item
from specplumb.syntax.inline import bare
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import field_key

_AROUND_A_TITLE = re.compile(
    r"""
      ^[\W\d]+      # numbering or an emoji
    | \s*\(.*\)$    # a remark
    | :$
    """,
    re.VERBOSE,
)


def title_of(heading: Block) -> str:
    """Its words in lower case, without markup, numbering, a closing remark or final punctuation."""
    return _title(heading).lower()


def key_of(heading: Block) -> str:
    """The start of its title as a key such as `acceptance_criteria`, whatever follows a parenthesis."""
    return field_key(_title(heading).partition("(")[0])


def _title(heading: Block) -> str:
    return _AROUND_A_TITLE.sub("", bare(heading.text.value).removesuffix(".").strip())


def first_heading(blocks: Iterable[Block]) -> Block | None:
    return next((block for block in blocks if block.level), None)


def section_named(blocks: list[Block], *keys: str) -> list[Block] | None:
    """The blocks under the first heading with one of these keys, or a bold line that stands for it."""
    found = (
        at for at, block in enumerate(blocks) if (block.level or _is_label(block)) and key_of(block) in keys
    )
    index = next(found, None)
    if index is None:
        return None
    level = blocks[index].level

    def ends_it(block: Block) -> bool:
        is_next_label = not level and block.item is None and block.text.value.startswith("**")
        return is_next_label or 0 < block.level <= (level or 6)

    return up_to(blocks[index + 1 :], ends_it)


def _is_label(block: Block) -> bool:
    return block.kind == "paragraph" and block.text.value.startswith("**") and len(block.text.value) < 40


def up_to(blocks: Iterable[Block], is_end: Callable[[Block], object]) -> list[Block]:
    """The blocks before the first that ends them, such as the heading of another element."""
    return list(takewhile(lambda block: not is_end(block), blocks))


def depth_of(block: Block) -> int:
    """How deep in a list it stands; -1 outside any."""
    return block.item.depth if block.item else -1


def list_below(blocks: list[Block], index: int, belongs: Callable[[Block], object] = bool) -> list[Block]:
    """The list that follows a paragraph, or the sub-items of an item, for as long as its blocks belong."""
    depth, end = depth_of(blocks[index]), index + 1
    while end < len(blocks) and depth_of(blocks[end]) > depth and belongs(blocks[end]):
        end += 1
    return blocks[index + 1 : end]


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


def first_line(text: Text) -> Span:
    return text.span(0, len(text.value.partition("\n")[0]))


def cut_at(lines: list[Text], starts: list[int]) -> list[list[Text]]:
    """The runs of lines from each start to the next, where one paragraph holds several elements."""
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def open_questions(document: Document) -> tuple[Text, ...]:
    """The passages that may hold a `[NEEDS CLARIFICATION: …]`."""
    blocks = document.blocks if "NEEDS" in document.source else []
    return tuple(each for each in prose_of(blocks) if "NEEDS" in each.value)
