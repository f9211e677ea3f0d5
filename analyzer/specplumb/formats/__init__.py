"""One package a document format. Each exports `FORMAT`, and imports its reader only to read."""

from functools import cache
from importlib import import_module

from specplumb.formats.base import Format

_PACKAGES = ("feature_specs", "kiro", "speckit", "openspec", "citadel", "forgeplan", "mikado", "review")


@cache
def all_formats() -> dict[str, Format]:
    """By name, in the order in which they may claim a folder outside the usual places."""
    formats: list[Format] = [import_module(f"{__name__}.{package}").FORMAT for package in _PACKAGES]
    return {each.name: each for each in formats}
