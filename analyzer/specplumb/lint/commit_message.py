"""Judges the message of the commit being made."""

from specplumb.changes.comparison import Comparison
from specplumb.lint.checker import Checker, Options
from specplumb.lint.run import Report
from specplumb.project.project import Project


def check_message(project: Project, message: str) -> Report:
    options = Options(use_baseline=False, use_cache=False)
    report = Report(project, options)
    checker, comparison = Checker(project, options), Comparison(project, options)
    parent = comparison.parents[0] if comparison.parents else None
    for site in project.discovery.units_of(comparison.changed):
        if any(rule.stage == "message" for rule in checker.selection.rules(site.format, judging_change=True)):
            change = comparison.change(parent, parent.site_of(site) if parent else None)
            result = checker.check(site, change._replace(message=message))
            report.counted += result.findings
            report.skipped += result.skipped
            report.crashes += result.crashes
    return report
