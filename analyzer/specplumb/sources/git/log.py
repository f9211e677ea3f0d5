"""The commits that changed some folders, and what each changed there: two git calls, however many."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple

from specplumb.sources.git.process import RAW_DIFF, Runner, records
from specplumb.sources.git.snapshot import FileChange, Objects, Snapshot, file_changes


class Entry(NamedTuple):
    id: str
    parents: tuple[str, ...]
    """The nearest commits before it that are in the log too, or at which the log stops."""
    date: str

    @property
    def label(self) -> str:
        return f"{self.id[:10]} ({self.date})"


class Log:
    def __init__(
        self, git: Runner, objects: Objects, tip: str, paths: Collection[str], since: str | None
    ) -> None:
        self._git = git
        self._objects = objects
        self._paths = [] if "" in paths else sorted(paths)
        revisions = f"{since}..{tip}" if since else tip
        command = ("rev-list", "--topo-order", "--parents", "--format=%H %as %P", revisions)
        listing = git.run(*command, "--", *self._paths)
        rows = (line.split() for line in listing.splitlines() if not line.startswith("commit "))
        self.entries = [Entry(name, tuple(parents), date) for name, date, *parents in rows]
        """Each before its parents."""

    def changes(self, commit: str, parent: str) -> list[FileChange]:
        return self._changes[commit, parent]

    def snapshot(self, entries: Mapping[str, str]) -> Snapshot:
        return Snapshot(entries, self._objects)

    @cached_property
    def _changes(self) -> dict[tuple[str, str], list[FileChange]]:
        edges = [(each.id, parent) for each in self.entries for parent in each.parents]
        command = ("diff-tree", "--stdin", "-r", "--always", *RAW_DIFF, "--", *self._paths)
        fields = iter(records(self._git.run(*command, feed="".join(f"{a} {b}\n" for a, b in edges))))
        diffs: list[list[FileChange]] = []
        for record in fields:
            if record.startswith(":"):
                diffs[-1] += file_changes(record, fields)
            else:
                diffs.append([])
        return dict(zip(edges, diffs, strict=True))
