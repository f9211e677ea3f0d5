"""The counts that close a report."""

from collections import Counter
from typing import Any

from specplumb.formats import all_formats
from specplumb.lint.result import Report
from specplumb.messages import counted


def as_data(report: Report) -> dict[str, Any]:
    shown = Counter(finding.level for finding in report.findings)
    return {
        "units": len(report.sites),
        "files": sum(len(site.files) for site in report.sites),
        "requirements": report.read["requirement"],
        "tasks": report.read["task"],
        "errors": shown["error"],
        "warnings": shown["warning"],
        "notes": shown["note"],
        "hidden": len(report.counted) - shown.total(),
        "old": len(report.visible(report.old)),
        "baselined": report.baselined,
        "suppressed": report.suppressed,
        "stale_baseline_entries": len(report.stale),
        "passed": report.exit_code == 0,
    }


def what_was_read(report: Report) -> str:
    units = [each.noun for each in all_formats().values()]
    nouns = sorted((noun for noun in report.read if report.read[noun]), key=lambda noun: noun not in units)
    return ", ".join(counted(report.read[noun], noun) for noun in nouns)


def sentence(report: Report, with_hidden: bool = True) -> str:
    if not report.sites:
        return "No spec to check."
    shown = Counter(finding.level for finding in report.findings)
    hidden = Counter(finding.level for finding in report.counted) - shown
    tally = ", ".join(counted(shown[level], level) for level in ("error", "warning", "note") if shown[level])
    old = len(report.visible(report.old))
    asides = [
        *(
            f"{counted(number, level)} (--level {level})"
            for level, number in sorted(hidden.items(), reverse=True)
            if with_hidden
        ),
        *([f"{counted(old, 'finding')} from before this change"] if old else []),
        *([f"{report.baselined:,} in the baseline"] if report.baselined else []),
        *([f"{report.suppressed:,} suppressed"] if report.suppressed else []),
    ]
    verdict = tally or ("incomplete" if report.crashes else "no new findings" if old else "no findings")
    return f"Checked {what_was_read(report)}: {verdict}." + (
        f" Not shown: {', '.join(asides)}." if asides else ""
    )
