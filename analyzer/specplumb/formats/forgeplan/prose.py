"""An artifact's prose: its body without the second front matter block, comments and fences."""

import re

from specplumb.formats.forgeplan.lines import Lines
from specplumb.syntax.markdown import Document
from specplumb.syntax.tables import is_delimiter_row


class Prose(Lines):
    """Its rows are the body's, with what is no prose left empty."""

    def __init__(self, document: Document, first_row: int) -> None:
        self.with_fences = document.lines[first_row:]
        opening = next((row for row, line in enumerate(self.with_fences) if line.strip()), 0)
        if [line.strip() for line in self.with_fences[opening : opening + 1]] == ["---"]:
            closing = next(
                (
                    row
                    for row in range(opening + 1, len(self.with_fences))
                    if self.with_fences[row].startswith("---")
                ),
                0,
            )
            if re.search(r"(?m)^\w+:", "\n".join(self.with_fences[opening:closing][:5])):
                self.with_fences[: closing + 1] = [""] * (closing + 1)
        lines = list(self.with_fences)
        self.fences = [block for block in document.blocks if block.kind == "fence"]
        for fence in self.fences:
            lines[fence.line - 1 - first_row : fence.end_line - first_row] = [""] * (
                fence.end_line - fence.line + 1
            )
        super().__init__(lines)

    def items(self, rows: range | None) -> list[str]:
        """Unindented list entries, table data rows and sub-headings, without their markers."""
        lines = self.lines[rows.start : rows.stop] if rows else []
        items = []
        for line, following in zip(lines, [*lines[1:], ""], strict=False):
            if marker := re.match(r"(?:[-*+]|[0-9]+[.)]|#+)\s+", line):
                items.append(line[marker.end() :])
            elif line.lstrip().startswith("|") and not (
                is_delimiter_row(line.strip()) or is_delimiter_row(following.strip())
            ):
                items.append(line.strip(" |"))
        return items


def normalised(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def ids_in(text: str) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(re.findall(r"\b(?:PRD|EPIC|SPEC|RFC|ADR|PROB|SOL|EVID|NOTE|REF)-[0-9]+\b", text))
    )
