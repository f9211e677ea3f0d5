"""Which parts of a file are architecture reviews."""

import re

from specplumb.errors import Unreadable
from specplumb.readers.fields import split_fields
from specplumb.readers.sections import title_of
from specplumb.syntax.blocks import Block
from specplumb.syntax.encoding import decode
from specplumb.syntax.inline import bare
from specplumb.syntax.markdown import Document, parse_markdown


def words_of(text: str) -> str:
    """For comparing names and vocabulary: no case, emphasis, backticks or final full stop."""
    return bare(text).lower().removesuffix(".").strip()


def holds_review(data: bytes, path: str) -> bool:
    text = ""
    try:
        text = decode(data).normalised()
        return bool(find_reviews(parse_markdown(text, path)))
    except Unreadable:
        # A review with a merge conflict must be reported, not lost.
        return re.search(r"(?im)^#+ +architecture review\b", text) is not None


def find_reviews(document: Document) -> list[tuple[Block | None, list[Block]]]:
    """Each review's heading, if it has one, and its blocks."""
    titles = {index: title_of(block) for index, block in enumerate(document.blocks) if block.level}
    starts = [index for index, title in titles.items() if title.startswith("architecture review")]
    if not starts:
        is_sibling_format = any(title.startswith("critical review") for title in titles.values())
        return [(None, document.blocks)] if not is_sibling_format and _signs(document.blocks) >= 3 else []
    reviews: list[tuple[Block | None, list[Block]]] = []
    for index, following in zip(starts, [*starts[1:], len(document.blocks)], strict=True):
        # A page titled "Architecture reviews" may hold several.
        blocks = document.section(index)[: following - index - 1]
        if _signs(blocks) >= 2:
            reviews.append((document.blocks[index], blocks))
    return reviews


def _signs(blocks: list[Block]) -> int:
    keys = ("invariant", "evidence_scope")
    fields = {
        field.key
        for block in blocks
        if block.kind == "paragraph"
        for field in split_fields(block.text, keys)
        if field.emphasised
    }
    sections = {title_of(block) for block in blocks if block.level}
    has_column = any(
        words_of(cell.value) == "failure sequence"
        for block in blocks
        if block.rows
        for cell in block.rows[0].cells
    )
    return (
        len(fields.intersection(keys)) + len(sections & {"runtime path", "epistemic envelope"}) + has_column
    )
