"""`specplumb-ignore` comments, in any comment syntax."""

import re
from collections.abc import Iterable, Iterator

from specplumb.model.files import Suppression
from specplumb.model.text import Text
from specplumb.syntax.markdown import Document

KEYWORD = "specplumb-ignore"
FENCE_MARKERS = {"mermaid": "%%", "yaml": "#", "yml": "#", "gherkin": "#"}
"""What starts a comment in a fence, by its language."""

_DIRECTIVE = r"(?i)\s*specplumb-ignore(-file)?(?![\w-]):?((?:(?!\s[-–—]+\s)[^:(\n])*)"


def in_markdown(document: Document) -> Iterator[Suppression]:
    """From HTML comments, `#` in front matter and YAML fences, and `%%` in Mermaid fences."""
    if KEYWORD not in document.source:
        return
    block_ends = {
        line: block.end_line for block in document.blocks for line in range(block.line, block.end_line + 1)
    }
    for comment in document.comments:
        yield from _read(comment, document.lines, block_ends)
    if front_matter := document.front_matter:
        rows = range(front_matter.span.line, front_matter.span.end_line)
        yield from in_line_comments(document.lines, document.path, "#", rows)
    for block in document.blocks:
        if marker := FENCE_MARKERS.get(block.info.lower()):
            yield from in_line_comments(
                document.lines, document.path, marker, range(block.line, block.end_line)
            )


def in_line_comments(
    lines: list[str], path: str, marker: str, rows: Iterable[int] | None = None
) -> Iterator[Suppression]:
    """From comments that run from `marker` to the end of the line. Rows count from 0."""
    opening = re.compile(rf"(?<!\S){re.escape(marker)}\s*(?={KEYWORD})")
    found = [
        (row, match)
        for row in (range(len(lines)) if rows is None else rows)
        if (match := opening.search(lines[row]))
    ]
    code = list(lines) if found else lines
    for row, match in found:
        code[row] = lines[row][: match.start()]
    for row, match in found:
        yield from _read(Text.at(lines[row][match.end() :], path, row + 1, match.end() + 1), code, {})


def _read(comment: Text, lines: list[str], block_ends: dict[int, int]) -> Iterator[Suppression]:
    """`lines` have their comments blanked."""
    directive = re.match(_DIRECTIVE, comment.value)
    if not directive:
        return
    target = _target(lines, comment.line, comment.span().end_line)
    names = comment.slice(*directive.span(2))
    rules = [names.slice(*word.span()) for word in re.finditer(r"[^\s,]+", names.value)]
    for rule in rules or [names.strip()]:
        yield Suppression(rule, bool(directive[1]), target, block_ends.get(target, target))


def _target(lines: list[str], first: int, last: int) -> int:
    def has_text(number: int) -> bool:
        return 1 <= number <= len(lines) and bool(lines[number - 1].strip(" \t>"))

    if has_text(first):
        return first
    following = next((number for number in range(last, len(lines) + 1) if has_text(number)), None)
    # A comment that hugs the text above it, with a gap below, was written for that text.
    if has_text(first - 1) and lines[first - 2].strip() != "---" and following not in (last, last + 1):
        return first - 1
    if following is None:
        return next((number for number in range(first, 0, -1) if has_text(number)), first)
    return following
