"""Questions about files outside a unit. Each is recorded, so that it can be asked again after an edit."""

from posixpath import commonpath
from typing import Any, Literal, NamedTuple, cast

from specplumb.project.surroundings import Surroundings
from specplumb.sources.paths import basename, ends_with, is_within, parent

Question = Literal[
    "has_file",
    "line_count",
    "files_named",
    "files_starting",
    "files_near",
    "is_out_of_view",
    "has_had",
    "has_had_folder",
    "is_deleted_by_a_task",
    "ids_set_out_below",
    "tagged_lines",
]
"""The methods of `Surroundings`."""


class Lookup(NamedTuple):
    question: Question
    path: str
    answer: object

    def holds_in(self, surroundings: Surroundings) -> bool:
        return bool(getattr(surroundings, self.question)(self.path) == self.answer)

    def concerns(self, path: str) -> bool:
        """Whether writing or deleting a file could change the answer."""
        from specplumb.project.property_tags import TAG_SEARCH
        from specplumb.readers.code_files import subject_of

        match self.question:
            case "has_file" | "line_count" | "ids_set_out_below":
                return is_within(path, self.path)
            case "files_named":
                return ends_with(path, self.path)
            case "files_starting":
                return path.startswith(self.path)
            case "files_near":
                near = cast(tuple[str, ...], self.answer)
                return is_within(path, commonpath([parent(self.path), *map(parent, near)]))
            case "is_out_of_view":
                return basename(path) == ".gitignore" or is_within(self.path, path)
            case "has_had":
                return subject_of(path) == subject_of(self.path)
            case "has_had_folder":
                return self.path in path.split("/")
            case "is_deleted_by_a_task":
                return basename(path) == "tasks.md"
            case "tagged_lines":
                return TAG_SEARCH.covers(path)


class Lookups:
    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self._made: dict[tuple[Question, str], Lookup] = {}

    @property
    def made(self) -> tuple[Lookup, ...]:
        return tuple(self._made.values())

    def ask(self, question: Question, path: str) -> Any:
        if (question, path) not in self._made:
            self._made[question, path] = Lookup(question, path, getattr(self._surroundings, question)(path))
        return self._made[question, path].answer
