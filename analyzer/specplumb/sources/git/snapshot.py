"""Files as git holds them: in the index or in a commit."""

import os
import posixpath
from collections.abc import Collection, ItemsView, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from specplumb.errors import CannotCheck, Unreadable
from specplumb.sources.git.process import Conversation, Runner, finish, records
from specplumb.sources.paths import parent
from specplumb.sources.source import LEAVES_ROOT, MAX_FILE_BYTES, TOO_LARGE, Source

_LINK, _SUBMODULE, _ABSENT = "120000", "160000", "000000"
_MAX_LINK_HOPS = 8
_MOST_FORESEEN = 100
_LIST_INDEX = ("ls-files", "-z", "--stage")
_SHA1_DIGITS = 40
_EMPTY_BLOBS = ("e69de29bb2d1d643", "473a0f4c3be8a936")
"""How the id of no bytes starts, with SHA-1 and with SHA-256."""


class GitObject(NamedTuple):
    id: str
    kind: str
    data: bytes


class Objects:
    """Reads any number of objects through one git process."""

    def __init__(self, git: Runner) -> None:
        self._git = Conversation(git, "cat-file", "--batch")

    def read(self, blob: str) -> bytes:
        if found := self.find(blob):
            return found.data
        raise CannotCheck(
            f"git cannot give the content {blob}. A partial clone needs its credentials to fetch it."
        )

    def find(self, name: str) -> GitObject | None:
        """By any name of one line that git knows. Raises `Unreadable` for one that is too large."""
        answers = self._git.ask(os.fsencode(name) + b"\n")
        header = answers.readline().split()
        if header and not header[-1].isdigit():  # "missing" or "ambiguous"
            return None
        if not header or int(header[2]) > MAX_FILE_BYTES:
            self._git.end()  # rather than read a huge blob only to drop it
            if header:
                raise Unreadable(TOO_LARGE)
            return None
        return GitObject(header[0].decode(), header[1].decode(), answers.read(int(header[2]) + 1)[:-1])


class IndexEntries(Mapping[str, str]):
    """By path. The whole index is listed only when a question goes beyond the paths that were foreseen."""

    def __init__(self, git: Runner, foreseen: Collection[str]) -> None:
        self._git = git
        self._foreseen = set(foreseen) if len(foreseen) <= _MOST_FORESEEN and all(foreseen) else set()
        self._listing = git.start(*_LIST_INDEX, "--", *self._foreseen) if self._foreseen else None

    def __getitem__(self, path: str) -> str:
        return (self._some if path in self._foreseen else self._all)[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def items(self) -> ItemsView[str, str]:
        return self._all.items()

    @cached_property
    def _all(self) -> dict[str, str]:
        return self._staged(self._git.run(*_LIST_INDEX))

    @cached_property
    def _some(self) -> dict[str, str]:
        return self._staged(finish(self._listing)) if self._listing else {}

    def _staged(self, listing: str) -> dict[str, str]:
        """`git add -N` lists a file as empty, though no commit would hold it."""
        entries = by_path(listing)
        if any(each in listing for each in _EMPTY_BLOBS):
            empty = [path for path, entry in entries.items() if entry.startswith(_EMPTY_BLOBS, 7)]
            options = ("--ita-invisible-in-index", "--diff-filter=A", "--name-only", "--relative", "-z")
            paths = empty if len(empty) <= _MOST_FORESEEN else []
            for path in records(self._git.run("diff-files", *options, "--", *paths)):
                entries.pop(path, None)
        return entries


class Snapshot(Source):
    def __init__(self, entries: Mapping[str, str], objects: Objects) -> None:
        """`entries` gives each path's "mode blob stage"."""
        super().__init__(entries)
        self.entries = entries
        self.objects = objects

    def read(self, path: str) -> bytes:
        for _ in range(_MAX_LINK_HOPS):
            if path not in self.entries:
                raise Unreadable("no such file or directory")
            mode, blob, stage = self.entries[path].split()
            if stage != "0":
                raise Unreadable("it has an unresolved merge conflict")
            if mode == _SUBMODULE:
                raise Unreadable("it is not a regular file")
            if mode != _LINK:
                return self.objects.read(blob)
            path = self.link_target(path)
            if path.startswith(("/", "../")):
                raise Unreadable(LEAVES_ROOT)
        raise Unreadable("too many levels of symbolic links")

    def links(self) -> list[str]:
        return [path for path, entry in self.entries.items() if entry.startswith(_LINK)]

    def link_target(self, path: str) -> str:
        """From the root, which it may leave."""
        written = os.fsdecode(self.objects.read(self.entries[path].split()[1]))
        return posixpath.normpath(posixpath.join(parent(path), written))

    def _identify(self, path: str) -> str:
        """An id of another hash could not be compared with that of a file on disk."""
        mode, blob, stage = self.entries.get(path, "- - -").split()
        is_known = mode.startswith("100") and stage == "0" and len(blob) == _SHA1_DIGITS
        return blob if is_known else super()._identify(path)


class FileChange(NamedTuple):
    path: str
    earlier: str | None
    """Its entry before; None if it is new."""
    old_path: str = ""
    """Where it came from, if git takes it for a renamed file."""


def file_changes(record: str, fields: Iterator[str]) -> list[FileChange]:
    """From a record of a raw diff, and the paths that follow it. A rename also takes a file away."""
    old_mode, _, old_blob, _, status = record[1:].split()
    path = next(fields)
    first = FileChange(path, None if old_mode == _ABSENT else f"{old_mode} {old_blob} 0")
    return [first, FileChange(next(fields), None, path)] if status.startswith("R") else [first]


def undone(entries: Mapping[str, str], changes: Iterable[FileChange]) -> dict[str, str]:
    before = dict(entries.items())
    for path, earlier, _ in changes:
        if earlier:
            before[path] = earlier
        else:
            before.pop(path, None)
    return before


class Difference:
    """How the index differs from a commit."""

    def __init__(self, commit: str, index: Snapshot, raw_diff: str) -> None:
        self.commit = commit
        self._index = index
        fields = iter(records(raw_diff))
        self._changes = [each for record in fields for each in file_changes(record, fields)]
        self.old_paths = {each.path: each.old_path for each in self._changes if each.old_path}
        """The earlier name of each renamed file."""
        self.paths = frozenset(each.path for each in self._changes)
        """Added, changed and deleted, with both names of a renamed file."""

    @cached_property
    def snapshot(self) -> Snapshot:
        """The commit's files: the index with the changes undone, which costs less than listing its trees."""
        return Snapshot(undone(self._index.entries, self._changes), self._index.objects)


def by_path(listing: str) -> dict[str, str]:
    return {path: entry for entry, _, path in (record.partition("\t") for record in records(listing))}


def tree_entries(listing: str) -> dict[str, str]:
    """From `ls-tree`, which gives "mode type blob"."""
    entries = by_path(listing)
    return {
        path: f"{entry.partition(' ')[0]} {entry.rpartition(' ')[2]} 0" for path, entry in entries.items()
    }
