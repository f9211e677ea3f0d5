"""Finds the files of code that may cite a spec, without reading the others."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch

from specplumb.errors import Unreadable
from specplumb.project.opening import Project
from specplumb.project.patterns import matches
from specplumb.readers.code_files import NO_CODE, is_made_elsewhere
from specplumb.syntax.encoding import decode

_NOT_THE_PRODUCT = r"(?:^|/)(?:\.(?!github/|work/)[^/]+|_*(?:fixtures?|snapshots|testdata)_*)/"
"""The folders of tools, whose scripts show ids by way of example, and test data."""


def code_matching(
    project: Project, pattern: str, places: tuple[str, ...] = ("*",)
) -> Iterator[tuple[str, str]]:
    """The path and text of each file that the pattern occurs in, by path.

    Git and Python must read the pattern alike. `places` are wildcards in lower case, which take in slashes.
    """
    repository, source = project.repository, project.source
    found: set[str] = set()
    unsearched = source.paths
    if repository:
        is_on_disk = project.revision == "HEAD" and project.view != "index"
        search = repository.search_on_disk() if is_on_disk else repository.search(project.revision)
        found = set(search.matching(pattern, places, NO_CODE))
        unsearched = repository.untracked if is_on_disk and not project.is_staged else []
    for path in sorted(found.union(unsearched)):
        if is_code_in(places, path) and not matches(project.config.exclude, path):
            try:
                text = decode(source.read(path)).normalised()
            except Unreadable:  # it is binary, or too large to have been written by hand
                continue
            if path in found or re.search(pattern, text):
                yield path, text


def is_code_in(places: tuple[str, ...], path: str) -> bool:
    return any(fnmatch(path.lower(), each) for each in places) and not (
        path.lower().endswith(NO_CODE) or is_made_elsewhere(path) or re.search(_NOT_THE_PRODUCT, path)
    )
