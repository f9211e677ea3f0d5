"""Commits and their ancestry, through GitPython: one walk and one object reader, whatever is asked."""

import contextlib
import weakref
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from graphlib import TopologicalSorter
from typing import NamedTuple

from git import Git

from specplumb.errors import CannotCheck
from specplumb.sources.git.process import SETTING, Runner


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    authored: str
    subject: str


class History:
    """What can be reached from the tips. The walk goes only as far back as the questions need."""

    def __init__(self, runner: Runner, tips: list[str], is_shallow: Callable[[], bool]) -> None:
        self.tips = tips
        self._is_shallow = is_shallow
        self._git = Git(runner.folder)
        self._git.update_environment(**runner.environment)
        self._git.set_persistent_git_options(c=SETTING)
        weakref.finalize(self, self._git.clear_cache)
        self._seen: dict[str, Commit] = {}
        self._unseen = _walk(self._git, tips)

    @cached_property
    def is_shallow(self) -> bool:
        return self._is_shallow()

    def resolve(self, prefix: str) -> list[Commit]:
        """The reachable commits whose id starts with a hexadecimal prefix."""
        full = self._commit_id(prefix)
        if full is None:
            # Missing, or ambiguous among all objects, of which only reachable commits count.
            ids = self._all_ids
            return [
                self._seen[each] for each in ids[bisect_left(ids, prefix) : bisect_left(ids, prefix + "g")]
            ]
        while full not in self._seen and (commit := next(self._unseen, None)):
            self._seen[commit.id] = commit
        return [self._seen[full]] if full in self._seen else []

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
        full = self._commit_id(prefix)
        if full is None:
            return None
        head, _, message = self._git.get_object_data(full)[3].decode("utf-8", "replace").partition("\n\n")
        authored = next(line.split()[-2] for line in head.split("\n") if line.startswith("author "))
        subject = " ".join(line.strip() for line in message.partition("\n\n")[0].strip().split("\n"))
        matches = self._by_signature.get((authored, subject), [])
        return matches[0] if len(matches) == 1 else None

    def file_at(self, commit: str, path: str) -> bytes | None:
        with contextlib.suppress(ValueError, UnicodeError):
            if "\n" not in path:
                return self._git.get_object_data(f"{commit}:./{path}")[3]
        return None

    def adds(self, commit: Commit, path: str) -> bool:
        return self.file_at(commit.id, path) is not None and all(
            self.file_at(parent, path) is None for parent in commit.parents
        )

    def _commit_id(self, prefix: str) -> str | None:
        if prefix.strip("0123456789abcdef"):
            raise ValueError(f"{prefix!r} is not hexadecimal")
        try:
            found, kind, _ = self._git.get_object_header(prefix)
        except ValueError:
            return None
        full, kind = (each.decode() if isinstance(each, bytes) else each for each in (found, kind))
        # A branch may be named like a hash.
        return full if kind == "commit" and full.startswith(prefix) else None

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
