"""A commit that the checked side is compared with, and which of its units are which."""

import contextlib
from collections import Counter
from functools import cached_property

from specplumb.errors import CannotCheck
from specplumb.formats import all_formats
from specplumb.model.site import Site
from specplumb.project.catalog import Catalog
from specplumb.project.config import FILE_NAMES
from specplumb.sources.git.snapshot import Difference


class Earlier:
    def __init__(self, current: Catalog, difference: Difference, also_governing: tuple[str, ...]) -> None:
        """`also_governing` are the files that, like the configuration, bear on every unit's findings."""
        self._current = current
        self.difference = difference
        self._sites: dict[Site, Site | None] = {}
        project = current.project
        self._config = project.config
        if self._may_differ(*FILE_NAMES, project.config_path or ""):
            with contextlib.suppress(CannotCheck):  # the change may be the one that mends it
                self._config = project.config_in(difference.snapshot)
        self.rules_changed = not self._config.means_the_same_as(project.config) or self._may_differ(
            *also_governing
        )

    @cached_property
    def catalog(self) -> Catalog:
        return self._current.over(self.difference.snapshot, self._config, self.difference.commit)

    def site_of(self, site: Site) -> Site | None:
        """Where the unit was, following a move."""
        if site not in self._sites:
            self._sites[site] = self._find(site)
        return self._sites[site]

    def is_same(self, site: Site) -> bool:
        return site == self.site_of(site) and all(map(self.is_unchanged, site.files))

    def is_unchanged(self, path: str) -> bool:
        return self._current.project.source.content_id(path) == self.difference.snapshot.content_id(path)

    def _find(self, site: Site) -> Site | None:
        spec_format, discovery = all_formats()[site.format], self.catalog.discovery
        if (same := discovery.site_at(spec_format, site.path)).files:
            return same
        old_paths = self.difference.old_paths
        origins = Counter(_origin(site, file, old_paths[file]) for file in site.files if file in old_paths)
        for path, _ in origins.most_common():
            if path is not None and (moved := discovery.site_at(spec_format, path)).files:
                return moved
        return self._vanished.get((site.format, spec_format.unit_name(site.path)))

    @cached_property
    def _vanished(self) -> dict[tuple[str, str], Site]:
        """By name: units that were moved and edited so much that git sees no rename."""
        project = self._current.project
        paths = self.difference.paths if project.is_staged else self.difference.snapshot.paths
        gone = [path for path in paths if path.endswith(".md") and not project.source.exists(path)]
        sites = self.catalog.discovery.units_of(gone)
        return {(site.format, all_formats()[site.format].unit_name(site.path)): site for site in sites}

    def _may_differ(self, *paths: str) -> bool:
        """The difference is the index's, so it does not tell of the working tree."""
        if self._current.project.is_staged:
            return not self.difference.paths.isdisjoint(paths)
        sides = self._current.project.source, self.difference.snapshot
        return any(len({side.exists(path) and side.content_id(path) for side in sides}) > 1 for path in paths)


def _origin(site: Site, file: str, old_path: str) -> str | None:
    """The unit that a renamed file came from."""
    if file == site.path:
        return old_path
    suffix = "/" + site.relative(file)
    return old_path.removesuffix(suffix) if old_path.endswith(suffix) else None
