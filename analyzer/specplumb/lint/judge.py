"""Checks both sides of a change, to tell the findings that it brings from those that were there."""

import contextlib
from functools import cached_property

from specplumb.changes.change import Change
from specplumb.changes.comparison import Comparison
from specplumb.changes.new_findings import (
    in_every_comparison,
    without_handed_over,
    without_moved,
    without_old,
    without_renamed,
    without_retitled,
)
from specplumb.changes.pairing import Earlier
from specplumb.errors import CannotCheck
from specplumb.lint.baseline import Baseline, read_baseline
from specplumb.lint.checker import Checker
from specplumb.lint.registry import require_known_rules
from specplumb.lint.result import Options
from specplumb.lint.unit import UnitResult
from specplumb.model.finding import Finding
from specplumb.model.site import Site
from specplumb.project.catalog import Basis


class Judge:
    def __init__(self, comparison: Comparison, checker: Checker, options: Options) -> None:
        self._comparison = comparison
        self._checker = checker
        self._sides = [_EarlierSide(each, checker, options) for each in comparison.parents]

    def check(self, site: Site) -> UnitResult:
        """With the rules that compare, if the unit changed."""
        if self._comparison.is_untouched(site):
            return self._checker.check(site)
        results = [self._checker.check(site, change) for change in Change.to(site, self._comparison)]
        return results[0]._replace(findings=in_every_comparison([each.findings for each in results]))

    def new_findings(self, site: Site, findings: list[Finding], basis: Basis) -> list[Finding]:
        present = findings
        for side in [] if self._comparison.reach.counts_all else self._sides:
            if findings and (earlier := side.commit.site_of(site)):
                if basis == Basis() and not side.commit.rules_changed and side.commit.is_same(site):
                    return []
                old = side.findings(earlier, findings[0].unit)
                findings = without_old(findings, old)
                if earlier.path == site.path:
                    findings = without_moved(findings, old, side.commit.difference.old_paths)
                if _may_be_renamed(findings, old, present):
                    units = side.commit.catalog.unit(earlier), self._checker.catalog.unit(site)
                    findings = without_retitled(without_renamed(findings, old, *units), old, *units)
                    recoded = units[0].files_not_in_utf8 ^ units[1].files_not_in_utf8
                    findings = without_handed_over(findings, old, present, recoded)
        return findings

    @property
    def doubts(self) -> list[str]:
        return [
            f"Old findings may be shown as new. In {side.commit.difference.commit[:12]}: {crash}"
            for side in self._sides
            for crash in side.crashes
        ]


def _may_be_renamed(new: list[Finding], old: list[Finding], present: list[Finding]) -> bool:
    """A finding of some rule came, and one went. Only then is it worth reading both sides."""
    rules, standing = {each.rule for each in new}, {(each.rule, each.identity) for each in present}
    return any(each.rule in rules and (each.rule, each.identity) not in standing for each in old)


class _EarlierSide:
    def __init__(self, commit: Earlier, current: Checker, options: Options) -> None:
        self.commit = commit
        self._current = current
        self._options = options
        self.crashes: list[str] = []

    def findings(self, site: Site, name_now: str) -> list[Finding]:
        """A renamed unit has lost its baseline entries, which must not make its faults new."""
        result = self._checker.check(site)
        self.crashes += result.crashes
        return [each for each in result.findings if each.unit != name_now or not self._baseline.absorbs(each)]

    @cached_property
    def _checker(self) -> Checker:
        catalog, current = self.commit.catalog, self._current
        sites = list(filter(None, map(self.commit.site_of, current.sites))) if self._options.history else []
        try:
            require_known_rules(catalog.project.config)
            return Checker(catalog, self._options, sites)
        except CannotCheck:  # the change mends a rule's name, or brings its plugin
            mended = catalog.over(catalog.project.source, current.catalog.project.config)
            return Checker(mended, self._options, sites)

    @cached_property
    def _baseline(self) -> Baseline:
        with contextlib.suppress(CannotCheck):
            if self._options.use_baseline:
                return read_baseline(self.commit.catalog.project.source)
        return Baseline()
