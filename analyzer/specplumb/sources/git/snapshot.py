"""Files as git holds them: in the index or in a commit."""

import os
import posixpath
import weakref
from collections.abc import Collection, ItemsView, Iterator, Mapping
from functools import cached_property

from specplumb.errors import CannotCheck, Unreadable
from specplumb.sources.git.process import Process, Runner, finish, records
from specplumb.sources.paths import parent
from specplumb.sources.source import LEAVES_ROOT, MAX_FILE_BYTES, TOO_LARGE, Source

_LINK, _SUBMODULE, _ABSENT = "120000", "160000", "000000"
_MAX_LINK_HOPS = 8
_MOST_FORESEEN = 100
_LIST_INDEX = ("ls-files", "-z", "--stage")


class Blobs:
    """Reads any number of blobs through one git process."""

    def __init__(self, git: Runner) -> None:
        self._git = git
        self._process: Process | None = None
        self._owner = 0

    def read(self, blob: str) -> bytes:
        if self._process is None or self._owner != os.getpid():
            self._process, self._owner = self._git.start("cat-file", "--batch"), os.getpid()
            self._stop = weakref.finalize(self, _stop, self._process, self._owner)
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        requests.write(blob.encode() + b"\n")
        requests.flush()
        header = answers.readline().split()
        if len(header) != 3 or int(header[2]) > MAX_FILE_BYTES:
            self._stop()  # rather than read a huge blob only to drop it
            self._process = None
            if len(header) == 3:
                raise Unreadable(TOO_LARGE)
            raise CannotCheck(
                f"git cannot give the content {blob}. A partial clone needs its credentials to fetch it."
            )
        return answers.read(int(header[2]) + 1)[:-1]


def _stop(process: Process, owner: int) -> None:
    if owner == os.getpid():
        with process:
            process.kill()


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
        return by_path(self._git.run(*_LIST_INDEX))

    @cached_property
    def _some(self) -> dict[str, str]:
        return by_path(finish(self._listing)) if self._listing else {}


class Snapshot(Source):
    def __init__(self, entries: Mapping[str, str], blobs: Blobs) -> None:
        """`entries` gives each path's "mode blob stage"."""
        super().__init__(entries)
        self.entries = entries
        self.blobs = blobs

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
                return self.blobs.read(blob)
            path = posixpath.normpath(posixpath.join(parent(path), os.fsdecode(self.blobs.read(blob))))
            if path.startswith(("/", "../")):
                raise Unreadable(LEAVES_ROOT)
        raise Unreadable("too many levels of symbolic links")

    def _identify(self, path: str) -> str:
        entry = self.entries.get(path, "")
        is_plain_file = entry.startswith("100") and entry.endswith(" 0")
        return entry.split()[1] if is_plain_file else super()._identify(path)


class Difference:
    """How the index differs from a commit."""

    def __init__(self, commit: str, index: Snapshot, raw_diff: str) -> None:
        self.commit = commit
        self._index = index
        self._added: list[str] = []
        self._earlier: dict[str, str] = {}
        self.old_paths: dict[str, str] = {}
        """The earlier name of each renamed file."""
        fields = iter(records(raw_diff))
        for record in fields:
            old_mode, _, old_blob, _, status = record[1:].split()
            path = next(fields)
            if old_mode == _ABSENT:
                self._added.append(path)
            else:
                self._earlier[path] = f"{old_mode} {old_blob} 0"
            if status.startswith("R"):
                self._added.append(next(fields))
                self.old_paths[self._added[-1]] = path
        self.paths = frozenset([*self._added, *self._earlier])
        """Added, changed and deleted, with both names of a renamed file."""

    @cached_property
    def snapshot(self) -> Snapshot:
        """The commit's files: the index with the changes undone, which costs less than listing its trees."""
        entries = dict(self._index.entries.items())
        for path in self._added:
            entries.pop(path, None)
        return Snapshot(entries | self._earlier, self._index.blobs)


def by_path(listing: str) -> dict[str, str]:
    return {path: entry for entry, _, path in (record.partition("\t") for record in records(listing))}


def tree_entries(listing: str) -> dict[str, str]:
    """From `ls-tree`, which gives "mode type blob"."""
    entries = by_path(listing)
    return {
        path: f"{entry.partition(' ')[0]} {entry.rpartition(' ')[2]} 0" for path, entry in entries.items()
    }
