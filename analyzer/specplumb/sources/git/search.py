"""Which files hold a text, through `git grep`."""

import os
from collections.abc import Collection

from specplumb.errors import CannotCheck
from specplumb.sources.git.process import Runner, records

# The paths are ours, and need the patterns that every other call turns off.
_COMMAND = (
    "--no-literal-pathspecs",
    "grep",
    "-lz",
    "--no-full-name",
    "--no-color",
    "--no-recurse-submodules",
)
_NOTHING_FOUND = 1


class Search:
    def __init__(self, git: Runner, where: str | None) -> None:
        """`where` is a commit or an option that chooses the files; None for the tracked ones on disk."""
        self._git = git
        self._where = where

    def mentioning(self, words: Collection[str], suffixes: Collection[str]) -> list[str]:
        """The files with one of these suffixes that hold one of the words."""
        return self._run(("-F",), words, [f":(icase)*{each}" for each in suffixes])

    def matching(self, pattern: str, places: Collection[str], but_not: Collection[str]) -> list[str]:
        """The text files in these places, less those with these suffixes, that hold a pattern."""
        paths = [*(f":(icase){each}" for each in places), *(f":(exclude)*{each}" for each in but_not)]
        try:
            return self._run(("-I", "-P"), [pattern], paths)
        except CannotCheck:  # git can be built without the quicker kind of pattern
            return self._run(("-I", "-E"), [pattern], paths)

    def _run(self, options: tuple[str, ...], patterns: Collection[str], paths: list[str]) -> list[str]:
        where = [self._where] if self._where else []
        search = self._git.start(*_COMMAND, *options, "-f", "-", *where, "--", *paths)
        found, errors = search.communicate(os.fsencode("".join(f"{each}\n" for each in patterns)))
        if search.returncode not in (0, _NOTHING_FOUND):
            raise CannotCheck(f"git failed: {os.fsdecode(errors).strip()}")
        return [path.removeprefix(f"{self._where}:") for path in records(os.fsdecode(found))]
