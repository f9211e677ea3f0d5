"""What a rule is."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from specplumb.model.finding import Level, Problem

if TYPE_CHECKING:
    from specplumb.lint.context import Context

Check = Callable[[Any, "Context"], Iterable[Problem]]
Stage = Literal["unit", "change", "message", "last"]


class Rule(NamedTuple):
    code: str
    name: str
    level: Level
    formats: tuple[str, ...]
    """Empty for every format."""
    levels: Mapping[str, Level]
    stage: Stage
    family: str
    doc: str
    check: Check

    def applies_to(self, format_name: str) -> bool:
        return not self.formats or format_name in self.formats

    def default_level(self, format_name: str) -> Level:
        return self.levels.get(format_name, self.level)

    @property
    def summary(self) -> str:
        return " ".join(self.doc.partition("\n\n")[0].split())

    @property
    def description(self) -> str:
        """The documentation before its examples."""
        return self.doc.partition("\n## ")[0].strip()


def rule(
    code: str,
    name: str,
    level: Level,
    *,
    formats: tuple[str, ...] = (),
    levels: Mapping[str, Level] | None = None,
    stage: Stage = "unit",
) -> Callable[[Check], Rule]:
    """Make a rule of a generator of problems. Its module's docstring is its documentation.

    `levels` gives other defaults by format. `stage` says when it runs: on every `unit`; only when a
    `change` is judged; only on a commit `message`; or `last`, when the others' findings are known.
    """

    def decorate(check: Check) -> Rule:
        doc = (check.__globals__.get("__doc__") or name).strip()
        return Rule(code, name, level, formats, levels or {}, stage, family_of(code), doc, check)

    return decorate


def family_of(code: str) -> str:
    return "LAYER" if re.fullmatch(r"S1[0-3]|C4|RIPER", code) else code.rstrip("0123456789")
