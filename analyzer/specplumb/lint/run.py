"""A whole check: from a project to a report."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from specplumb.formats import all_formats
from specplumb.formats.base import Site
from specplumb.lint.baseline import FILE_NAME, Baseline, Entry, read_baseline, with_fingerprints
from specplumb.lint.checker import Checker, Options
from specplumb.messages import listed
from specplumb.model.finding import RANK, Finding
from specplumb.project.project import Project

if TYPE_CHECKING:
    from specplumb.changes.comparison import Comparison

Progress = Callable[[int, int], None]


class Report:
    """What a check found. Renderers read this and nothing else."""

    def __init__(self, project: Project, options: Options) -> None:
        self.project = project
        self.options = options
        self.sites: list[Site] = []
        self.counted: list[Finding] = []
        """The findings that decide the verdict, of every level."""
        self.old: list[Finding] = []
        """Findings that were there before the change."""
        self.read: Counter[str] = Counter()
        """How many of each noun were read."""
        self.baselined = 0
        self.suppressed = 0
        self.stale: list[Entry] = []
        self.skipped = list(project.skipped)
        self.crashes: list[str] = []
        self.decided: dict[str, set[str]] = {}
        """By unit name, the rules that gave their full answer."""

    def covers(self, entry: Entry) -> bool:
        """Whether this check would have seen a baseline entry's finding, if it were still there."""
        if entry.unit in self.decided:
            return entry.rule in self.decided[entry.unit]
        return not (self.project.named or self.project.staged or self.project.skipped)

    @property
    def findings(self) -> list[Finding]:
        """Those to show, in order."""
        return self.visible(self.counted)

    def visible(self, findings: list[Finding]) -> list[Finding]:
        lowest = RANK[self.options.level]
        return sorted((each for each in findings if RANK[each.level] >= lowest), key=lambda each: each.order)

    @property
    def exit_code(self) -> int:
        if self.crashes:
            return 2
        failing = RANK.get(self.options.fail_on)
        return int(failing is not None and any(RANK[each.level] >= failing for each in self.counted))


def check(project: Project, options: Options, progress: Progress = lambda done, total: None) -> Report:
    project = project.with_cache() if options.use_cache else project
    try:
        return _check(project, options, progress)
    finally:
        if project.cache:
            project.cache.close()


def _check(project: Project, options: Options, progress: Progress) -> Report:
    report = Report(project._replace(cache=None), options)
    checker = Checker(project, options)
    comparison: Comparison | None = None
    if options.base or project.staged:
        from specplumb.changes import comparison as comparing

        comparison = comparing.Comparison(project, options)
    if comparison and project.staged:
        report.sites = comparison.scope.sites()
    else:
        report.sites = project.find_sites(report.skipped)
    baseline = read_baseline(project.source) if options.use_baseline else Baseline()
    repeats: Counter[str] = Counter()
    if not project.staged or (comparison and comparison.scope.counts_all):
        checker.prepare(report.sites, progress)
    for number, site in enumerate(report.sites, 1):
        result = comparison.check(checker, site) if comparison else checker.check(site)
        findings = [
            each for each in with_fingerprints(result.findings, repeats) if not baseline.absorbs(each)
        ]
        new = comparison.new_findings(site, findings, result.is_volatile) if comparison else findings
        fresh = {each.fingerprint for each in new}
        spec_format = all_formats()[site.format]
        report.counted += new
        report.old += [each for each in findings if each.fingerprint not in fresh]
        report.read.update({spec_format.noun: 1, **dict(result.counts)})
        report.baselined += len(result.findings) - len(findings)
        report.suppressed += result.suppressed
        report.skipped += result.skipped
        report.crashes += result.crashes
        report.decided.setdefault(spec_format.unit_name(site.path), set()).update(result.decided)
        if project.cache:
            project.cache.held.clear()
        progress(number, len(report.sites))
    for parent in comparison.parents if comparison else ():
        report.skipped += [
            f"Old findings may be shown as new. In {parent.difference.commit[:12]}: {each}"
            for each in parent.crashes
        ]
    report.stale = list(filter(report.covers, baseline.unmatched()))
    report.skipped = list(dict.fromkeys(report.skipped))
    return report


def stale_notice(report: Report) -> str | None:
    if not report.stale:
        return None
    named = listed([f"{entry.rule} {entry.subject} in {entry.unit}" for entry in report.stale], 3)
    return f"{FILE_NAME} has stale entries: {named}. Drop them with `specplumb baseline --prune`."
