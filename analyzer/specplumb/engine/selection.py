"""Which rules run, and at which level each finding is reported."""

from collections.abc import Iterable
from typing import NamedTuple

from specplumb.engine.config import Config, LevelsByRule
from specplumb.engine.rule import Rule
from specplumb.errors import CannotCheck
from specplumb.model.finding import Level, Problem
from specplumb.repo.paths import matcher
from specplumb.settings import Words


class Choice(NamedTuple):
    """Rules chosen on the command line, which overrule the configuration."""

    select: Words | None = None
    extend_select: Words = ()
    ignore: Words = ()


class Selection:
    def __init__(self, config: Config, choice: Choice) -> None:
        self.registry = config.registry
        self._everything = True
        self._chosen: dict[str, bool] = {}
        self._named: set[str] = set()
        self._apply(Choice(config.select, config.extend_select, config.ignore))
        self._apply(choice)
        self._levels = self._by_code(config.levels)
        for code in self._named_in((*(choice.select or ()), *choice.extend_select)):
            if self._levels.get(code) == "off":
                del self._levels[code]
        self._path_levels = [
            (matcher((pattern,)), self._by_code(levels)) for pattern, levels in config.path_levels
        ]
        self._rules: dict[tuple[str, bool], list[Rule]] = {}

    def rules(self, format_name: str, judging_change: bool) -> list[Rule]:
        """The rules to run on a unit of a format, those of the last stage at the end."""
        if (format_name, judging_change) not in self._rules:
            codes = self.registry.candidates(format_name, judging_change)
            rules = [self.registry.get(code) for code in codes if self._chosen.get(code, self._everything)]
            rules = [
                each for each in rules if each.applies_to(format_name) and self._is_on(each, format_name)
            ]
            self._rules[format_name, judging_change] = sorted(rules, key=lambda each: each.stage == "last")
        return self._rules[format_name, judging_change]

    def level(self, rule: Rule, format_name: str, problem: Problem) -> Level:
        for matches, levels in reversed(self._path_levels):
            if rule.code in levels and matches(problem.span.path):
                return levels[rule.code]
        if rule.code in self._levels:
            return self._levels[rule.code]
        default = rule.default_level(format_name)
        if default == "off" and rule.code not in self._named:
            return "off"
        return problem.level or ("warning" if default == "off" else default)

    def _is_on(self, rule: Rule, format_name: str) -> bool:
        if any(levels.get(rule.code, "off") != "off" for _, levels in self._path_levels):
            return True
        if rule.code in self._levels:
            return self._levels[rule.code] != "off"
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
            if not self.registry.codes(selector):
                raise CannotCheck(self.registry.unknown(selector))
            self._chosen |= dict.fromkeys(self.registry.codes(selector), is_wanted)

    def _named_in(self, selectors: Iterable[str]) -> set[str]:
        return {
            code
            for each in selectors
            if not self.registry.is_family(each)
            for code in self.registry.codes(each)
        }

    def _by_code(self, levels: LevelsByRule) -> dict[str, Level]:
        by_code: dict[str, Level] = {}
        for selector, level in sorted(levels, key=lambda each: not self.registry.is_family(each[0])):
            for code in self.registry.codes(selector):
                # A rule that is off needs its own code or name.
                if not self.registry.is_family(selector) or self.registry.get(code).level != "off":
                    by_code[code] = level
        return by_code
