"""Findings as Markdown, for a job summary or a comment."""

import os
from collections.abc import Callable, Iterable
from urllib.parse import quote

from specplumb.lint.result import Report, stale_notice
from specplumb.model.finding import Finding, most_severe_first
from specplumb.model.text import Span
from specplumb.report import summary
from specplumb.report.changes import as_markdown
from specplumb.report.escaping import code_span, for_markdown, notice_for_markdown

ICONS = {"error": "❌", "warning": "⚠️", "note": "ℹ️"}
_JOB_SUMMARY_BYTES = 1_000_000
"""GitHub drops a summary of over 1 MiB whole."""
_MOST_CHANGE_BYTES = 30_000


def render(report: Report) -> str:
    return document(report, report.findings, _JOB_SUMMARY_BYTES)


def document(report: Report, findings: Iterable[Finding], limit: int, introduction: str = "") -> str:
    """The most severe findings first, as many as fit in `limit` bytes."""
    verdict = ("passed", "failed", "could not finish")[report.exit_code]
    parts = [
        f"## specplumb {verdict}\n\n{_changes(report, limit)}{summary.sentence(report)}\n\n{introduction}"
    ]
    notices = [*report.crashes, *filter(None, [stale_notice(report)]), *report.skipped]
    notices += report.changes.skipped if report.changes else []
    rows = [f"\n> Note: {notice_for_markdown(each[:500])}\n" for each in notices[:20]]
    link = _linker(report)
    ordered = most_severe_first(findings)
    room = limit - 200 - sum(len(each.encode("utf-8", "replace")) for each in [*parts, *rows])
    for shown, finding in enumerate(ordered):
        row = (
            f"- {ICONS[finding.level]} {link(finding.span)} **{finding.rule}** "
            f"{for_markdown(finding.message[:1000])}\n"
        )
        room -= len(row.encode("utf-8", "replace"))
        if room < 0:
            parts.append(f"- … and {len(ordered) - shown:,} more, which the job's log lists.\n")
            break
        parts.append(row)
    return "".join(parts + rows).rstrip() + "\n"


def _changes(report: Report, limit: int) -> str:
    """They leave most of the room to the findings."""
    if not (report.changes and any(report.changes)):
        return ""
    changes = as_markdown(report.changes, report.place.prefix, min(limit // 4, _MOST_CHANGE_BYTES))
    return f"### What changed\n\n{changes}\n### Findings\n\n"


def _linker(report: Report) -> Callable[[Span], str]:
    """Writes `path:line`, which in GitHub Actions links to the commit that was checked."""
    server, name = (os.environ.get(f"GITHUB_{each}") for each in ("SERVER_URL", "REPOSITORY"))
    commit = report.place.head if server and name else None

    def link(span: Span) -> str:
        path = report.place.from_top_level(span.path)
        label, file = code_span(f"{path}:{span.line}"), quote(path, errors="surrogateescape")
        return f"[{label}]({server}/{name}/blob/{commit}/{file}?plain=1#L{span.line})" if commit else label

    return link
