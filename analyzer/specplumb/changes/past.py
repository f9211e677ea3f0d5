"""The lapses that past commits left in a unit, and that still stand."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from specplumb.changes.carrying import lapses_after
from specplumb.changes.drafts import Drafts
from specplumb.changes.lapses import Lapses, lapses_in
from specplumb.changes.lineage import Step, Version, Versions, steps_back
from specplumb.changes.pairing import Earlier
from specplumb.changes.standing import Standing, standing_after
from specplumb.changes.unit_diff import UnitDiff
from specplumb.model.site import Site
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog
from specplumb.project.listing import spec_folder_names
from specplumb.sources.git import Repository

_MOST_FOLDERS = 500
"""More might not fit on a command line."""


class Past:
    def __init__(self, catalog: Catalog, repository: Repository, tip: str, sites: list[Site]) -> None:
        """The whole spec folders of `sites` are followed, so that a unit which moved in one is found."""
        self._catalog = catalog
        self._tip = Earlier(catalog, repository.difference(tip), ())
        self._is_shallow = repository.is_shallow()
        folders = {_spec_folder(each.path) for each in sites}
        self._log = repository.log(tip, folders if len(folders) <= _MOST_FOLDERS else [""])

    @cached_property
    def drafts(self) -> Drafts:
        return Drafts(self._catalog, [self._tip], self._log)

    def last_change(self, site: Site) -> str:
        """The newest commit that changed the unit, which stands for all of its history."""
        newest = next((each.commit.id for each in self._steps(site) if each.changes_it), "")
        return f"{newest} of {len(self._log.entries)}" if self._is_shallow else newest  # it may be deepened

    def lapses(self, site: Site, unit: Unit, with_uncommitted: bool) -> Lapses:
        """Placed in the unit as it is now."""
        is_traced = any(task.traces for task in unit.tasks) or unit.citations
        last = self._replay(site, unit) if is_traced else None
        if last is None or not (last.may_have_lapses or (with_uncommitted and not self._tip.is_same(site))):
            return Lapses()
        diff = UnitDiff(last.unit, unit)
        return lapses_after([(diff, last.lapses)], lapses_in(diff) if with_uncommitted else Lapses())

    def _steps(self, site: Site) -> Iterator[Step]:
        if committed := self._tip.site_of(site):
            yield from steps_back(self._log, Version.at(committed, self._tip.difference.snapshot))

    def _replay(self, site: Site, now: Unit) -> Standing | None:
        """Oldest commit first, holding only the versions that a later one is still to be compared with."""
        versions, steps = Versions(self._catalog, self._log, site.format), list(self._steps(site))
        defining = {site.relative(each.span.path) for each in now.requirements}
        children = Counter(parent for step in steps for parent in step.parents)
        held: dict[str, Standing] = {}
        standing = None
        for step in reversed(steps):
            parents = [held[name] for name in step.parents if name in held]
            standing = held[step.commit.id] = standing_after(step, parents, versions, defining)
            children.subtract(step.parents.keys())
            for name in step.parents:
                if not children[name]:
                    held.pop(name, None)
        return standing


def _spec_folder(path: str) -> str:
    """The outermost folder of a format that holds a unit."""
    names = path.split("/")
    depth = next((at for at, name in enumerate(names, 1) if name in spec_folder_names()), len(names))
    return "/".join(names[:depth])
