"""Our places and edits in the protocol's terms, which count from 0 and in the client's units."""

import re
from collections.abc import Callable, Iterable

from lsprotocol import types
from pygls.workspace import PositionCodec

from specplumb.lint.edits import apply_edits
from specplumb.lint.source_lines import SourceLines
from specplumb.lsp.workspace import Workspace
from specplumb.model.finding import Edit
from specplumb.model.text import END_OF_FILE, Span
from specplumb.syntax.encoding import decode

_BOM = "\ufeff"


class Places:
    """For a workspace as it is now: make another after an edit."""

    def __init__(self, workspace: Workspace, codec: PositionCodec, uri_of: Callable[[str], str]) -> None:
        self.workspace = workspace
        self.lines = SourceLines(workspace.catalog.project.source)
        self.uri_of = uri_of
        self._codec = codec

    def point(self, path: str, position: types.Position) -> tuple[int, int]:
        """Our line and column."""
        mark = self._mark(path, position.line)
        line = mark + self.lines.line(path, position.line + 1)
        character = min(position.character, self._codec.client_num_units(line))
        found = self._codec.position_from_client_units([line], types.Position(0, character))
        return position.line + 1, max(found.character - len(mark), 0) + 1

    def position(self, path: str, line: int, column: int) -> types.Position:
        """What lies beyond the file is at its end."""
        lines = self.lines.of(path) or [""]
        row = min(line, len(lines)) - 1
        before = lines[row] if line > len(lines) else lines[row][: column - 1]
        return types.Position(row, self._codec.client_num_units(self._mark(path, row) + before))

    def range(self, span: Span) -> types.Range:
        start, end = self.position(span.path, *span.start), self.position(span.path, *span.end)
        return types.Range(start, max(start, end))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri_of(span.path), self.range(span))

    def text_edits(self, edits: Iterable[Edit]) -> dict[str, list[types.TextEdit]]:
        """By URI."""
        by_path: dict[str, list[Edit]] = {}
        for each in sorted(edits):
            by_path.setdefault(each.span.path, []).append(each)
        return {self.uri_of(path): self._text_edits(path, each) for path, each in by_path.items()}

    def _text_edits(self, path: str, edits: list[Edit]) -> list[types.TextEdit]:
        text = decode(self.workspace.catalog.project.source.read(path)).raw
        if any(each.span.end_line > len(self.lines.of(path)) for each in edits):
            # It counts on a final line end that the file lacks.
            after = apply_edits({path: text}, [tuple(edits)])[0][path]
            return [types.TextEdit(self.range(Span(path, end_line=END_OF_FILE)), after)]
        line_end = re.search(r"\r\n|\r|\n|\Z", text)
        newline = (line_end and line_end[0]) or "\n"
        return [types.TextEdit(self.range(span), new.replace("\n", newline)) for span, new in edits]

    def _mark(self, path: str, row: int) -> str:
        """Our columns leave out a byte order mark, which an editor may send."""
        return _BOM if row == 0 and self.workspace.buffers.get(path, "").startswith(_BOM) else ""
