"""What there is around the specs: the other files, now and in the past. Each answer is a plain value."""

import re
from bisect import bisect_left
from contextlib import suppress
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

from specplumb.errors import Unreadable
from specplumb.project.cache.memory import Memory
from specplumb.project.opening import Project
from specplumb.project.patterns import matches
from specplumb.sources.paths import basename, ends_with, is_markdown, parent
from specplumb.syntax.encoding import decode

if TYPE_CHECKING:
    from specplumb.model.elements import Reference
    from specplumb.project.past_paths import PathPile

_MOST_NEAR = 300
_SPEC_LIKE = r"(?i)(?!/checklists/).*(?:spec|requirement|prd|product|stor(?:y|ies)|epic)"
"""A review or a test report has ids for headings too, and defines none."""


class Surroundings:
    def __init__(self, project: Project, memory: Memory) -> None:
        self._project = project
        self._source = project.source
        self._memory = memory
        self._had: dict[str, bool | None] = {}
        self._children: dict[str, tuple[str, ...]] = {}

    def with_specs_of(self, project: Project) -> "Surroundings":
        """For a source that lists the same files and has the same code."""
        other = copy(self)
        other._project, other._source = project, project.source
        vars(other).pop("_task_lists", None)
        return other

    def has_file(self, path: str) -> bool:
        source = self._source
        return any(source.exists(each) or each in source.not_checked_out for each in source.under(path))

    def line_count(self, path: str) -> int | None:
        try:
            return decode(self._source.read(path)).with_newlines().removesuffix("\n").count("\n") + 1
        except Unreadable:
            return None

    def files_named(self, suffix: str) -> tuple[str, ...]:
        named = self._source.by_name.get(basename(suffix), ())
        return tuple(path for path in named if ends_with(path, suffix) and self._source.exists(path))

    def files_starting(self, start: str) -> tuple[str, ...]:
        paths = self._source.paths
        within = paths[bisect_left(paths, start) : bisect_left(paths, start + "\U0010ffff")]
        return tuple(filter(self._source.exists, within))

    def files_near(self, path: str) -> tuple[str, ...]:
        folder = parent(path)
        while not (below := self._source.under(folder)) and folder:
            folder = parent(folder)
        return tuple(below) if len(below) <= _MOST_NEAR else self._files_in(folder)

    def _files_in(self, folder: str) -> tuple[str, ...]:
        if folder not in self._children:
            start, below = len(folder) + 1, self._source.under(folder)
            self._children[folder] = tuple([each for each in below if "/" not in each[start:]][:_MOST_NEAR])
        return self._children[folder]

    def is_out_of_view(self, path: str) -> bool:
        folder, repository = parent(path), self._project.repository
        while folder and not self._source.lists(folder):  # a link to a folder, or another repository
            folder = parent(folder)
        return bool(folder) or (repository is not None and repository.ignores(path))

    def has_had(self, path: str) -> bool | None:
        if path not in self._had:
            is_present = self._present.has_namesake(path)
            self._had[path] = is_present or (None if self._past is None else self._past.has_namesake(path))
        return self._had[path]

    def has_had_folder(self, name: str) -> bool:
        return any(each and each.has_folder(name) for each in (self._present, self._past))

    def is_deleted_by_a_task(self, name: str) -> bool:
        from specplumb.readers.removals import names_removed_in

        lists = (each for each in self._task_lists if name in each)
        return name in names_removed_in(line for each in lists for line in each.split("\n") if name in line)

    def ids_set_out_below(self, folder: str) -> "tuple[Reference, ...]":
        below = self._source.under(folder) if folder else ()  # not all of a repository that is one feature
        paths = [each for each in below if self._is_a_spec_below(folder, each)]
        if not paths:  # a warm run asks this again, and has no other need of the readers
            return ()
        from specplumb.readers.doubts import ids_set_out_in
        from specplumb.syntax.markdown import parse_markdown

        found: list[Reference] = []
        for path in paths:
            with suppress(Unreadable):
                found += ids_set_out_in(parse_markdown(decode(self._source.read(path)).normalised(), path))
        return tuple(found)

    def _is_a_spec_below(self, folder: str, path: str) -> bool:
        """One level down, and not of a feature that is nested in this one."""
        return (
            is_markdown(path)
            and parent(parent(path)) == folder
            and re.match(_SPEC_LIKE, path[len(folder) :]) is not None
            and not self._source.exists(f"{parent(path)}/tasks.md")
            and not matches(self._project.config.exclude, path)
        )

    def tagged_lines(self, feature: str) -> str:
        return self._tagged_lines.get(feature.lower(), "")

    @cached_property
    def _task_lists(self) -> list[str]:
        # A warm run has no other need of the index by name, which takes longer than this.
        paths = [each for each in self._source.paths if each.endswith("/tasks.md")]
        return [
            decode(self._source.peek(each)).with_newlines() for each in filter(self._source.exists, paths)
        ]

    @cached_property
    def _present(self) -> "PathPile":
        from specplumb.project.past_paths import PathPile

        project = self._project
        # A file is often committed after its tick.
        untracked = project.repository.untracked if project.repository and project.is_staged else ()
        return PathPile([*self._source.listed, *untracked])

    @cached_property
    def _past(self) -> "PathPile | None":
        """Less the present ones, which are searched first."""
        from specplumb.project.past_paths import PathPile, past_paths

        repository = self._project.repository
        if repository is None or repository.is_shallow():
            return None
        return PathPile(set(past_paths(repository, self._memory)).difference(self._source.listed))

    @cached_property
    def _tagged_lines(self) -> dict[str, str]:
        from specplumb.project.property_tags import tagged_lines

        return tagged_lines(self._project, self._memory)
