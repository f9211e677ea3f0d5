"""Which files and lines hold a text, through `git grep`."""

import os
import re
from collections.abc import Collection, Iterator
from itertools import groupby
from operator import itemgetter

from specplumb.errors import CannotCheck
from specplumb.sources.git.process import Runner, finish, records

_PATTERNS = "--no-literal-pathspecs"
"""The paths are ours, and need the patterns that every other call turns off."""
_COMMAND = (_PATTERNS, "grep", "-z")
_WHATEVER_IS_CONFIGURED = ("--no-full-name", "--no-color", "--no-column", "--no-recurse-submodules")
_EDITED = ("diff-files", "--name-only", "--relative", "--ignore-submodules")
_NOTHING_FOUND = 1


class Search:
    def __init__(self, git: Runner, where: str | None) -> None:
        """`where` is a commit or an option that chooses the files; None for the tracked ones on disk."""
        self._git = git
        self._where = where

    def mentioning(self, words: Collection[str], suffixes: Collection[str]) -> list[str]:
        """The files with one of these suffixes that hold one of the words."""
        return self._paths(self._run(("-l", "-F"), words, [f":(icase)*{each}" for each in suffixes]))

    def matching(self, pattern: str, places: Collection[str], but_not: Collection[str]) -> list[str]:
        """The text files in these places, less those with these suffixes, that hold a pattern."""
        return self._paths(self._match("-l", pattern, places, but_not))

    def lines_matching(
        self, pattern: str, places: Collection[str], but_not: Collection[str]
    ) -> Iterator[tuple[str, list[int], bytes]]:
        """For each such file, the numbers of those lines, and the lines."""
        rows = re.findall(rb"([^\0]+)\0([0-9]+)\0(.*)\n", self._match("-n", pattern, places, but_not))
        for path, group in groupby(rows, itemgetter(0)):
            _, numbers, lines = zip(*group, strict=True)
            yield self._own(os.fsdecode(path)), list(map(int, numbers)), b"\n".join(lines)

    def state(self, places: Collection[str], but_not: Collection[str]) -> tuple[str, list[str]]:
        """What stays the same while those files do, but for the ones listed, which may be edited on disk."""
        if self._where not in (None, "--cached"):
            return str(self._where), []
        paths = "-z", "--", *_paths_of(places, but_not)
        entries = self._git.start(_PATTERNS, "ls-files", "--stage", *paths)
        edited = "" if self._where else self._git.run(_PATTERNS, *_EDITED, *paths)
        return finish(entries), records(edited)

    def _match(self, output: str, pattern: str, places: Collection[str], but_not: Collection[str]) -> bytes:
        paths = _paths_of(places, but_not)
        try:
            return self._run((output, "-I", "-P"), [pattern], paths)
        except CannotCheck:  # git can be built without the quicker kind of pattern
            return self._run((output, "-I", "-E"), [pattern], paths)

    def _run(self, options: tuple[str, ...], patterns: Collection[str], paths: list[str]) -> bytes:
        where = [self._where] if self._where else []
        search = self._git.start(
            *_COMMAND, *_WHATEVER_IS_CONFIGURED, *options, "-f", "-", *where, "--", *paths
        )
        feed = "".join(f"{each}\n" for each in patterns)
        found, errors = search.communicate(feed.encode("utf-8", "surrogateescape"))
        if search.returncode not in (0, _NOTHING_FOUND):
            raise CannotCheck(f"git failed: {os.fsdecode(errors).strip()}")
        return found

    def _paths(self, output: bytes) -> list[str]:
        return list(map(self._own, records(os.fsdecode(output))))

    def _own(self, path: str) -> str:
        return path.removeprefix(f"{self._where}:")


def _paths_of(places: Collection[str], but_not: Collection[str]) -> list[str]:
    return [*(f":(icase){each}" for each in places), *(f":(exclude)*{each}" for each in but_not)]
