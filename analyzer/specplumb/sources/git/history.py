"""Commits and their ancestry, in one walk through GitPython, whatever is asked.

Objects are not read through it, since it refuses the ids of a SHA-256 repository.
"""

import contextlib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from graphlib import TopologicalSorter
from typing import NamedTuple

from git import Git

from specplumb.errors import CannotCheck, Unreadable
from specplumb.sources.git.process import SETTING, Runner
from specplumb.sources.git.snapshot import GitObject, Objects


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    authored: str
    subject: str


class History:
    """What can be reached from the tips. The walk goes only as far back as the questions need."""

    def __init__(
        self, runner: Runner, objects: Objects, tips: list[str], is_shallow: Callable[[], bool]
    ) -> None:
        self.tips = tips
        self._is_shallow = is_shallow
        self._objects = objects
        git = Git(runner.folder)
        git.update_environment(**runner.environment)
        git.set_persistent_git_options(c=SETTING)
        self._seen: dict[str, Commit] = {}
        self._unseen = _walk(git, tips)

    @cached_property
    def is_shallow(self) -> bool:
        return self._is_shallow()

    def resolve(self, prefix: str) -> list[Commit]:
        """The reachable commits whose id starts with a hexadecimal prefix."""
        found = self._commit(prefix)
        if found is None:
            # Missing, or ambiguous among all objects, of which only reachable commits count.
            ids = self._all_ids
            return [
                self._seen[each] for each in ids[bisect_left(ids, prefix) : bisect_left(ids, prefix + "g")]
            ]
        while found.id not in self._seen and (commit := next(self._unseen, None)):
            self._seen[commit.id] = commit
        return [self._seen[found.id]] if found.id in self._seen else []

    def out_of_order(self, pairs: set[tuple[str, str]]) -> set[tuple[str, str]]:
        """Of pairs of resolved commits (earlier, later), those where `later` does not have
        `earlier` in its history.
        """
        failing = self._unrelated(pairs)
        # With skewed clocks, the path between two commits may run through some that the walk has not reached.
        return self._unrelated(failing) if failing and self._all_ids else failing

    def rewritten_as(self, prefix: str) -> Commit | None:
        """The one reachable commit with the subject and author date of an unreachable one that
        can still be read.
        """
        found = self._commit(prefix)
        if found is None:
            return None
        head, _, message = found.data.decode("utf-8", "replace").partition("\n\n")
        authored = next(line.split()[-2] for line in head.split("\n") if line.startswith("author "))
        subject = " ".join(line.strip() for line in message.partition("\n\n")[0].strip().split("\n"))
        matches = self._by_signature.get((authored, subject), [])
        return matches[0] if len(matches) == 1 else None

    def file_at(self, commit: str, path: str) -> bytes | None:
        found = self._find(f"{commit}:./{path}")
        return found.data if found else None

    def adds(self, commit: Commit, path: str) -> bool:
        return self.file_at(commit.id, path) is not None and all(
            self.file_at(parent, path) is None for parent in commit.parents
        )

    def _commit(self, prefix: str) -> GitObject | None:
        if prefix.strip("0123456789abcdef"):
            raise ValueError(f"{prefix!r} is not hexadecimal")
        found = self._find(prefix)
        # A branch may be named like a hash.
        return found if found and found.kind == "commit" and found.id.startswith(prefix) else None

    def _find(self, name: str) -> GitObject | None:
        with contextlib.suppress(Unreadable):
            return None if "\n" in name else self._objects.find(name)
        return None

    @cached_property
    def _all_ids(self) -> list[str]:
        self._seen.update((commit.id, commit) for commit in self._unseen)
        return sorted(self._seen)

    @cached_property
    def _by_signature(self) -> dict[tuple[str, str], list[Commit]]:
        by_signature: dict[tuple[str, str], list[Commit]] = {}
        for commit in map(self._seen.__getitem__, self._all_ids):
            by_signature.setdefault((commit.authored, commit.subject), []).append(commit)
        return by_signature

    def _unrelated(self, pairs: set[tuple[str, str]]) -> set[tuple[str, str]]:
        """One pass from the roots up, handing each commit a bit for every wanted commit in its history."""
        bits = {commit: 1 << index for index, commit in enumerate({earlier for earlier, _ in pairs})}
        contains: dict[str, int] = {}
        parents = {each.id: each.parents for each in self._seen.values()} if pairs else {}
        for commit in TopologicalSorter(parents).static_order():
            contains[commit] = bits.get(commit, 0)
            for parent in parents.get(commit, ()):
                contains[commit] |= contains[parent]
        return {(earlier, later) for earlier, later in pairs if not contains[later] & bits[earlier]}


def _walk(git: Git, tips: Iterable[str]) -> Iterator[Commit]:
    if not tips:
        return
    process = git.rev_list(
        "--format=%x00%H%x00%P%x00%at%x00%s", "--encoding=UTF-8", *tips, "--", as_process=True
    )
    for line in process.stdout:
        if line.startswith(b"\0"):
            name, parents, authored, subject = line[1:].decode("utf-8", "replace").rstrip("\n").split("\0", 3)
            yield Commit(name, tuple(parents.split()), authored, subject)
    if process.proc.wait():
        raise CannotCheck(
            f"git cannot read the history: {process.stderr.read().decode(errors='replace').strip()}"
        )
