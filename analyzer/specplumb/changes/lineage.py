"""The versions that a unit has had, across merges and moves."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from specplumb.changes.pairing import origins_of
from specplumb.formats import all_formats
from specplumb.model.site import Site
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog
from specplumb.readers.skimmer import Skimmer
from specplumb.sources.git.log import Entry, Log
from specplumb.sources.git.snapshot import FileChange, Snapshot, undone
from specplumb.sources.paths import is_within
from specplumb.syntax.encoding import decode
from specplumb.syntax.markdown import Document


class Version(NamedTuple):
    path: str
    entries: tuple[tuple[str, str], ...]
    """Git's entry for each file below that path."""

    @staticmethod
    def of(path: str, entries: Mapping[str, str]) -> "Version":
        return Version(path, tuple(sorted(each for each in entries.items() if is_within(each[0], path))))

    @staticmethod
    def at(site: Site, snapshot: Snapshot) -> "Version":
        return Version.of(site.path, {path: snapshot.entries[path] for path in snapshot.under(site.path)})

    def differs_from(self, other: "Version", names: set[str]) -> bool:
        """In which files it has, or in one of these."""
        ours, theirs = self._by_name(), other._by_name()
        return ours.keys() != theirs.keys() or any(ours.get(name) != theirs.get(name) for name in names)

    def _by_name(self) -> dict[str, str]:
        return {path[len(self.path) :].lstrip("/"): entry for path, entry in self.entries}


class Step(NamedTuple):
    commit: Entry
    version: Version
    parents: dict[str, Version]
    """By commit, the versions that it was made from. If one is the same, that one alone."""

    @property
    def changes_it(self) -> bool:
        return self.version not in self.parents.values()


def steps_back(log: Log, version: Version) -> Iterator[Step]:
    """From the log's newest commit, which has this version. Each comes before its parents."""
    versions = {each.id: version for each in log.entries[:1]}
    for commit in log.entries:
        if not versions:
            return
        if here := versions.pop(commit.id, None):
            earlier = {each: _before(here, log.changes(commit.id, each)) for each in commit.parents}
            same = [(name, each) for name, each in earlier.items() if each == here]
            parents = dict(same[:1]) or {name: each for name, each in earlier.items() if each.entries}
            versions = parents | versions
            yield Step(commit, here, parents)


def _before(version: Version, changes: list[FileChange]) -> Version:
    own = [each for each in changes if is_within(each.path, version.path)]
    if not own:
        return version
    earlier = Version.of(version.path, undone(dict(version.entries), own))
    if earlier.entries:
        return earlier
    site = Site(version.path, "", tuple(path for path, _ in version.entries))
    origins = origins_of(site, {each.path: each.old_path for each in own if each.old_path})
    return Version.of(origins[0], undone({}, changes)) if origins else earlier


class Versions:
    """Reads the versions of one unit."""

    def __init__(self, catalog: Catalog, log: Log, format_name: str) -> None:
        # A memory of their own, or past versions of a file would push the present one out of the cache.
        self._catalog = Catalog.lasting(catalog.project)
        self._documents: dict[str, Document] = {}
        self._log = log
        self._format = all_formats()[format_name]

    def unit(self, version: Version) -> Unit | None:
        """None if the folder held no spec then."""
        then = self._catalog.over(self._log.snapshot(dict(version.entries)))
        site = then.discovery.site_at(self._format, version.path)
        if not site.files:
            return None
        name, project = self._format.unit_name(site.path), then.project
        skimmer = Skimmer(site, name, project.source, project.config.settings, then)
        skimmer.documents = self._documents
        return self._format.read(skimmer)

    def text(self, version: Version, path: str) -> str:
        """Empty if there is no such file."""
        return decode(self._log.snapshot(dict(version.entries)).peek(path)).with_newlines()
