"""Finds the modules of rules, ours and a plugin's. Whatever could keep a rule from running is an error."""

import os
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from specplumb.errors import CannotCheck, Miswired
from specplumb.lint.rule import Rule

BUILT_IN = "specplumb_rules"
ENTRY_POINT_GROUP = "specplumb.rules"


def built_in_folder() -> str:
    return import_module(BUILT_IN).__path__[0]


def built_in_modules() -> Iterator[str]:
    """Each as `family.module`. A name that starts with `_` is a helper's."""
    for family in _names_in(built_in_folder()):
        if family.endswith(".py"):
            raise Miswired(
                f"{BUILT_IN}/{family} must be in a family's folder, or start with _ if it is a helper."
            )
        for name in _names_in(os.path.join(built_in_folder(), family)):
            if not name.endswith(".py"):
                raise Miswired(
                    f"{BUILT_IN}/{family}/{name} is a folder inside a family's, where no rule is sought."
                )
            yield f"{family}.{name.removesuffix('.py')}"


def code_and_name(module: str) -> tuple[str, str]:
    """`structure.p1_broken_trace` is P1, broken-trace."""
    code, _, name = module.rpartition(".")[2].partition("_")
    return code.upper(), name.replace("_", "-")


def built_in_rule(module: str) -> Rule:
    rules = _rules_in(import_module(f"{BUILT_IN}.{module}"))
    if [(each.code, each.name) for each in rules] != [code_and_name(module)]:
        raise Miswired(
            f"{BUILT_IN}/{module.replace('.', '/')}.py must define one rule, and be named <code>_<name>.py "
            "after it. The name of a helper starts with _."
        )
    return rules[0]


def plugin_rules(distribution: str) -> tuple[list[Rule], list[str]]:
    """Its rules, and the paths of its code.

    Only what an installed distribution declares is imported: never a module that the repository names.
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
    rules = {id(each): each for module in modules for each in _rules_in(module)}
    if not rules:
        raise Miswired(
            f'The plugin "{distribution}" has no rules in the entry point group {ENTRY_POINT_GROUP}.'
        )
    packages = dict.fromkeys(import_module(point.module.partition(".")[0]) for point in points)
    paths = [path for each in packages for path in getattr(each, "__path__", None) or [str(each.__file__)]]
    return list(rules.values()), paths


def _names_in(folder: str) -> list[str]:
    with os.scandir(folder) as entries:
        found = (each.name for each in entries if each.name.endswith(".py") or each.is_dir())
        return [name for name in found if not name.startswith(("_", "."))]


def _modules_under(module: ModuleType) -> Iterator[ModuleType]:
    from pkgutil import walk_packages

    yield module
    for found in walk_packages(getattr(module, "__path__", []), module.__name__ + "."):
        yield import_module(found.name)


def _rules_in(module: ModuleType) -> list[Rule]:
    return [value for value in vars(module).values() if isinstance(value, Rule)]
