"""Reads units for the commands that show rather than check."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from specplumb.cli.console import Progress, warn
from specplumb.project.catalog import Catalog
from specplumb.project.opening import Project
from specplumb.sources.paths import is_within

if TYPE_CHECKING:
    from specplumb.model.code_links import CodeLinks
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


def read_with_code(
    catalog: Catalog, junit: Sequence[str] | None, is_quiet: bool = False
) -> "tuple[Iterable[Unit], CodeLinks | None]":
    """The units, and unless `junit` is None their links to code, with the results in those reports.

    `is_quiet` is for a command whose check says what cannot be read.
    """
    if junit is None:
        return read_units(catalog), None
    from specplumb.code.linking import all_units, link_code
    from specplumb.code.reports import read_junit

    cases = read_junit(junit) if junit else None
    units = list(map(catalog.unit, catalog.sites([])) if is_quiet else read_units(catalog))
    return units, link_code(catalog.project, all_units(catalog, units), cases)


def chosen(project: Project, items: Iterable[_Item], path_of: Callable[[_Item], str]) -> list[_Item]:
    """A path brings in its whole unit. These are the parts that it names, or all if it names none."""
    everything = list(items)
    named = [
        each
        for each in everything
        if any(is_within(path_of(each), path) or is_within(path, path_of(each)) for path in project.named)
    ]
    return named or everything
