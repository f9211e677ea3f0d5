"""Judges the message of the commit being made."""

from specplumb.changes.change import Change
from specplumb.changes.comparison import Comparison
from specplumb.lint.checker import Checker
from specplumb.lint.result import Options, Report
from specplumb.lint.unit_loop import add_excerpts
from specplumb.project.catalog import Catalog


def check_message(catalog: Catalog, lines: list[str]) -> Report:
    options = Options(use_baseline=False, use_cache=False)
    report = Report(catalog.project, options)
    checker, comparison = Checker(catalog, options), Comparison(catalog)
    marks = comparison.repository.comment_marks()
    message = "\n".join(line for line in lines if not line.startswith(marks)).strip()
    for site in catalog.discovery.units_of(comparison.changed):
        if checker.selection.rules(site.format, ("message",)):
            result = checker.run(site, ("message",), Change.to(site, comparison)[0]._replace(message=message))
            report.counted += result.findings
            report.skipped += result.skipped
            report.crashes += result.crashes
    add_excerpts(report, catalog)
    return report
