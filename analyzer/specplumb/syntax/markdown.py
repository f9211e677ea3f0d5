"""Markdown text in, a document of positioned blocks out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from specplumb.errors import Unreadable
from specplumb.model.text import Span, Text
from specplumb.syntax.blocks import Block, Item, Unclosed
from specplumb.syntax.comments import HIDDEN, hide_comments
from specplumb.syntax.front_matter import FrontMatter, read_front_matter
from specplumb.syntax.skeleton import ItemStart, Leaf, content_column, leaves, skeleton
from specplumb.syntax.tables import is_delimiter_row, split_row

_SENTENCE_OR_FIELD = r"[.:]$|^[*_].*:"
_OUTER_FENCE = r"\s*+(?P<marker>`{3,}+|~{3,}+)(?: *(?i:markdown|md) *\n| *\n(?=\s*# ))"
_LIST_MARKER = re.compile(r"[-+*]|[0-9]+[.)]")


class Document(NamedTuple):
    path: str
    source: str
    """The whole file, with LF line ends."""
    lines: list[str]
    """Every line, comments blanked."""
    front_matter: FrontMatter | None
    blocks: list[Block]
    """Leaf blocks, in order."""
    comments: list[Text]
    unclosed: list[Unclosed]

    def extent(self, line: int, end_line: int) -> Span:
        """The span of whole lines."""
        return Span(self.path, line, 1, end_line, len(self.lines[end_line - 1]) + 1)

    def section(self, index: int) -> list[Block]:
        """The blocks under the heading at `index`, up to the next heading of its level or higher."""
        level, end = self.blocks[index].level, index + 1
        while end < len(self.blocks) and not 0 < self.blocks[end].level <= level:
            end += 1
        return self.blocks[index + 1 : end]


def without_outer_fence(source: str) -> str:
    """A document that was pasted from a chat with its fence, less the two markers."""
    opening = re.match(_OUTER_FENCE, source) if source[:200].lstrip().startswith(("```", "~~~")) else None
    if opening is None:
        return source
    body, marker = source[opening.end() :], opening["marker"]
    # The fences inside come in pairs. It may have been pasted above the template that it was to replace.
    markers = list(re.finditer(rf"(?m)^{marker}(?P<title>(?=\s*\n# ))?", body))
    above_a_title = (each for each in markers[::2] if each["title"] is not None)
    closing = re.search(rf"(?m)^{marker}(?=\s*\Z)", body) or next(above_a_title, None)
    if closing is None:
        return source
    return "\n" * opening[0].count("\n") + body[: closing.start()] + body[closing.end() :]


def parse_markdown(source: str, path: str) -> Document:
    """Read normalised text.

    Raises `Unreadable` for a merge conflict, whose two sides are not one document.
    """
    lines = source.split("\n")
    front_matter = read_front_matter(lines, path)
    body = lines
    if front_matter:
        first, end = front_matter.span.line - 1, front_matter.span.end_line
        body = lines[:first] + [""] * (end - first) + lines[end:]

    comments: list[Text] = []
    unclosed: list[Unclosed] = []
    rows = list(range(len(body)))
    structure = visible = body
    if "<!--" in source:
        marked, comments, unclosed = hide_comments(body, path)
        # A line that holds only a comment is left out, so that it cannot split a field, list or table.
        rows = [row for row, line in enumerate(marked) if HIDDEN not in line or line.strip(HIDDEN + " \t>")]
        structure = [
            re.sub(r"\0[\0 ]*", "", marked[row]) if HIDDEN in marked[row] else marked[row] for row in rows
        ]
        visible = [line.replace(HIDDEN, " ") for line in marked]

    builder = _BlockBuilder(path, visible, rows, unclosed)
    blocks = [block for leaf in leaves(list(map(skeleton, structure))) for block in builder.build(leaf)]
    if front_matter:
        visible = visible[:first] + lines[first:end] + visible[end:]
    if "<<<<<<<" in source or ">>>>>>> " in source:
        _refuse_conflict(visible, blocks)
    return Document(path, source, visible, front_matter, blocks, comments, unclosed)


def fenced_lines(blocks: list[Block]) -> set[int]:
    """The numbers of the lines that fences take up."""
    fences = (block for block in blocks if block.kind == "fence")
    return {number for fence in fences for number in range(fence.line, fence.end_line + 1)}


def _refuse_conflict(lines: list[str], blocks: list[Block]) -> None:
    fenced = fenced_lines(blocks)
    for number, line in enumerate(lines, 1):
        if number not in fenced and re.match(r"<{7}( |$)|>{7} \S", line):
            raise Unreadable("it holds merge conflict markers; resolve the conflict", number)


class _BlockBuilder:
    """Fills the parser's leaves with the real text of their lines."""

    def __init__(self, path: str, lines: list[str], rows: list[int], unclosed: list[Unclosed]) -> None:
        self._path = path
        self._lines = lines
        self._rows = rows
        self._unclosed = unclosed
        self._items: dict[ItemStart, Item] = {}

    def build(self, leaf: Leaf) -> Sequence[Block]:
        rows = self._rows[leaf.first : leaf.last + 1]
        opens = leaf.item is not None and leaf.item not in self._items
        item = self._item(leaf.item)
        first = self._line(rows[0], content_column(self._lines[rows[0]]))
        if leaf.type == "atx_heading":
            level, title = _heading(first)
            return (Block("heading", title, rows[0] + 1, rows[-1] + 1, leaf.quoted, item, opens, level),)
        block = Block("paragraph", first, rows[0] + 1, rows[-1] + 1, leaf.quoted, item, opens)
        if leaf.type == "fenced_code_block":
            return (self._fence(block, rows, leaf.closed),)
        if leaf.type == "indented_code_block":
            lines = [self._continued(row, leaf.quoted) for row in rows]
            return (block._replace(kind="indented", text=Text.join(lines).strip()),)
        if len(rows) > 1:
            # Several lines above a `---` are a paragraph and a rule to their author, not a heading.
            return list(
                _split_tables(block, [first] + [self._continued(row, leaf.quoted) for row in rows[1:]])
            )
        # So is one line that reads as a sentence or a field.
        if leaf.type == "setext_heading" and not re.search(_SENTENCE_OR_FIELD, first.value):
            underline = self._rows[leaf.last + 1]
            if self._lines[underline].strip() == "-":  # a bullet that was left empty
                return (block,)
            level = 1 if "=" in self._lines[underline] else 2
            return (block._replace(kind="heading", level=level, end_line=underline + 1),)
        return (block,)

    def _line(self, row: int, column: int) -> Text:
        return Text(self._lines[row][column:].rstrip(), self._path, ((0, row + 1, column + 1),))

    def _continued(self, row: int, quoted: bool) -> Text:
        line = self._lines[row]
        return self._line(row, len(line) - len(line.lstrip(" \t>" if quoted else " \t")))

    def _item(self, start: ItemStart | None) -> Item | None:
        if start is None:
            return None
        item = self._items.get(start)
        if item is None:
            parent = self._item(start.parent)
            row = self._rows[start.row]
            marker = _LIST_MARKER.search(self._lines[row], start.column)
            value, column = (marker[0], marker.start()) if marker else ("-", 0)
            text = Text.at(value, self._path, row + 1, column + 1)
            item = self._items[start] = Item(text, parent, parent.depth + 1 if parent else 0)
        return item

    def _fence(self, block: Block, rows: list[int], closed: bool) -> Block:
        opening = block.text
        info = opening.value.lstrip(opening.value[0])
        marker = opening.value[: len(opening.value) - len(info)]
        indent = opening.anchors[0][2] - 1
        content = []
        for row in rows[1 : -1 if closed else None]:
            margin = self._lines[row][:indent]
            content.append(
                self._line(row, len(margin) - len(margin.lstrip(" \t>" if block.quoted else " \t")))
            )
        text = Text.join(content) if content else opening.slice(len(opening.value))
        if not closed:
            below = (row for row in range(rows[-1] + 1, len(self._lines)) if self._lines[row].strip())
            cut_at = next(below, -1) + 1 if block.item else 0
            self._unclosed.append(Unclosed("code fence", opening.span(), text.value, cut_at=cut_at))
        elif marker in text.value and info.strip().lower() not in ("", "md", "markdown", "text"):
            # Another fence opens inside this one, whose own closing marker was probably forgotten.
            inner = re.search(rf"(?m)^{marker}\w+$", text.value)
            if inner:
                self._unclosed.append(
                    Unclosed("code fence", opening.span(), text.value[: inner.start()], False)
                )
        return block._replace(kind="fence", text=text, info=info.strip())


