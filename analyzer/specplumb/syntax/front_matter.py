"""The YAML block at the top of a Markdown file."""

import re
from typing import NamedTuple

from specplumb.errors import Unreadable
from specplumb.model.text import Span
from specplumb.syntax.nodes import Mapping

MAX_BYTES = 256 * 1024

_KEY_LINE = re.compile(r"""[ \t]*(?:\{|["']?\w[\w .-]*+["']?[ \t]*:)""")


class FrontMatter(NamedTuple):
    span: Span
    """Both `---` lines included."""
    data: Mapping
    """Empty if there is an error."""
    error: Unreadable | None = None


def read_front_matter(lines: list[str], path: str) -> FrontMatter | None:
    first = _first_content_row(lines)
    if first == len(lines) or lines[first].strip() != "---":
        return None
    last = next((row for row in range(first + 1, len(lines)) if lines[row].rstrip() in ("---", "...")), None)
    content = lines[first + 1 : last]
    opening = next((line for line in content if line.strip() and not line.lstrip().startswith("#")), "")
    # A file may also open with a horizontal rule; front matter opens with a key.
    if (opening or last is None) and not _KEY_LINE.match(opening):
        return None
    if last is None:
        span = Span(path, first + 1, 1, first + 1, len(lines[first]) + 1)
        return FrontMatter(span, Mapping((), span), Unreadable("it has no closing --- line", first + 1))
    span = Span(path, first + 1, 1, last + 1, len(lines[last]) + 1)
    try:
        return FrontMatter(span, _parse(content, span) if opening else Mapping((), span))
    except Unreadable as error:
        return FrontMatter(span, Mapping((), span), error)


def _parse(content: list[str], span: Span) -> Mapping:
    from specplumb.syntax.yaml_nodes import parse_yaml

    if len("\n".join(content).encode()) > MAX_BYTES:
        raise Unreadable(f"it is larger than {MAX_BYTES // 1024} KiB", span.line)
    data = parse_yaml(content, span.path, span.line + 1)
    if not isinstance(data, Mapping):
        raise Unreadable("it is not a set of `key: value` lines", span.line + 1)
    return data


def _first_content_row(lines: list[str]) -> int:
    """Blank lines and comments may come first."""
    in_comment = False
    for row, line in enumerate(lines):
        if in_comment or line.lstrip().startswith("<!--"):
            in_comment = "-->" not in line
            if line.rpartition("-->")[2].strip() and not in_comment:
                return row
        elif line.strip():
            return row
    return len(lines)
