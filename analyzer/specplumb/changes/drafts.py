"""The committed versions of one file, each with what a companion file said when it was written."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from specplumb.changes.pairing import Earlier
from specplumb.formats import all_formats
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog
from specplumb.sources.git.log import Log
from specplumb.sources.git.snapshot import FileChange, Snapshot


class _File(NamedTuple):
    path: str
    entry: str | None
    """Git's; None if there is no such file."""

    def before(self, changes: Mapping[str, FileChange]) -> "_File":
        if self.path not in changes:
            return self
        path = changes[self.path].old_path or self.path
        return _File(path, changes[path].earlier)


_Pair = tuple[_File, _File]


class Drafts:
    """Any number of files are followed through one log."""

    def __init__(self, catalog: Catalog, tips: list[Earlier], log: Log | None = None) -> None:
        """`tips` are the commits that the checked files were made from. `log` leads back from the one tip."""
        self._project = catalog.project
        self._tips = tips
        self._log = log
        self._parents = {each.id: each.parents for each in log.entries} if log else {}
        self._changes: dict[tuple[str, str], dict[str, FileChange]] = {}

    def has(self, path: str) -> bool:
        return any(path in each.difference.snapshot.entries for each in self._tips)

    def of(self, unit: Unit, path: str, companion: str) -> Iterator[Unit]:
        """Newest first, each as a unit of the two files alone. None if the companion was always as it is."""
        holders = (each for each in self._tips if path in each.difference.snapshot.entries)
        tip = max(
            holders, key=lambda each: (each.is_unchanged(path), each.is_unchanged(companion)), default=None
        )
        if tip is None:
            return
        snapshot = tip.difference.snapshot
        newest = _File(path, snapshot.entries[path]), _File(companion, snapshot.entries.get(companion))
        pairs = list(self._edits(newest))
        if tip.is_unchanged(companion) and all(each == newest[1] for _, each in pairs):
            return
        for pair in pairs:
            source = Snapshot({name: entry for name, entry in pair if entry}, snapshot.objects)
            # In a catalog of its own, so that it does not take the place of the unit itself in memory.
            then = Catalog(self._project._replace(source=source))
            yield then.unit(then.discovery.site_at(all_formats()[unit.format], unit.path))

    def _edits(self, pair: _Pair) -> Iterator[_Pair]:
        """As of each commit that changed the file, and last as of where the file or the log begins."""
        commit = next(iter(self._parents), "")
        while sides := self._sides(commit, pair):
            # A merge is followed to where the file came from; if both sides have it, the companion.
            commit = max(sides, key=lambda side: (sides[side][0] == pair[0], sides[side][1] == pair[1]))
            if sides[commit][0].entry != pair[0].entry:
                yield pair
            pair = sides[commit]
        yield pair

    def _sides(self, commit: str, pair: _Pair) -> dict[str, _Pair]:
        """The pair in each parent that has the file."""
        sides = {}
        for parent in self._parents.get(commit, ()):
            if self._log and (commit, parent) not in self._changes:
                self._changes[commit, parent] = {
                    each.path: each for each in self._log.changes(commit, parent)
                }
            file, companion = (each.before(self._changes[commit, parent]) for each in pair)
            if file.entry:
                sides[parent] = file, companion
        return sides
