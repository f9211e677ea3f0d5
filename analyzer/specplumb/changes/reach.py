"""Which units a commit in the making reaches."""

import os
from collections.abc import Iterator

from specplumb.errors import CannotCheck
from specplumb.formats import all_formats, formats_with
from specplumb.model.site import Site
from specplumb.project.catalog import Catalog
from specplumb.project.listing import may_be_spec_folder
from specplumb.sources.git import Repository
from specplumb.sources.paths import basename, is_within, parent


class Reach:
    def __init__(
        self,
        catalog: Catalog,
        repository: Repository,
        changed_by_parent: list[frozenset[str]],
        rules_changed: bool,
        is_a_range: bool,
    ) -> None:
        self._project = project = catalog.project
        self._repository = repository
        self._discovery = catalog.discovery
        self._rules_changed = rules_changed
        self._changed = changed_by_parent[0]
        self._is_merge = len(changed_by_parent) > 1
        unchanged = (path for path in project.named if all(path not in each for each in changed_by_parent))
        self.counts_all = (
            project.view == "tracked" and not is_a_range and not all(map(self._has_change, unchanged))
        )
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
        # Deleted files are never passed to a hook.
        deleted = [path for path in self._changed if not project.source.lists(path)]
        if project.view == "index" and project.named:
            named = {
                site
                for path in project.named
                for site in discovery.units_named(path) or discovery.units_of([path])
            }
            others = {*self._citing(deleted), *self._through_links(self._changed)}
            return sorted(
                site for site in named if self._rules_changed or self._has_change(site.path) or site in others
            )
        if self._rules_changed:
            return discovery.units_of(project.source.paths)
        if not project.named or self._is_merge:
            paths = self._changed.union(project.named)
        else:
            paths = frozenset(deleted).union(*map(project.source.under, project.named))
        return sorted({*discovery.units_of(paths), *self._citing(deleted), *self._through_links(paths)})

    def _citing(self, deleted: list[str]) -> list[Site]:
        """The units that may name one of these files, in the formats whose rules look for it."""
        if not deleted:
            return []
        formats = formats_with("cites-files")
        suffixes = {suffix for name in formats for suffix in all_formats()[name].suffixes}
        files = self._repository.search().mentioning(self._names_lost_with(deleted), suffixes)
        return [site for site in self._discovery.units_of(files) if site.format in formats]

    def _names_lost_with(self, deleted: list[str]) -> set[str]:
        """Those of the files and of the folders that they leave empty, also as a link would spell them."""
        from urllib.parse import quote

        lost = set(deleted)
        for path in deleted:
            while (path := parent(path)) and path not in lost and not self._project.source.under(path):
                lost.add(path)
        names = set(map(basename, lost))
        return names | {
            each for name in names for each in (quote(os.fsencode(name)), name.replace(" ", "%20"))
        }

    def _through_links(self, paths: frozenset[str]) -> Iterator[Site]:
        """The units that hold one of these files under another name, or by a link to its folder."""
        if not (documents := self._discovery.candidates(paths)):
            return
        index = self._repository.index()
        for link in index.links():
            if may_be_spec_folder(link) or self._discovery.candidates([link]):
                target = index.link_target(link)
                if target in documents:
                    yield from self._discovery.units_of([link])
                elif behind := [path for path in documents if is_within(path, target)]:
                    sites = self._discovery.units_named(target)
                    yield from (site for site in sites if any(is_within(each, site.path) for each in behind))

    def _has_change(self, path: str) -> bool:
        if path in self._changed or self._project.source.lists(path):
            return path in self._changed
        return any(each.startswith(path + "/") or not path for each in self._changed)
