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

    def add(self, specs: list[list[Row]], texts: Texts) -> None:
        """The rows of one unit by spec, in the order of their numbers."""
        rows = [row for each in specs for row in each]
        by_key = {key_of(row.symbol): row for row in rows if not row.item.test}
        by_span = {row.symbol.span: row for row in by_key.values()}  # a tie names a scenario by its title

        def tie_data(tie: Tie) -> dict[str, Any]:
            data: dict[str, Any] = {"title": for_terminal(tie_title(tie))}
            if tie.extent and not tie.id:
                return data | {"place": _place(tie.span), "text": self._text(texts.at(tie.extent))}
            if tie.extent and (row := by_key.get((tie.span, tie.id)) or by_span.get(tie.span)):
                return data | {"row": row.number} | ({"quoted": 1} if tie.relation in BACKGROUND else {})
            return data | {"missing": for_terminal(tie.id)}

        of_code = _ties_to_tests(specs)
        self._rows += (
            {
                "kind": for_terminal(row.symbol.kind),
                "scope": for_terminal(row.scope),
                "place": _place(row.symbol.span),
                "text": self._text(row.text),
                "ties": [*map(tie_data, row.item.ties), *of_code.get(row.number, ())],
            }
            for row in rows
        )

    def as_data(self) -> dict[str, Any]:
        texts = ["\n".join(map(for_terminal, each.split("\n"))) for each in self._texts]
        return {"rows": self._rows, "texts": texts}

    def _text(self, text: str) -> int:
        return self._texts.setdefault(text, len(self._texts))


def _ties_to_tests(specs: list[list[Row]]) -> dict[int, list[dict[str, Any]]]:
    """By the number of a row, from both ends."""
    ties: dict[int, list[dict[str, Any]]] = {}
    for rows in specs:
        numbers = {row.item.test: row.number for row in rows}
        for row in rows:
            for number in map(numbers.__getitem__, row.item.tests or ()):
                ties.setdefault(row.number, []).append({"title": "Tests", "row": number})
                ties.setdefault(number, []).append({"title": "Cites", "row": row.number})
    return ties


def _place(span: Span) -> str:
    return for_terminal(f"{span.path}:{span.line}")
