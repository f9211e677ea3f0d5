"""Every path that a commit has had, and finding a file's namesakes among many paths."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from specplumb.project.cache.memory import Memory
from specplumb.readers.code_files import NO_CODE, is_index, is_test, subject_of
from specplumb.sources.git import Repository
from specplumb.sources.paths import basename, ends_with, parent

_SLOT = "past paths"


class PathPile:
    """Paths as one string, since searching that is far quicker than making a key of each."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._text = "\0" + "\0".join(paths)

    def has_folder(self, name: str) -> bool:
        return f"\0{name}/" in self._text or f"/{name}/" in self._text

    def has_namesake(self, path: str) -> bool:
        """A file about the same subject, which is a test just if that one is; or that one, in any folder."""
        subject, kind = subject_of(path), is_test(path)
        module = "/".join(path.rpartition(".")[0].split("/")[-2:])
        # The subject of `seed-e2e-db.js` leaves out the middle of its name.
        whole = _letters_of(basename(path))
        return any(
            ends_with(each, path)
            or (is_index(each) and ends_with(parent(each), module))
            or (subject_of(each) == subject and is_test(each) == kind and not each.endswith(NO_CODE))
            for each in self._holding(subject if subject in whole else whole)
        )

    def _holding(self, letters: str) -> Iterator[str]:
        row = start = 0
        while (found := self._letters.find(letters, start)) >= 0:
            row += self._letters.count("\0", start, found)
            yield self._paths[row]
            start, row = self._letters.index("\0", found) + 1, row + 1

    @cached_property
    def _paths(self) -> list[str]:
        return self._text.split("\0")

    @cached_property
    def _letters(self) -> str:
        return _letters_of(self._text) + "\0"


def _letters_of(text: str) -> str:
    return text.lower().replace("-", "").replace("_", "").replace(".", "")


def past_paths(repository: Repository, memory: Memory) -> list[str]:
    """Up to the commit in the making. What is known is kept, so that only newer commits are read."""
    tips = tuple(repository.parents_of_next_commit())
    known_tips, known = memory.get({_SLOT: ""}).get(_SLOT, ((), ""))
    if known_tips != tips:
        if not (len(known_tips) == 1 and tips and repository.is_ancestor(known_tips[0], tips[0])):
            known_tips, known = (), ""
        known = "\0".join([known, *repository.paths_added(tips, but_not=known_tips)])
        memory.put(_SLOT, "", (tips, known))
    return str(known).split("\0")
