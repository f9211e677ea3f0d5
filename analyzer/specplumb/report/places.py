"""A file and a line, as the commands that show rather than check give them."""

from click import style

from specplumb.model.text import Span
from specplumb.report.escaping import for_terminal


def place_data(span: Span) -> dict[str, str | int]:
    return {"path": span.path, "line": span.line}


def place_text(span: Span, after: str = "") -> str:
    return style(for_terminal(f"{span.path}:{span.line}{after}"), dim=True)
