"""HTML comments: found outside code, and taken out before the blocks are read."""

from bisect import bisect_right

from specplumb.model.text import Span, Text
from specplumb.syntax.blocks import Unclosed
from specplumb.syntax.inline import without_code
from specplumb.syntax.skeleton import content_column, leaves, skeleton

HIDDEN = "\0"
"""Stands for each character of a comment. Decoding leaves no NUL in the text."""


def hide_comments(lines: list[str], path: str) -> tuple[list[str], list[Text], list[Unclosed]]:
    """The lines with their comments overwritten, the text inside each comment, and one left open."""
    fenced = _fenced_rows(lines)
    source = "\n".join(lines)
    whole = Text.of_file(source, path)
    starts = [offset for offset, _, _ in whole.anchors]
    openable = "\n".join(
        without_code(line) if "<!--" in line and row not in fenced else " " * len(line)
        for row, line in enumerate(lines)
    )
    blank_starts = [starts[row] for row, line in enumerate(lines) if not line.strip()] + [len(source)]
    content_starts = {starts[row] + content_column(line) for row, line in enumerate(lines) if "<!--" in line}

    pieces: list[str] = []
    comments: list[Text] = []
    unclosed: list[Unclosed] = []
    copied = cursor = close = 0
    while (start := openable.find("<!--", cursor)) >= 0:
        cursor = start + 4
        if 0 <= close < start + 2:
            close = source.find("-->", start + 2)
        # In mid-line a comment must close within its paragraph, or Markdown shows it as text.
        is_text = close < 0 or close > blank_starts[bisect_right(blank_starts, start)]
        if start not in content_starts and (is_text or source[start - 1] == "\\"):
            continue
        if close < 0:
            opening: Span = whole.span(start, cursor)
            unclosed.append(Unclosed("HTML comment", opening, source[cursor:]))
        else:
            comments.append(whole.slice(min(cursor, close), close))
        cursor = len(source) if close < 0 else close + 3
        # An empty line inside a comment gets a mark too, so that it does not end the paragraph around it.
        hidden = "\n".join(HIDDEN * max(1, len(part)) for part in source[start:cursor].split("\n"))
        pieces += [source[copied:start], hidden]
        copied = cursor
    return ("".join(pieces) + source[copied:]).split("\n"), comments, unclosed


def _fenced_rows(lines: list[str]) -> set[int]:
    """Rows in code fences, by a parse that knows of comments, since either can hide the other's markers."""
    if not any("```" in line or "~~~" in line for line in lines):
        return set()
    skeletons = []
    for line in lines:
        shape = skeleton(line)
        if shape.endswith("a") and content_column(line) == len(shape) - 1 == line.find("<!--"):
            shape = shape[:-1] + "<!-- a"
        skeletons.append(shape + " -->" if "-->" in line else shape)
    fences = [leaf for leaf in leaves(skeletons) if leaf.type == "fenced_code_block"]
    return {row for fence in fences for row in range(fence.first, fence.last + 1)}
