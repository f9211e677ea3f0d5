"""The commits of a branch, one by one, for the rules that judge how work is divided among them."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from specplumb.changes.drafts import Drafts
from specplumb.changes.lineage import Version, Versions, steps_back
from specplumb.changes.pairing import Earlier
from specplumb.changes.unit_diff import UnitDiff
from specplumb.model.site import Site
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog
from specplumb.sources.git import Repository
from specplumb.sources.git.log import Log


class Commit(NamedTuple):
    label: str
    """Its short id and date; empty while it is in the making."""
    diff: UnitDiff | None
    """None where a shallow clone lacks what came before it."""
    paths: frozenset[str]
    """All that it changes."""


class Branch:
    def __init__(self, catalog: Catalog, repository: Repository, head: str, base: str) -> None:
        self._catalog = catalog
        self._repository = repository
        self._head, self._base = head, base
        self._committed = Earlier(catalog, repository.difference(head), ())

    def commits(self, site: Site, unit: Unit) -> Iterator[Commit]:
        """Those that changed a unit, newest first. Merges are left out."""
        committed = self._committed.site_of(site)
        if committed is None:
            return
        if not self._committed.is_same(site):
            is_staged = self._catalog.project.is_staged
            paths = self._committed.difference.paths if is_staged else self._repository.uncommitted()
            yield Commit("", UnitDiff(self._committed.catalog.unit(committed), unit), paths)
        versions = Versions(self._catalog, self._log, site.format)
        for step in steps_back(self._log, Version.at(committed, self._committed.difference.snapshot)):
            name, parents = step.commit.id, step.commit.parents
            if not parents and self._repository.is_shallow():
                yield Commit(step.commit.label, None, frozenset())
            elif len(parents) == 1 and step.parents and step.changes_it:
                before, after = versions.unit(step.parents[parents[0]]), versions.unit(step.version)
                paths = frozenset(each.path for each in self._log.changes(name, parents[0]))
                yield from [Commit(step.commit.label, UnitDiff(before, after), paths)] if after else []

    @cached_property
    def drafts(self) -> Drafts:
        return Drafts(self._catalog, [self._committed], self._log)

    @cached_property
    def _log(self) -> Log:
        return self._repository.log(self._head, [""], since=self._base)
