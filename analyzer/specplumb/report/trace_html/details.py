"""What the script shows of a selected row, as data. Each text is held once, however often it is cited."""

from typing import Any

from specplumb.model.text import Span
from specplumb.plans.ties import BACKGROUND, Tie
from specplumb.report.briefs import tie_title
from specplumb.report.escaping import for_terminal
from specplumb.report.trace_html.outline import Texts
from specplumb.report.trace_html.rows import Row
from specplumb.report.trace_layout import key_of


class Details:
    def __init__(self) -> None:
        self._rows: list[dict[str, Any]] = []
        self._texts: dict[str, int] = {}

    def add(self, rows: list[Row], texts: Texts) -> None:
        """The rows of one unit, in the order of their numbers."""
        by_key = {key_of(row.symbol): row for row in rows}
        by_span = {row.symbol.span: row for row in rows}  # a tie names a scenario by its title

        def tie_data(tie: Tie) -> dict[str, Any]:
            data: dict[str, Any] = {"title": for_terminal(tie_title(tie))}
            if tie.extent and not tie.id:
                return data | {"place": _place(tie.span), "text": self._text(texts.at(tie.extent))}
            if tie.extent and (row := by_key.get((tie.span, tie.id)) or by_span.get(tie.span)):
                return data | {"row": row.number} | ({"quoted": 1} if tie.relation in BACKGROUND else {})
            return data | {"missing": for_terminal(tie.id)}

        self._rows += (
            {
                "kind": for_terminal(row.symbol.kind),
                "scope": for_terminal(row.scope),
                "place": _place(row.symbol.span),
                "text": self._text(row.text),
                "ties": list(map(tie_data, row.item.ties)),
            }
            for row in rows
        )

    def as_data(self) -> dict[str, Any]:
        texts = ["\n".join(map(for_terminal, each.split("\n"))) for each in self._texts]
        return {"rows": self._rows, "texts": texts}

    def _text(self, text: str) -> int:
        return self._texts.setdefault(text, len(self._texts))


def _place(span: Span) -> str:
    return for_terminal(f"{span.path}:{span.line}")
