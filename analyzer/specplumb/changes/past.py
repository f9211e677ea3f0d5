"""The lapses that past commits left in a unit, and that still stand."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property, partial, reduce

from specplumb.changes.carrying import Carrier
from specplumb.changes.lapses import Lapses, joined, lapses_in
from specplumb.changes.lineage import Step, Version, read_version, steps_back
from specplumb.changes.pairing import Earlier
from specplumb.changes.unit_diff import UnitDiff
from specplumb.model.site import Site
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog
from specplumb.project.listing import spec_folder_names
from specplumb.sources.git import Repository
from specplumb.sources.git.log import Log

_MOST_FOLDERS = 500
"""More might not fit on a command line."""


class _State:
    """A version, which is read only if it has to be, and the lapses that stand in it."""

    def __init__(self, version: Version, read: Callable[[Version], Unit | None]) -> None:
        self.version = version
        self._read = read
        self.lapses = Lapses()

    @cached_property
    def unit(self) -> Unit | None:
        return self._read(self.version)


class Past:
    def __init__(self, catalog: Catalog, repository: Repository, tip: str, sites: list[Site]) -> None:
        """The whole spec folders of `sites` are followed, so that a unit which moved in one is found."""
        self._catalog = catalog
        self._tip = Earlier(catalog, repository.difference(tip), ())
        folders = {_spec_folder(each.path) for each in sites}
        self._is_shallow = repository.is_shallow()
        self._log: Log = repository.log(tip, folders if len(folders) <= _MOST_FOLDERS else [""])

    def last_change(self, site: Site) -> str:
        """The newest commit that changed the unit, which stands for all of its history."""
        newest = next((each.commit.id for each in self._steps(site) if each.changes_it), "")
        return f"{newest} of {len(self._log.entries)}" if self._is_shallow else newest  # it may be deepened

    def lapses(self, site: Site, unit: Unit, with_uncommitted: bool) -> Lapses:
        """Placed in the unit as it is now."""
        if not (any(task.traces for task in unit.tasks) or unit.citations):
            return Lapses()
        state = self._replay(list(self._steps(site)), site, unit)
        if state is None or not (any(state.lapses) or (with_uncommitted and not self._tip.is_same(site))):
            return Lapses()
        diff = UnitDiff(state.unit, unit)
        carried = Carrier(diff).carry(state.lapses)
        return joined(carried, lapses_in(diff)) if with_uncommitted else carried

    def _steps(self, site: Site) -> Iterator[Step]:
        committed = self._tip.site_of(site)
        return (
            steps_back(self._log, Version.at(committed, self._tip.difference.snapshot))
            if committed
            else iter(())
        )

    def _replay(self, steps: list[Step], site: Site, now: Unit) -> _State | None:
        read = partial(read_version, self._catalog, self._log, site.format)
        # Most commits only tick tasks, and need not be read while no lapse stands.
        telling = {site.relative(each.span.path) for each in now.requirements}
        children = Counter(parent for step in steps for parent in step.parents)
        states: dict[str, _State] = {}
        state = None
        for step in reversed(steps):
            parents = [states[name] for name in step.parents if name in states]
            state = (
                _next_state(step, _State(step.version, read), parents, telling)
                if step.changes_it or not parents
                else parents[0]
            )
            states[step.commit.id] = state
            children.subtract(step.parents.keys())
            for name in step.parents:
                if not children[name]:
                    states.pop(name, None)
        return state


def _next_state(step: Step, state: _State, parents: list[_State], telling: set[str]) -> _State:
    if not any(any(each.lapses) or state.version.differs_from(each.version, telling) for each in parents):
        return state
    unit = state.unit
    if unit is None or unit.unread:  # such as conflict markers; the next version is compared with the last
        return parents[0]
    diffs = [UnitDiff(each.unit, unit) for each in parents]
    carried = (Carrier(diff).carry(each.lapses) for diff, each in zip(diffs, parents, strict=True))
    state.lapses = reduce(joined, [*carried, lapses_in(*diffs).made_by(step.commit.label)])
    return state


def _spec_folder(path: str) -> str:
    """The outermost folder of a format that holds a unit."""
    names = path.split("/")
    depth = next((at for at, name in enumerate(names, 1) if name in spec_folder_names()), len(names))
    return "/".join(names[:depth])
