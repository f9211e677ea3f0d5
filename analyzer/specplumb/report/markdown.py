"""Findings as Markdown, for a job summary or a comment."""

import os
from collections.abc import Iterable
from urllib.parse import quote

from specplumb.engine.check import Report, stale_notice
from specplumb.model.finding import RANK, Finding
from specplumb.model.text import Span
from specplumb.report import summary
from specplumb.report.escaping import code_span, for_markdown

ICONS = {"error": "❌", "warning": "⚠️", "note": "ℹ️"}
_JOB_SUMMARY_BYTES = 1_000_000
"""GitHub drops a summary of over 1 MiB whole."""


def render(report: Report) -> str:
    return document(report, report.findings, _JOB_SUMMARY_BYTES)


def document(report: Report, findings: Iterable[Finding], limit: int, introduction: str = "") -> str:
    """The most severe findings first, as many as fit in `limit` bytes."""
    verdict = ("passed", "failed", "could not finish")[report.exit_code]
    parts = [f"## specplumb {verdict}\n\n{summary.sentence(report)}\n\n{introduction}"]
    notices = [*report.crashes, *filter(None, [stale_notice(report)]), *report.skipped]
    rows = [f"\n> Note: {for_markdown(each[:500])}\n" for each in notices[:20]]
    ordered = sorted(findings, key=lambda each: -RANK[each.level])
    room = limit - 200 - sum(len(each.encode("utf-8", "replace")) for each in [*parts, *rows])
    for shown, finding in enumerate(ordered):
        row = (
            f"- {ICONS[finding.level]} {link(report, finding.span)} **{finding.rule}** "
            f"{for_markdown(finding.message[:1000])}\n"
        )
        room -= len(row.encode("utf-8", "replace"))
        if room < 0:
            parts.append(f"- … and {len(ordered) - shown:,} more, which the job's log lists.\n")
            break
        parts.append(row)
    return "".join(parts + rows).rstrip() + "\n"


def link(report: Report, span: Span) -> str:
    """`path:line`, which in GitHub Actions links to the commit that was checked."""
    path = report.project.from_top_level(span.path)
    label = code_span(f"{path}:{span.line}")
    server, repository, commit = (
        os.environ.get(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY", "SHA")
    )
    if not (server and repository and commit):
        return label
    file = quote(path, errors="surrogateescape")
    return f"[{label}]({server}/{repository}/blob/{commit}/{file}?plain=1#L{span.line})"
