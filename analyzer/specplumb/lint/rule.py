"""What a rule is."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from specplumb.formats.base import Trait
from specplumb.model.finding import Problem
from specplumb.model.levels import Level

Check = Callable[[Any, Any], Iterable[Problem]]
"""Takes a unit, of its format's own type, and a context."""
Stage = Literal["unit", "change", "past", "message", "last"]


class Rule(NamedTuple):
    code: str
    name: str
    level: Level
    formats: tuple[str, ...]
    """Empty for every format."""
    needs: Trait | None
    levels: Mapping[str, Level]
    stage: Stage
    family: str
    doc: str
    check: Check
    judges_ticks: bool = False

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
    needs: Trait | None = None,
    family: str = "",
    judges_ticks: bool = False,
) -> Callable[[Check], Rule]:
    """Make a rule of a generator of problems. Its module's docstring is its documentation.

    `levels` gives other defaults by format. `stage` says when it runs: on every `unit`; only when a
    `change` is judged; then and under --history, for the `past`; only on a commit `message`; or `last`,
    when the others' findings are known.
    A built-in rule that serves several formats names none: it `needs` a trait, and they state their levels.
    `family` is for a rule whose code does not start with its family's name.
    A rule that `judges_ticks` doubts work that is marked done, and its warnings go back to a coding agent.
    """

    def decorate(check: Check) -> Rule:
        doc = (check.__globals__.get("__doc__") or name).strip()
        return Rule(
            code,
            name,
            level,
            formats,
            needs,
            levels or {},
            stage,
            family or code.rstrip("0123456789"),
            doc,
            check,
            judges_ticks,
        )

    return decorate
