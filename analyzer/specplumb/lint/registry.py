"""All the rules. A generated index says where each applies, so that a run imports only what it needs."""

from collections.abc import Container, Iterable, Mapping
from functools import cache
from importlib import import_module
from itertools import chain
from typing import NamedTuple, get_args

from specplumb.errors import CannotCheck, Miswired
from specplumb.formats import all_formats, formats_with, listed_formats
from specplumb.formats.base import Format, Trait
from specplumb.lint.rule import Rule, Stage
from specplumb.lint.rule_modules import (
    BUILT_IN,
    built_in_folder,
    built_in_modules,
    built_in_rule,
    code_and_name,
    plugin_rules,
)
from specplumb.model.levels import RANK
from specplumb.project.config import Config
from specplumb.readers.spelling import did_you_mean

Index = Mapping[str, tuple[str, Stage, Trait | None, tuple[str, ...]]]
"""By module: the rule's family, its stage, the trait that it needs and the formats that it names."""


class Entry(NamedTuple):
    """A rule as far as it is known without importing it."""

    code: str
    name: str
    module: str
    family: str
    stage: Stage
    needs: Trait | None
    formats: tuple[str, ...]

    def applies_to(self, spec_format: Format) -> bool:
        is_named = not self.formats or spec_format.name in self.formats
        return is_named and (self.needs is None or self.needs in spec_format.traits)


class Registry:
    def __init__(self, plugins: tuple[str, ...], index: Index) -> None:
        """A module that the index lacks is imported at once, so a new rule runs before `make docs` has."""
        self._entries: dict[str, Entry] = {}
        self._loaded: dict[str, Rule] = {}
        self.code_paths = [built_in_folder()]
        """Where the rules' code is, so that the cache can tell when it changes."""
        self._by_selector: dict[str, set[str]] = {}
        self._names: set[str] = set()
        entries = [
            _indexed(module, index) if module in index else self._load(built_in_rule(module), module)
            for module in built_in_modules()
        ]
        for entry in sorted(entries, key=lambda each: (each.family, len(each.code), each.code)):
            self._add(entry, BUILT_IN)
        for distribution in plugins:
            rules, paths = plugin_rules(distribution)
            self.code_paths += paths
            for each in rules:
                self._add(self._load(each, each.check.__module__), f'The plugin "{distribution}"')
        for spec_format in all_formats().values():
            self._require_its_rules(spec_format)

    def codes(self, selector: str) -> set[str]:
        """The rules that a code, name or family stands for; none if it is unknown."""
        return self._by_selector.get(selector.lower(), set())

    def is_family(self, selector: str) -> bool:
        return all(
            selector.lower() not in (code.lower(), self._entries[code].name) for code in self.codes(selector)
        )

    def unknown(self, selector: str) -> str:
        """The message for a selector that names nothing."""
        names = [name for each in self._entries.values() for name in (each.code, each.name, each.family)]
        advice = did_you_mean(selector, names, 0.5) or " See `specplumb rules`."
        return f'There is no rule or family "{selector}".{advice}'

    def require(self, selectors: Iterable[str]) -> None:
        for selector in selectors:
            if not self.codes(selector):
                raise CannotCheck(self.unknown(selector))

    def get(self, code: str) -> Rule:
        if code not in self._loaded:
            module = self._entries[code].module
            self._load(built_in_rule(module), module)
        return self._loaded[code]

    def all(self) -> list[Rule]:
        return [self.get(code) for code in self._entries]

    def index(self) -> Index:
        return {
            each.module: (each.family, each.stage, each.needs, each.formats)
            for each in self._entries.values()
        }

    def applying_to(self, format_name: str, stages: tuple[Stage, ...]) -> list[str]:
        """The codes of the rules for a format."""
        spec_format = all_formats()[format_name]
        return [
            code
            for code, each in self._entries.items()
            if each.stage in stages and each.applies_to(spec_format)
        ]

    def _load(self, rule: Rule, module: str) -> Entry:
        _require_sound(rule)
        self._loaded[rule.code] = _with_what_formats_state(rule)
        return Entry(rule.code, rule.name, module, rule.family, rule.stage, rule.needs, tuple(rule.formats))

    def _add(self, entry: Entry, origin: str) -> None:
        if entry.code in self._entries or entry.name in self._names:
            raise Miswired(f"{origin} has a rule {entry.code} {entry.name}, whose code or name is taken.")
        self._entries[entry.code] = entry
        self._names.add(entry.name)
        for selector in (entry.code, entry.name, entry.family):
            self._by_selector.setdefault(selector.lower(), set()).add(entry.code)

    def _require_its_rules(self, spec_format: Format) -> None:
        for code in chain(spec_format.levels, *spec_format.waivers.values()):
            if code not in self._entries or not self._entries[code].applies_to(spec_format):
                raise Miswired(
                    f"The format {spec_format.name} names {code}, which is no rule that runs on it."
                )


def _indexed(module: str, index: Index) -> Entry:
    code, name = code_and_name(module)
    return Entry(code, name, module, *index[module])


@cache
def registry_for(plugins: tuple[str, ...] = ()) -> Registry:
    return Registry(plugins, import_module(f"{BUILT_IN}._index").RULES)


def require_known_rules(config: Config) -> None:
    """Its plugins load, and every rule that it names exists."""
    selectors = config.selectors()
    try:
        if config.plugins or selectors:
            registry_for(config.plugins).require(selectors)
    except CannotCheck as error:
        raise CannotCheck(f"{config.origin}: {error}") from None


def _require_sound(rule: Rule) -> None:
    if rule.needs and rule.formats:
        raise Miswired(f"The rule {rule.code} must name either its formats or a trait, and names both.")
    checks: tuple[tuple[str, Iterable[object], Container[object]], ...] = (
        ("format", [*rule.formats, *rule.levels], all_formats()),
        ("level", [rule.level, *rule.levels.values()], RANK),
        ("stage", [rule.stage], get_args(Stage)),
        ("trait", [rule.needs], {None, *chain(*(each.traits for each in all_formats().values()))}),
    )
    for what, given, known in checks:
        for value in given:
            if value not in known:
                raise Miswired(f'The rule {rule.code} names the {what} "{value}", which does not exist.')


def _with_what_formats_state(rule: Rule) -> Rule:
    stated = [(each.name, each.levels[rule.code]) for each in listed_formats() if rule.code in each.levels]
    levels = dict(sorted(stated, key=lambda each: -RANK[each[1]]))
    return rule._replace(
        formats=formats_with(rule.needs) if rule.needs else rule.formats, levels={**rule.levels, **levels}
    )
