"""Which rules run, and at which level each finding is reported."""

from collections.abc import Iterable

from specplumb.lint.registry import registry_for
from specplumb.lint.result import Choice
from specplumb.lint.rule import Rule, Stage
from specplumb.model.finding import Problem
from specplumb.model.levels import Level
from specplumb.project.config import Config, LevelsByRule
from specplumb.project.patterns import matches

_Levels = dict[str, tuple[Level, bool]]
"""By code: a configured level, and whether it was given for the whole family."""


class Selection:
    def __init__(self, config: Config, choice: Choice) -> None:
        self.registry = registry_for(config.plugins)
        self.registry.require(choice.selectors())
        self._everything = True
        self._chosen: dict[str, bool] = {}
        self._named: set[str] = set()
        self._apply(Choice(config.select, config.extend_select, config.ignore))
        self._apply(choice)
        self._levels = self._by_code(config.levels)
        for code in self._named_in((*(choice.select or ()), *choice.extend_select)):
            if code in self._levels and self._levels[code][0] == "off":
                del self._levels[code]
        self._path_levels = [((pattern,), self._by_code(levels)) for pattern, levels in config.path_levels]
        self._rules: dict[tuple[str, tuple[Stage, ...]], list[Rule]] = {}

    def rules(self, format_name: str, stages: tuple[Stage, ...]) -> list[Rule]:
        """The rules to run on a unit of a format, those of the last stage at the end."""
        if (format_name, stages) not in self._rules:
            codes = self.registry.applying_to(format_name, stages)
            chosen = (self.registry.get(code) for code in codes if self._chosen.get(code, self._everything))
            rules = [each for each in chosen if self._is_on(each, format_name)]
            self._rules[format_name, stages] = sorted(rules, key=lambda each: each.stage == "last")
        return self._rules[format_name, stages]

    def level(self, rule: Rule, format_name: str, problem: Problem) -> Level:
        for patterns, levels in reversed(self._path_levels):
            if (level := _configured(levels, rule, format_name)) and matches(patterns, problem.span.path):
                return level
        if level := _configured(self._levels, rule, format_name):
            return level
        default = rule.default_level(format_name)
        if default == "off" and rule.code not in self._named:
            return "off"
        return problem.level or ("warning" if default == "off" else default)

    def _is_on(self, rule: Rule, format_name: str) -> bool:
        if any(
            _configured(levels, rule, format_name) not in (None, "off") for _, levels in self._path_levels
        ):
            return True
        if level := _configured(self._levels, rule, format_name):
            return level != "off"
        return rule.default_level(format_name) != "off" or rule.code in self._named

    def _apply(self, choice: Choice) -> None:
        if choice.select is not None:
            self._everything, self._chosen, self._named = False, {}, set()
        wanted = (*(choice.select or ()), *choice.extend_select)
        self._named |= self._named_in(wanted)
        # A rule's own code or name outweighs its family; at equal weight, ignoring wins.
        decisions = [(selector, True) for selector in wanted] + [
            (selector, False) for selector in choice.ignore
        ]
        for selector, is_wanted in sorted(decisions, key=lambda each: not self.registry.is_family(each[0])):
            self._chosen |= dict.fromkeys(self.registry.codes(selector), is_wanted)

    def _named_in(self, selectors: Iterable[str]) -> set[str]:
        return {
            code
            for each in selectors
            if not self.registry.is_family(each)
            for code in self.registry.codes(each)
        }

    def _by_code(self, levels: LevelsByRule) -> _Levels:
        ordered = sorted(levels, key=lambda each: not self.registry.is_family(each[0]))
        return {
            code: (level, self.registry.is_family(selector))
            for selector, level in ordered
            for code in self.registry.codes(selector)
        }


def _configured(levels: _Levels, rule: Rule, format_name: str) -> Level | None:
    """A rule that is off needs its own code or name."""
    level, is_by_family = levels.get(rule.code, (None, False))
    return None if is_by_family and rule.default_level(format_name) == "off" else level
