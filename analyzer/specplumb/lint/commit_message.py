"""Judges the message of the commit being made."""

from specplumb.changes.comparison import Comparison
from specplumb.lint.checker import Checker
from specplumb.lint.result import Options, Report
from specplumb.lint.unit_loop import add_excerpts
from specplumb.project.catalog import Catalog


def check_message(catalog: Catalog, message: str) -> Report:
    options = Options(use_baseline=False, use_cache=False)
    report = Report(catalog.project, options)
    checker, comparison = Checker(catalog, options), Comparison(catalog)
    for site in catalog.discovery.units_of(comparison.changed):
        if checker.selection.rules(site.format, ("message",)):
            result = checker.run(site, ("message",), comparison.changes_to(site)[0]._replace(message=message))
            report.counted += result.findings
            report.skipped += result.skipped
            report.crashes += result.crashes
    add_excerpts(report, catalog)
    return report
