"""The folders that stand where specs stand, and that no format takes."""

from collections.abc import Iterable

from specplumb.formats import all_formats
from specplumb.messages import listed
from specplumb.model.site import Site
from specplumb.project.discovery import Discovery
from specplumb.sources.paths import is_markdown, parent


def passed_over(paths: Iterable[str], sites: list[Site], discovery: Discovery) -> list[str]:
    """One sentence that names them; none if there are none."""
    formats = all_formats()
    taken = {site.path for site in sites} | {
        each for site in sites for each in formats[site.format].companions(site)
    }
    taken_files = {file for site in sites for file in site.files}
    above = {parent(site.path) for site in sites}
    folders = {
        # The folder that holds the features is not passed over for one stray file in it.
        path if folder in above else folder
        for path in paths
        if is_markdown(path) and path not in taken_files
        for each in formats.values()
        if (folder := each.expected_unit(path)) and discovery.is_in_view(path)
        if not _is_below(folder, taken)
    }
    names = sorted(folder for folder in folders if not _is_below(parent(folder), folders))
    if not names:
        return []
    verb, they = ("was", "it is") if len(names) == 1 else ("were", "they are")
    return [f"{listed(names, 8)} {verb} not checked: {they} in no format that specplumb reads."]


def _is_below(folder: str, others: set[str]) -> bool:
    while folder and folder not in others:
        folder = parent(folder)
    return bool(folder)
