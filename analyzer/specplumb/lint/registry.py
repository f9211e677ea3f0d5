"""Finds the rules, and imports only those that a run needs."""

import os
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from specplumb.errors import CannotCheck
from specplumb.lint.rule import Rule, family_of

BUILT_IN = "specplumb_rules"
ENTRY_POINT_GROUP = "specplumb.rules"


class Entry(NamedTuple):
    """A rule as far as it is known without importing it: `p1_broken_trace.py` is P1, broken-trace."""

    code: str
    name: str
    module: str


class Registry:
    def __init__(self, plugins: tuple[str, ...]) -> None:
        self._entries = {entry.code: entry for entry in sorted(_built_in_entries(), key=_natural_order)}
        self._loaded: dict[str, Rule] = {}
        self.code_paths = list(import_module(BUILT_IN).__path__)
        """Where the rules' code is, so that the cache can tell when it changes."""
        for distribution in plugins:
            self._add_plugin(distribution)
        self._by_selector: dict[str, set[str]] = {}
        for code, name, _ in self._entries.values():
            for selector in (code, name, family_of(code)):
                self._by_selector.setdefault(selector.lower(), set()).add(code)

    def codes(self, selector: str) -> set[str]:
        """The rules that a code, name or family stands for; none if it is unknown."""
        return self._by_selector.get(selector.lower(), set())

    def is_family(self, selector: str) -> bool:
        return all(
            selector.lower() not in (code.lower(), self._entries[code].name) for code in self.codes(selector)
        )

    def unknown(self, selector: str) -> str:
        """The message for a selector that names nothing."""
        from specplumb.readers.spelling import did_you_mean

        names = [each for code, name, _ in self._entries.values() for each in (code, name, family_of(code))]
        return f'There is no rule or family "{selector}".' + (
            did_you_mean(selector, names, 0.5) or " See `specplumb rules`."
        )

    def get(self, code: str) -> Rule:
        if code not in self._loaded:
            (self._loaded[code],) = _rules_in(import_module(self._entries[code].module))
        return self._loaded[code]

    def all(self) -> list[Rule]:
        return [self.get(code) for code in self._entries]

    def candidates(self, format_name: str, judging_change: bool) -> Iterator[str]:
        """Codes of the rules that may apply, going by what their family's package declares."""
        for code, _, module in self._entries.values():
            family = import_module(module.rpartition(".")[0]) if module.startswith(BUILT_IN + ".") else None
            formats = getattr(family, "FORMATS", None)
            if (not formats or format_name in formats) and (
                judging_change or not getattr(family, "NEEDS_CHANGE", False)
            ):
                yield code

    def _add_plugin(self, distribution: str) -> None:
        """Only what an installed distribution declares is imported: never a module that the
        repository names.
        """
        from importlib import metadata

        try:
            points = metadata.distribution(distribution).entry_points.select(group=ENTRY_POINT_GROUP)
        except (metadata.PackageNotFoundError, ValueError):
            raise CannotCheck(f'The plugin "{distribution}" is not installed beside specplumb.') from None
        try:
            modules = [module for point in points for module in _modules_under(import_module(point.module))]
        except Exception as error:
            raise CannotCheck(f'The plugin "{distribution}" cannot be imported: {error!r}.') from error
        rules = {id(each): each for module in modules for each in _rules_in(module)}.values()
        if not rules:
            raise CannotCheck(
                f'The plugin "{distribution}" has no rules in the entry point group {ENTRY_POINT_GROUP}.'
            )
        for package in dict.fromkeys(import_module(point.module.partition(".")[0]) for point in points):
            self.code_paths += getattr(package, "__path__", None) or [str(package.__file__)]
        for each in rules:
            if any(each.code == entry.code or each.name == entry.name for entry in self._entries.values()):
                raise CannotCheck(
                    f'The plugin "{distribution}" has a rule {each.code} {each.name}, '
                    "whose code or name is taken."
                )
            self._entries[each.code] = Entry(each.code, each.name, each.check.__module__)
            self._loaded[each.code] = each


@cache
def registry_for(plugins: tuple[str, ...] = ()) -> Registry:
    return Registry(plugins)


def _built_in_entries() -> Iterator[Entry]:
    (folder,) = import_module(BUILT_IN).__path__
    for family in os.listdir(folder):
        if family.isalpha():
            for file in os.listdir(os.path.join(folder, family)):
                if file.endswith(".py") and not file.startswith("_"):
                    code, _, name = file[:-3].partition("_")
                    yield Entry(code.upper(), name.replace("_", "-"), f"{BUILT_IN}.{family}.{file[:-3]}")


def _natural_order(entry: Entry) -> tuple[str, int, str]:
    return family_of(entry.code), len(entry.code), entry.code


def _modules_under(module: ModuleType) -> Iterator[ModuleType]:
    from pkgutil import walk_packages

    yield module
    for found in walk_packages(getattr(module, "__path__", []), module.__name__ + "."):
        yield import_module(found.name)


def _rules_in(module: ModuleType) -> list[Rule]:
    return [value for value in vars(module).values() if isinstance(value, Rule)]
