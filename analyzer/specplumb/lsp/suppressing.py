"""The comment that silences a finding, in the syntax of the place where it stands."""

from specplumb.errors import Unreadable
from specplumb.model.finding import Edit, Finding
from specplumb.model.text import Span
from specplumb.sources.paths import is_markdown
from specplumb.syntax.markdown import Document, parse_markdown
from specplumb.syntax.suppressions import FENCE_MARKERS, KEYWORD


def silencing(finding: Finding, lines: list[str], whole_file: bool) -> Edit | None:
    """None where a file can hold no comment that is read."""
    path, row = finding.span.path, min(finding.span.line, len(lines))
    directive = f"{KEYWORD}{'-file' * whole_file} {finding.rule}"
    if path.endswith(".feature") and lines:
        return _above(path, lines, row, f"# {directive}")
    if not (is_markdown(path) and lines):
        return None
    try:
        document = parse_markdown("\n".join(lines), path)
    except Unreadable:
        return None
    comment, header = f"<!-- {directive} -->", document.front_matter
    if whole_file:
        below = header.span.end_line if header else 0
        return Edit(Span(path, below + 1, 1, below + 1, 1), comment + "\n")
    if header and row <= header.span.end_line:
        return _in_front_matter(document, row, f"# {directive}")
    block = next((each for each in document.blocks if each.line <= row <= each.end_line), None)
    if block and block.kind == "fence":
        marker = FENCE_MARKERS.get(block.info.lower())
        if marker and block.line < row < block.end_line:
            return _above(path, lines, row, f"{marker} {directive}")
        return _above(path, lines, block.line, comment)
    if block and block.kind == "heading":  # other tools would take a comment on its line for part of its name
        return _above(path, lines, block.line, comment)
    # A line of its own would cut a list or a table in two.
    end = len(lines[row - 1].rstrip()) + 1
    return Edit(Span(path, row, end, row, end), f" {comment}")


def _in_front_matter(document: Document, row: int, comment: str) -> Edit:
    """Above a line that continues a value, a comment would become part of that value."""
    assert document.front_matter
    lines, first = document.lines, document.front_matter.span.line + 1
    while row > first and lines[row - 1][:1].isspace() and not lines[row - 1].lstrip().startswith("- "):
        row -= 1
    return _above(document.path, lines, max(row, first), comment)


def _above(path: str, lines: list[str], row: int, comment: str) -> Edit:
    line = lines[row - 1]
    return Edit(Span(path, row, 1, row, 1), line[: len(line) - len(line.lstrip())] + comment + "\n")
