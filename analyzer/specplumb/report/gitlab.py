"""Findings as a GitLab Code Quality report."""

from specplumb.lint.result import Report
from specplumb.report.json_text import as_json

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(report: Report) -> str:
    return as_json(
        [
            {
                "description": f"{each.rule}: {each.message}",
                "check_name": each.name,
                "fingerprint": each.fingerprint,
                "severity": _SEVERITIES[each.level],
                "location": {
                    "path": report.place.from_top_level(each.span.path),
                    "lines": {"begin": each.span.line, "end": each.span.end_line},
                },
            }
            for each in report.findings
        ]
    )
