"""Judging a change: which findings are new."""

from collections import Counter
from functools import cached_property, partial

from specplumb.changes.reach import Scope
from specplumb.errors import CannotCheck
from specplumb.formats import all_formats
from specplumb.formats.base import Site
from specplumb.lint import baseline
from specplumb.lint.checker import Checker, Options
from specplumb.lint.context import Change
from specplumb.lint.unit import UnitResult
from specplumb.model.finding import RANK, Finding
from specplumb.project.config import FILE_NAMES
from specplumb.project.project import Project
from specplumb.sources.snapshot import Difference, compare_index, read_index


class Earlier:
    """A commit that the checked side is compared with."""

    def __init__(self, project: Project, options: Options, difference: Difference) -> None:
        self._current = project
        self._options = options
        self.difference = difference
        self.crashes: list[str] = []
        self._sites: dict[Site, Site | None] = {}
        config = project.config
        if self._may_differ(*FILE_NAMES, project.config_path or ""):
            try:
                config = project.config_in(difference.snapshot)
            except CannotCheck:
                config = project.config  # the change may be the one that mends it
        self._project = project._replace(
            source=difference.snapshot, config=config, revision=difference.commit
        )
        self.rules_changed = config != project.config or (
            options.use_baseline and self._may_differ(baseline.FILE_NAME)
        )

    @cached_property
    def checker(self) -> Checker:
        try:
            return Checker(self._project, self._options)
        except CannotCheck:  # a rule was chosen whose plugin comes with this change
            return Checker(self._project._replace(config=self._current.config), self._options)

    @cached_property
    def _baseline(self) -> baseline.Baseline:
        try:
            return (
                baseline.read_baseline(self._project.source)
                if self._options.use_baseline
                else baseline.Baseline()
            )
        except CannotCheck:
            return baseline.Baseline()

    def site_of(self, site: Site) -> Site | None:
        """Where the unit was, following a move."""
        if site not in self._sites:
            self._sites[site] = self._find(site)
        return self._sites[site]

    def _find(self, site: Site) -> Site | None:
        spec_format, discovery = all_formats()[site.format], self._project.discovery
        if (same := discovery.site_at(spec_format, site.path)).files:
            return same
        old_paths = self.difference.old_paths
        origins = Counter(_origin(site, file, old_paths[file]) for file in site.files if file in old_paths)
        for path, _ in origins.most_common():
            if path is not None and (moved := discovery.site_at(spec_format, path)).files:
                return moved
        return self._vanished.get((site.format, spec_format.unit_name(site.path)))

    def is_same(self, site: Site, earlier: Site | None) -> bool:
        return site == earlier and all(map(self.is_unchanged, site.files))

    def is_unchanged(self, path: str) -> bool:
        return self._current.source.content_id(path) == self._project.source.content_id(path)

    def findings(self, earlier: Site, name_now: str) -> list[Finding]:
        """A renamed unit has lost its baseline entries, which must not make its faults new."""
        result = self.checker.check(earlier)
        self.crashes += result.crashes
        return [each for each in result.findings if each.unit != name_now or not self._baseline.absorbs(each)]

    @cached_property
    def _vanished(self) -> dict[tuple[str, str], Site]:
        """By name: units that were moved and edited so much that git sees no rename."""
        paths = self._project.source.paths if self._options.base else self.difference.paths
        gone = [path for path in paths if path.endswith(".md") and not self._current.source.exists(path)]
        sites = self._project.discovery.units_of(gone)
        return {(site.format, all_formats()[site.format].unit_name(site.path)): site for site in sites}

    def _may_differ(self, *paths: str) -> bool:
        if not self._options.base:
            return not self.difference.paths.isdisjoint(paths)
        sides = self._current.source, self.difference.snapshot
        return any(len({side.exists(path) and side.content_id(path) for side in sides}) > 1 for path in paths)


class Comparison:
    def __init__(self, project: Project, options: Options) -> None:
        repository = project.repository
        if repository is None:
            raise CannotCheck(f"--base needs git, and {project.why_no_git}.")
        commits = (
            [repository.merge_base(options.base)] if options.base else repository.parents_of_next_commit()
        )
        index = project.staged or read_index(repository)
        self.parents = [
            Earlier(project, options, compare_index(repository, index, commit)) for commit in commits
        ]
        self.changed = self.parents[0].difference.paths if self.parents else frozenset(index.entries)
        self._is_own_commit = (
            options.base is None and len(commits) < 2 and not repository.commits_being_replayed()
        )
        self.scope = Scope(
            project,
            [parent.difference.paths for parent in self.parents] or [self.changed],
            rules_changed=bool(self.parents) and self.parents[0].rules_changed,
        )

    def check(self, checker: Checker, site: Site) -> UnitResult:
        """Check a unit, with the rules that compare if it changed."""
        earlier = [parent.site_of(site) for parent in self.parents]
        if any(parent.is_same(site, then) for parent, then in zip(self.parents, earlier, strict=True)):
            return checker.check(site)
        results = [
            checker.check(site, self.change(parent, then))
            for parent, then in zip(self.parents, earlier, strict=True)
        ]
        result, *others = results or [checker.check(site, self.change(None, None))]
        # In a merge, what differs from one parent alone is the other branch's doing.
        for other in others:
            shared = {(each.rule, each.identity) for each in other.findings}
            result = result._replace(
                findings=tuple(each for each in result.findings if (each.rule, each.identity) in shared)
            )
        return result

    def change(self, parent: Earlier | None, earlier: Site | None) -> Change:
        if parent is None or earlier is None:
            return Change(lambda: None, lambda path: False, self.changed, self._is_own_commit)
        return Change(
            partial(parent.checker.read, earlier), parent.is_unchanged, self.changed, self._is_own_commit
        )

    def new_findings(self, site: Site, findings: list[Finding], is_volatile: bool) -> list[Finding]:
        for parent in [] if self.scope.counts_all else self.parents:
            if findings and (earlier := parent.site_of(site)):
                if not (parent.rules_changed or is_volatile) and parent.is_same(site, earlier):
                    return []
                findings = _without_old(findings, parent.findings(earlier, findings[0].unit))
        return findings


def _origin(site: Site, file: str, old_path: str) -> str | None:
    """The unit that a renamed file came from."""
    if file == site.path:
        return old_path
    suffix = "/" + site.relative(file)
    return old_path.removesuffix(suffix) if old_path.endswith(suffix) else None


def _without_old(findings: list[Finding], earlier: list[Finding]) -> list[Finding]:
    """Each earlier finding excuses one with its identity, unless that has grown more severe."""
    room = Counter((each.rule, each.identity, RANK[each.level]) for each in earlier)
    # Among repeats, prefer the one that reads and stands as it did.
    unmoved = {(each.message, each.span.column) for each in earlier}
    new = []
    for finding in sorted(findings, key=lambda each: (each.message, each.span.column) not in unmoved):
        keys = [
            (finding.rule, finding.identity, rank) for rank in range(RANK[finding.level], RANK["error"] + 1)
        ]
        if key := next((each for each in keys if room[each] > 0), None):
            room[key] -= 1
        else:
            new.append(finding)
    return new
