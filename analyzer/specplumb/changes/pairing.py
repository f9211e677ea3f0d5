"""A commit that the checked side is compared with, and which of its units are which."""

import contextlib
from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from specplumb.errors import CannotCheck
from specplumb.formats import all_formats
from specplumb.model.site import Site
from specplumb.project.catalog import Catalog
from specplumb.project.config import FILE_NAMES
from specplumb.sources.git.snapshot import Difference
from specplumb.sources.paths import is_markdown, is_within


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

    def over(self, current: Catalog) -> "Earlier":
        """For a later state of the working tree, under the same configuration."""
        other = Earlier(current, self.difference, ())
        other.catalog, other._sites = self.catalog, self._sites
        return other

    def site_of(self, site: Site) -> Site | None:
        """Where the unit was, following a move."""
        if site not in self._sites:
            self._sites[site] = self._find(site)
        return self._sites[site]

    def is_same(self, site: Site) -> bool:
        return site == self.site_of(site) and all(map(self.is_unchanged, site.files))

    def is_unchanged(self, path: str) -> bool:
        return self._current.project.source.content_id(path) == self.difference.snapshot.content_id(path)

    def reads_the_same(self, path: str) -> bool:
        """Git may have checked a file out with other line ends."""
        sides = self._current.project.source, self.difference.snapshot
        return (
            self.is_unchanged(path) or len({side.peek(path).replace(b"\r\n", b"\n") for side in sides}) == 1
        )

    def _find(self, site: Site) -> Site | None:
        spec_format, discovery = all_formats()[site.format], self.catalog.discovery
        if (same := discovery.site_at(spec_format, site.path)).files:
            return same
        for path in origins_of(site, self.difference.old_paths):
            if (moved := discovery.site_at(spec_format, path)).files:
                return moved
        name = spec_format.unit_name(site.path)
        namesakes = (
            each
            for each in self._depleted
            if each.format == site.format and spec_format.unit_name(each.path) == name
        )
        return next(namesakes, None) or self._copied(site)

    def _copied(self, site: Site) -> Site | None:
        """Git sees no rename until both names are staged."""
        ours = {(site.relative(file), self._current.project.source.content_id(file)) for file in site.files}
        for each in self._emptied:
            theirs = ((each.relative(file), self.difference.snapshot.content_id(file)) for file in each.files)
            if each.format == site.format and sum(file in ours for file in theirs) * 2 >= len(each.files):
                return each
        return None

    def gone(self, sites: list[Site]) -> list[Site]:
        """The units that lost all their files, and that are none of these."""
        named, kept = self._current.project.named or ("",), set(map(self.site_of, sites))
        return [
            each
            for each in self._emptied
            if each not in kept
            and any(is_within(each.path, path) or is_within(path, each.path) for path in named)
        ]

    @cached_property
    def _depleted(self) -> list[Site]:
        """Units that lost a file. One may have been moved, and edited so much that git sees no rename."""
        project = self._current.project
        paths = self.difference.paths if project.is_staged else self.difference.snapshot.paths
        return self.catalog.discovery.units_of(
            [path for path in paths if is_markdown(path) and not project.source.exists(path)]
        )

    @cached_property
    def _emptied(self) -> list[Site]:
        now = self._current.discovery
        return [
            each
            for each in self._depleted
            if each.path not in {site.path for site in now.units_of(each.files)}
        ]

    def _may_differ(self, *paths: str) -> bool:
        """The difference is the index's, so it does not tell of the working tree."""
        if self._current.project.is_staged:
            return not self.difference.paths.isdisjoint(paths)
        sides = self._current.project.source, self.difference.snapshot
        return any(len({side.exists(path) and side.content_id(path) for side in sides}) > 1 for path in paths)


def origins_of(site: Site, old_paths: Mapping[str, str]) -> list[str]:
    """Where a unit's renamed files came from, the likeliest place first."""
    origins = Counter(_origin(site, file, old_paths[file]) for file in site.files if file in old_paths)
    return [path for path, _ in origins.most_common() if path is not None]


def _origin(site: Site, file: str, old_path: str) -> str | None:
    """The unit that a renamed file came from."""
    if file == site.path:
        return old_path
    suffix = "/" + site.relative(file)
    return old_path.removesuffix(suffix) if old_path.endswith(suffix) else None
