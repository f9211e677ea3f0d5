"""The change that is being judged: against HEAD, the parents of a merge, or a merge base."""

from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

from specplumb.changes.pairing import Earlier
from specplumb.changes.reach import Reach
from specplumb.errors import CannotCheck
from specplumb.model.site import Site
from specplumb.project.catalog import Catalog
from specplumb.project.passed_over import passed_over
from specplumb.sources.paths import is_markdown

if TYPE_CHECKING:
    from specplumb.changes.commits import Branch
    from specplumb.changes.drafts import Drafts


class Comparison:
    def __init__(
        self, catalog: Catalog, base: str | None = None, also_governing: tuple[str, ...] = ()
    ) -> None:
        repository = catalog.project.repository
        if repository is None:
            raise CannotCheck(f"Comparing needs git, and {catalog.project.why_no_git}.")
        self.repository = repository
        self._is_a_range = base is not None
        given_as = "--from-ref" if catalog.project.is_staged else "--base"
        commits = [repository.merge_base(base, given_as)] if base else repository.parents_of_next_commit()
        self.catalog = catalog
        self.parents = [Earlier(catalog, repository.difference(commit), also_governing) for commit in commits]
        self.changed = (
            self.parents[0].difference.paths if self.parents else frozenset(repository.index().entries)
        )
        self.reach = Reach(
            catalog,
            repository,
            [parent.difference.paths for parent in self.parents] or [self.changed],
            rules_changed=bool(self.parents) and self.parents[0].rules_changed,
            is_a_range=self._is_a_range,
        )

    @cached_property
    def is_own_commit(self) -> bool:
        """It is one commit in the making: not a branch, a merge, a squash or a replayed commit."""
        return self.catalog.project.is_staged and not (
            self._is_a_range or len(self.parents) > 1 or self.repository.commits_being_replayed()
        )

    def over(self, catalog: Catalog) -> "Comparison":
        """After an edit to the working tree's specs, which changes nothing that git has told us."""
        other = copy(self)
        other.catalog = catalog
        other.parents = [each.over(catalog) for each in self.parents]
        vars(other).pop("drafts", None)
        return other

    @cached_property
    def branch(self) -> "Branch | None":
        """If the change is all that has happened since a merge base."""
        if not (self._is_a_range and self.repository.head):
            return None
        from specplumb.changes.commits import Branch

        return Branch(self.catalog, self.repository, self.repository.head, self.parents[0].difference.commit)

    @cached_property
    def drafts(self) -> "Drafts":
        """Back to where the change starts."""
        from specplumb.changes.drafts import Drafts

        return self.branch.drafts if self.branch else Drafts(self.catalog, self.parents)

    def sites(self, skipped: list[str]) -> list[Site]:
        """The units to look at. A change may well leave none."""
        if self.catalog.project.is_staged:
            sites = self.reach.sites()
            skipped += self._lost_from_view(sites)
            return sites
        try:
            return self.catalog.sites(skipped)
        except CannotCheck:
            if not (self.parents and self.parents[0].gone([])):
                raise
            skipped += passed_over(self.catalog.project.source.paths, [], self.catalog.discovery)
            return []

    def _lost_from_view(self, sites: list[Site]) -> list[str]:
        """Says so if an edit has left a spec in no format that is read, so that it would pass unchecked."""
        discovery, taken = self.catalog.discovery, {file for site in sites for file in site.files}
        strays = [
            path for path in self.changed - taken if is_markdown(path) and passed_over([path], [], discovery)
        ]
        earlier = self.parents[0].catalog.discovery.units_of(strays) if strays and self.parents else []
        return passed_over(
            [file for site in earlier for file in site.files if file in strays], sites, discovery
        )

    def is_untouched(self, site: Site) -> bool:
        """Whether some parent has the unit just as it is now."""
        return any(parent.is_same(site) for parent in self.parents)
