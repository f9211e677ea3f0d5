"""What the change being judged did to one unit."""

from typing import TYPE_CHECKING, NamedTuple

from specplumb.changes.comparison import Comparison
from specplumb.changes.pairing import Earlier
from specplumb.model.site import Site

if TYPE_CHECKING:
    from specplumb.changes.commits import Commit
    from specplumb.changes.unit_diff import UnitDiff
    from specplumb.model.unit import Unit


class Change(NamedTuple):
    comparison: Comparison
    site: Site
    parent: Earlier | None
    """None for the first commit."""
    message: str | None = None
    """The commit's message, for the rules that judge it."""

    @staticmethod
    def to(site: Site, comparison: Comparison) -> "list[Change]":
        """One for each parent, and one for the first commit, which has none."""
        return [Change(comparison, site, each) for each in comparison.parents] or [
            Change(comparison, site, None)
        ]

    def read_before(self) -> "Unit | None":
        """The unit as it was; None if it is new. Most commits never need it."""
        earlier = self.parent and self.parent.site_of(self.site)
        return self.parent.catalog.unit(earlier) if self.parent and earlier else None

    def touches_requirements(self, unit: "Unit") -> bool:
        paths = {each.span.path for each in unit.requirements}
        return any(not all(map(each.is_unchanged, paths)) for each in self.comparison.parents)

    def commits(self, diff: "UnitDiff") -> "list[Commit]":
        """Those that it is made of. A merge, a squash or a replayed commit has none of its own."""
        from specplumb.changes.commits import Commit

        if branch := self.comparison.branch:
            return list(branch.commits(self.site, diff.after))
        return [Commit("", diff, self.comparison.changed)] if self.comparison.is_own_commit else []
