"""What a report has to say on standard error."""

from specplumb.cli.console import warn
from specplumb.lint.result import Report, stale_notice


def say_what_was_skipped(report: Report) -> None:
    for reason in report.skipped:
        warn("skipped", reason)
    for crash in report.crashes:
        warn("error", crash)
    if notice := stale_notice(report):
        warn("note", notice)
