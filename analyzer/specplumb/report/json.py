"""Findings as JSON. `schemas/check.schema.json` describes it."""

from typing import Any

from specplumb.lint.result import Report
from specplumb.model.finding import Finding
from specplumb.report import summary
from specplumb.report.json_text import as_json


def render(report: Report) -> str:
    return as_json(
        {
            "version": 1,
            "findings": [finding_data(each) for each in report.findings],
            "skipped": report.skipped + report.crashes,
            "stale_baseline": [entry._asdict() for entry in report.stale],
            "summary": summary.as_data(report),
        }
    )


def finding_data(finding: Finding) -> dict[str, Any]:
    fix = finding.fix
    return {
        "rule": finding.rule,
        "name": finding.name,
        "level": finding.level,
        "message": finding.message,
        "subject": finding.subject,
        **finding.span._asdict(),
        "related": [{"message": each.message, **each.span._asdict()} for each in finding.related],
        "fingerprint": finding.fingerprint,
        "fix": fix
        and {
            "title": fix.title,
            "safe": fix.safe,
            "edits": [{**each.span._asdict(), "text": each.text} for each in fix.edits],
        },
    }
