"""One package a document format. Being here is all the wiring; `base.Format` says what one must state."""

import os
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, get_args

from specplumb.errors import Miswired
from specplumb.formats.base import Format, Trait
from specplumb.model.levels import RANK
from specplumb.settings import WordLists

_REQUIRED = ("name", "noun", "usual_place", "traits")


@cache
def all_formats() -> dict[str, Format]:
    """By name, in the order in which they may claim a folder outside the usual places."""
    with os.scandir(__path__[0]) as entries:
        packages = [each.name for each in entries if each.is_dir() and not each.name.startswith(("_", "."))]
    formats: dict[str, Format] = {}
    for each in sorted(map(_load, packages), key=lambda each: (each.precedence, each.name)):
        if formats.setdefault(each.name, each) is not each:
            raise Miswired(f'Two formats have the name "{each.name}".')
    return formats


def listed_formats() -> list[Format]:
    return sorted(all_formats().values(), key=lambda each: each.position)


def formats_with(trait: Trait) -> tuple[str, ...]:
    return tuple(each.name for each in listed_formats() if trait in each.traits)


def settings_tables() -> dict[str, Callable[[], type[Any]]]:
    """For each table of settings, by its name in the configuration, what gives its type."""
    tables: dict[str, Callable[[], type[Any]]] = {"words": lambda: WordLists}
    for each in listed_formats():
        if each.table in tables:
            raise Miswired(f'The format {each.name} has the table "{each.table}", whose name is taken.')
        if each.table:
            tables[each.table] = each.settings
    return tables


def _load(package: str) -> Format:
    found = getattr(import_module(f"{__name__}.{package}"), "FORMAT", None)
    if not isinstance(found, Format):
        raise Miswired(f"The package formats/{package} must export a Format as FORMAT.")
    if lacking := [name for name in _REQUIRED if not hasattr(found, name)]:
        raise Miswired(f"The format in formats/{package} does not state its {lacking[0]}.")
    if unknown := set(found.traits) - set(get_args(Trait)):
        raise Miswired(f'The format {found.name} has the unknown trait "{min(unknown)}".')
    if unknown_levels := set(found.levels.values()) - set(RANK):
        raise Miswired(f'The format {found.name} has the unknown level "{min(unknown_levels)}".')
    return found