def _heading(line: Text) -> tuple[int, Text]:
    """Its level and its title."""
    title = line.value.lstrip("#")
    level = len(line.value) - len(title)
    anchor = re.match(r"\s*<a [^<>]*>(?:</a>)?", title) if "<a " in title else None
    if (unclosed := title.rstrip("#")) != title and unclosed[-1:].isspace():
        title = unclosed
    return level, line.slice(level + (anchor.end() if anchor else 0), level + len(title)).strip()


def _split_tables(block: Block, lines: list[Text]) -> Iterator[Block]:
    """The paragraphs and tables in a run of lines."""
    start = index = 0

    def part(first: int, end: int) -> Block:
        return block._replace(
            text=Text.join(lines[first:end]),
            line=lines[first].line,
            end_line=lines[end - 1].line,
            opens_item=block.opens_item and first == 0,
        )

    while index + 1 < len(lines):
        if "|" not in lines[index].value or not is_delimiter_row(lines[index + 1].value):
            index += 1
            continue
        if start < index:
            yield part(start, index)
        start = index + 2
        while start < len(lines) and "|" in lines[start].value:
            start += 1
        rows = tuple(map(split_row, [lines[index], *lines[index + 2 : start]]))
        yield part(index, start)._replace(kind="table", rows=rows)
        index = start
    if start < len(lines):
        yield part(start, len(lines))
