"""Questions about files outside a unit. Each is recorded, so that it can be asked again after an edit."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from specplumb.errors import Unreadable
from specplumb.sources.paths import basename, is_within
from specplumb.sources.source import Source
from specplumb.syntax.encoding import decode

Question = Literal["has_file", "line_count", "files_named", "files_starting"]


class Lookup(NamedTuple):
    question: Question
    path: str
    answer: object

    def holds_in(self, source: Source) -> bool:
        return _ANSWERS[self.question](source, self.path) == self.answer

    def concerns(self, path: str) -> bool:
        """Whether writing or deleting a file could change the answer."""
        if self.question == "files_starting":
            return path.startswith(self.path)
        return _ends_with(path, self.path) if self.question == "files_named" else is_within(path, self.path)


class Lookups:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._made: dict[tuple[Question, str], Lookup] = {}

    @property
    def made(self) -> tuple[Lookup, ...]:
        return tuple(self._made.values())

    def ask(self, question: Question, path: str) -> Any:
        if (question, path) not in self._made:
            self._made[question, path] = Lookup(question, path, _ANSWERS[question](self._source, path))
        return self._made[question, path].answer


def _has_file(source: Source, path: str) -> bool:
    return any(map(source.exists, source.under(path)))


def _line_count(source: Source, path: str) -> int | None:
    try:
        return decode(source.read(path)).with_newlines().removesuffix("\n").count("\n") + 1
    except Unreadable:
        return None


def _files_named(source: Source, suffix: str) -> tuple[str, ...]:
    named = source.by_name.get(basename(suffix), ())
    return tuple(path for path in named if _ends_with(path, suffix) and source.exists(path))


def _files_starting(source: Source, start: str) -> tuple[str, ...]:
    paths = source.paths
    return tuple(
        filter(source.exists, paths[bisect_left(paths, start) : bisect_left(paths, start + "\U0010ffff")])
    )


def _ends_with(path: str, suffix: str) -> bool:
    return f"/{path}".endswith(f"/{suffix}")


_ANSWERS: dict[Question, Callable[[Source, str], object]] = {
    "has_file": _has_file,
    "line_count": _line_count,
    "files_named": _files_named,
    "files_starting": _files_starting,
}
