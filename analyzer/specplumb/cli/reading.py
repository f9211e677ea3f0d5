"""Reads units for the commands that show rather than check."""

from collections.abc import Iterator

from specplumb.cli.console import Progress, warn
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog


def read_units(catalog: Catalog, *formats: str) -> Iterator[Unit]:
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
