"""Finds the code that may cite a spec, without reading the rest."""

import os
import re
from collections.abc import Iterator
from fnmatch import translate
from itertools import repeat
from typing import TYPE_CHECKING

from specplumb.errors import Unreadable
from specplumb.project.opening import Project
from specplumb.project.patterns import matches
from specplumb.readers.code_files import NO_CODE, is_made_elsewhere
from specplumb.sources.hashing import digest
from specplumb.sources.source import Source
from specplumb.syntax.encoding import decode

if TYPE_CHECKING:
    from specplumb.sources.git.search import Search

_NOT_THE_PRODUCT = re.compile(r"/(?:\.(?!github/|work/)[^/]+|_*(?:fixtures?|snapshots|testdata)_*)/")
"""The folders of tools, whose scripts show ids by way of example, and test data."""


class CodeSearch:
    """Git and Python must read the pattern alike. `places` are wildcards in lower case, slashes and all."""

    def __init__(self, pattern: str, places: tuple[str, ...] = ("*",)) -> None:
        self._pattern = pattern
        self._places = places
        self._is_in_place = re.compile("|".join(map(translate, places))).match

    def covers(self, path: str) -> bool:
        lower = path.lower()
        return bool(self._is_in_place(lower)) and not (
            lower.endswith(NO_CODE) or is_made_elsewhere(path) or _NOT_THE_PRODUCT.search(f"/{path}")
        )

    def files(self, project: Project) -> Iterator[tuple[str, str]]:
        """The path and text of each file that the pattern occurs in, by path."""
        git, others = _searchable(project)
        found = set(git.matching(self._pattern, self._places, NO_CODE) if git else ())
        for path in sorted(found.union(others)):
            text = self._text(project, path)
            if text and (path in found or re.search(self._pattern, text)):
                yield path, text

    def lines(self, project: Project) -> Iterator[tuple[str, int, str]]:
        """The path, number and text of each line that it occurs in."""
        git, others = _searchable(project)
        for path, numbers, data in git.lines_matching(self._pattern, self._places, NO_CODE) if git else ():
            if re.search(rb"\0|\r[^\n]", data):  # git takes these for no more than part of a line
                others = [*others, path]
            elif self._is_wanted(project, path):
                texts = decode(data).normalised().split("\n")
                yield from zip(repeat(path), numbers, texts, strict=False)
        for path in others:
            if re.search(self._pattern, text := self._text(project, path)):
                numbered = enumerate(text.split("\n"), 1)
                yield from ((path, at, line) for at, line in numbered if re.search(self._pattern, line))

    def stamp(self, project: Project) -> str:
        """It stays the same while all that is searched does, and costs a third of a search."""
        git, others = _searchable(project)
        state, edited = git.state(self._places, (".md",)) if git else ("", [])
        ids = [(each, project.source.content_id(each)) for each in filter(self.covers, (*edited, *others))]
        return digest(os.fsencode(state) + ascii((ids, project.config.exclude)).encode())

    def _is_wanted(self, project: Project, path: str) -> bool:
        return self.covers(path) and not matches(project.config.exclude, path)

    def _text(self, project: Project, path: str) -> str:
        return text_of_code(project.source, path) if self._is_wanted(project, path) else ""


def text_of_code(source: Source, path: str) -> str:
    """Empty if it is binary, or too large to have been written by hand."""
    try:
        return decode(source.read(path)).normalised()
    except Unreadable:
        return ""


def _searchable(project: Project) -> "tuple[Search | None, list[str]]":
    """What git can search, and the other files."""
    repository = project.repository
    if repository is None:
        return None, _without_reports(project.source.paths)
    if project.revision != "HEAD" or project.view == "index":
        return repository.search(project.revision), []
    return repository.search_on_disk(), [] if project.is_staged else _without_reports(repository.untracked)


def _without_reports(untracked: list[str]) -> list[str]:
    """A run of the tests leaves some behind, and they quote the code."""
    return [each for each in untracked if not each.endswith((".xml", ".html", ".info"))]
