"""Applies a unit's `specplumb-ignore` comments."""

from bisect import bisect_right

from specplumb.engine.registry import Registry
from specplumb.model.files import Suppression
from specplumb.model.text import Span
from specplumb.model.unit import Unit


class Suppressor:
    def __init__(self, unit: Unit, registry: Registry) -> None:
        self._registry = registry
        self._unused = {comment: None for file in unit.files for comment in file.suppressions}
        extents = sorted(unit.extents()) if self._unused else []
        self._covering: dict[tuple[str, str], list[tuple[range, Suppression]]] = {}
        for comment in self._unused:
            lines = _covered_lines(comment, extents)
            for code in registry.codes(comment.rule.value):
                self._covering.setdefault((code, comment.rule.path), []).append((lines, comment))

    def silences(self, code: str, span: Span) -> bool:
        comments = [
            comment for lines, comment in self._covering.get((code, span.path), ()) if span.line in lines
        ]
        for comment in comments:
            self._unused.pop(comment, None)
        return bool(comments)

    def unused(self, decided: set[str]) -> list[tuple[Suppression, str]]:
        """Comments that silenced nothing although a rule that they name gave its full answer,
        or that name none.
        """
        unused = []
        for comment in self._unused:
            codes = self._registry.codes(comment.rule.value)
            if not codes:
                unused.append(
                    (
                        comment,
                        self._registry.unknown(comment.rule.value)
                        if comment.rule.value
                        else "It names no rule.",
                    )
                )
            elif codes & decided:
                unused.append((comment, ""))
        return unused


def _covered_lines(comment: Suppression, extents: list[Span]) -> range:
    if comment.whole_file:
        return range(1 << 31)
    path, target = comment.rule.path, comment.target
    # The innermost element at the target is the one that starts last.
    for index in reversed(range(bisect_right(extents, (path, target + 1)))):
        extent = extents[index]
        if extent.path != path:
            break
        if extent.end_line >= target:
            return range(min(extent.line, comment.rule.line), max(extent.end_line, comment.rule.line) + 1)
    return range(min(target, comment.rule.line), max(comment.target_end, comment.rule.line) + 1)
