"""Which units a commit in the making reaches."""

import os

from specplumb.errors import CannotCheck
from specplumb.model.site import Site
from specplumb.project.catalog import Catalog


class Reach:
    def __init__(
        self, catalog: Catalog, changed_by_parent: list[frozenset[str]], rules_changed: bool
    ) -> None:
        self._project = project = catalog.project
        self._discovery = catalog.discovery
        self._rules_changed = rules_changed
        self._changed = changed_by_parent[0]
        self._is_merge = len(changed_by_parent) > 1
        unchanged = (path for path in project.named if all(path not in each for each in changed_by_parent))
        self.counts_all = project.view == "tracked" and not all(map(self._has_change, unchanged))
        """Old findings count too: `pre-commit run --all-files` passes files that have no staged change."""

    def sites(self) -> list[Site]:
        project, discovery = self._project, self._discovery
        for path in project.named:
            if not (
                os.path.lexists(os.path.join(project.root, path))
                or project.source.under(path)
                or self._has_change(path)
            ):
                raise CannotCheck(f"{path} does not exist.")
        if project.view == "index" and project.named:
            named = {
                site
                for path in project.named
                for site in discovery.units_named(path) or discovery.units_of([path])
            }
            return sorted(site for site in named if self._rules_changed or self._has_change(site.path))
        if self._rules_changed:
            return discovery.units_of(project.source.paths)
        if not project.named or self._is_merge:
            return discovery.units_of({*self._changed, *project.named})
        # Deleted files are never passed to a hook.
        deleted = [path for path in self._changed if not project.source.lists(path)]
        return discovery.units_of(
            [*deleted, *(file for path in project.named for file in project.source.under(path))]
        )

    def _has_change(self, path: str) -> bool:
        if path in self._changed or self._project.source.lists(path):
            return path in self._changed
        return any(each.startswith(path + "/") or not path for each in self._changed)
