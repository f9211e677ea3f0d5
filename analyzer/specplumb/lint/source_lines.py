"""The lines that findings and elements stand on."""

from specplumb.errors import Unreadable
from specplumb.model.text import Span
from specplumb.sources.source import Source
from specplumb.syntax.encoding import decode


class SourceLines:
    """Holds the last few files, since findings come sorted by file."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._files: dict[str, list[str]] = {}

    def of(self, path: str) -> list[str]:
        """Empty for a file that cannot be read."""
        if path not in self._files:
            if len(self._files) > 16:
                self._files.clear()
            try:
                self._files[path] = decode(self._source.read(path)).with_newlines().split("\n")
            except Unreadable:
                self._files[path] = []
        return self._files[path]

    def line(self, path: str, number: int) -> str:
        return "".join(self.of(path)[number - 1 : number])

    def at(self, span: Span) -> str:
        """Empty for a span of several lines."""
        is_one_line = span.line == span.end_line
        return self.line(span.path, span.line)[span.column - 1 : span.end_column - 1] if is_one_line else ""

    def excerpt(self, extent: Span) -> str:
        """Its whole lines, less their common indentation."""
        from textwrap import dedent  # no check needs it

        lines = self.of(extent.path)[extent.line - 1 : extent.end_line]
        return dedent("\n".join(line.rstrip().expandtabs(4) for line in lines)).strip("\n")
