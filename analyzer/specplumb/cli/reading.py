"""Reads units for the commands that show rather than check."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from specplumb.cli.console import Progress, warn
from specplumb.project.catalog import Catalog
from specplumb.project.opening import Project
from specplumb.sources.paths import is_within

if TYPE_CHECKING:
    from specplumb.model.unit import Unit

_Item = TypeVar("_Item")


def read_units(catalog: Catalog, *formats: str) -> "Iterator[Unit]":
    """The project's units, of the given formats if any. What cannot be read is said on standard error."""
    skipped = list(catalog.project.skipped)
    sites = [site for site in catalog.sites(skipped) if not formats or site.format in formats]
    for reason in skipped:
        warn("skipped", reason)
    progress = Progress()
    for number, site in enumerate(sites, 1):
        unit = catalog.unit(site)
        for defect in (
            each for file in unit.files for each in file.defects if each.level == "error" or each.kind == "id"
        ):
            warn("skipped", f"{defect.span.path}:{defect.span.line}: {defect.message}")
        progress(number, len(sites))
        yield unit


def chosen(project: Project, items: Iterable[_Item], path_of: Callable[[_Item], str]) -> list[_Item]:
    """A path brings in its whole unit. These are the parts that it names, or all if it names none."""
    everything = list(items)
    named = [
        each
        for each in everything
        if any(is_within(path_of(each), path) or is_within(path, path_of(each)) for path in project.named)
    ]
    return named or everything
