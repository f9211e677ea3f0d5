"""The change that is being judged: against HEAD, the parents of a merge, or a merge base."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from specplumb.changes.pairing import Earlier
from specplumb.changes.reach import Reach
from specplumb.errors import CannotCheck
from specplumb.model.site import Site
from specplumb.project.catalog import Catalog
from specplumb.project.passed_over import passed_over
from specplumb.sources.paths import is_markdown

if TYPE_CHECKING:
    from specplumb.model.unit import Unit


class Change(NamedTuple):
    """The change that is being judged."""

    read_before: "Callable[[], Unit | None]"
    """The unit as it was; None if it is new. Most commits never need it."""
    is_unchanged: Callable[[str], bool]
    """Whether a file is as it was, under the same name."""
    paths: frozenset[str]
    is_own_commit: bool
    """It is one commit in the making: not a branch, a merge, a squash or a replayed commit."""
    message: str | None = None
    """The commit's message, for the rules that judge it."""


class Comparison:
    def __init__(
        self, catalog: Catalog, base: str | None = None, also_governing: tuple[str, ...] = ()
    ) -> None:
        repository = catalog.project.repository
        if repository is None:
            raise CannotCheck(f"--base needs git, and {catalog.project.why_no_git}.")
        commits = [repository.merge_base(base)] if base else repository.parents_of_next_commit()
        self._catalog = catalog
        self.parents = [Earlier(catalog, repository.difference(commit), also_governing) for commit in commits]
        self.changed = (
            self.parents[0].difference.paths if self.parents else frozenset(repository.index().entries)
        )
        self._is_own_commit = base is None and len(commits) < 2 and not repository.commits_being_replayed()
        self.reach = Reach(
            catalog,
            [parent.difference.paths for parent in self.parents] or [self.changed],
            rules_changed=bool(self.parents) and self.parents[0].rules_changed,
        )

    def lost_from_view(self, sites: list[Site]) -> list[str]:
        """Says so if an edit has left a spec in no format that is read, so that it would pass unchecked."""
        discovery, taken = self._catalog.discovery, {file for site in sites for file in site.files}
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

    def changes_to(self, site: Site) -> list[Change]:
        """One for each parent, and one for the first commit, which has none."""
        return [self._change(parent, site) for parent in self.parents] or [self._change(None, site)]

    def _change(self, parent: Earlier | None, site: Site) -> Change:
        earlier = parent.site_of(site) if parent else None
        if parent is None or earlier is None:
            return Change(lambda: None, lambda path: False, self.changed, self._is_own_commit)
        return Change(
            partial(parent.catalog.unit, earlier), parent.is_unchanged, self.changed, self._is_own_commit
        )
