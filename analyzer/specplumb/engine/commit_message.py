"""Judges the message of the commit being made."""

from specplumb.engine.check import Report
from specplumb.engine.checker import Checker, Options
from specplumb.engine.comparison import Comparison
from specplumb.engine.project import Project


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
