"""Findings for people to read.

Colours are always written; the command strips them where they do not belong.
"""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING
from unicodedata import combining, east_asian_width

from click import style

from specplumb.lint.result import Report
from specplumb.messages import counted
from specplumb.report import summary
from specplumb.report.escaping import for_terminal

if TYPE_CHECKING:
    from specplumb.model.finding import Finding
    from specplumb.model.text import Span

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_EXCERPT_WIDTH = 100
_FIRST_FEW = 5


def render(report: Report) -> str:
    text = render_findings(report) + style(summary.sentence(report), bold=True) + "\n"
    if report.fix_command:
        fixes = sum(bool(each.fix and each.fix.safe) for each in report.findings)
        text += f"To fix {counted(fixes, 'finding')}, run: {for_terminal(report.fix_command)}\n"
    return text


def render_findings(report: Report) -> str:
    """The first few of a rule in a file, and a count of the rest."""
    findings = report.findings
    totals = Counter(map(_kind, findings))
    seen: Counter[tuple[str, str, str]] = Counter()
    parts = []
    for each in findings:
        seen[kind := _kind(each)] += 1
        if report.options.shows_all or seen[kind] <= _FIRST_FEW or totals[kind] == _FIRST_FEW + 1:
            parts.append(render_finding(each, report))
        elif seen[kind] == _FIRST_FEW + 1:
            rest = counted(totals[kind] - _FIRST_FEW, f"more {each.rule} {each.level}")
            parts.append(f"{style(for_terminal(each.span.path), bold=True)}: {rest} (--show-all)\n")
    return "".join(part + "\n" for part in parts)


def render_finding(finding: "Finding", report: Report) -> str:
    line = report.lines[finding.span.path, finding.span.line].rstrip()
    return "".join(each + "\n" for each in _finding(finding, line))


def _kind(finding: "Finding") -> tuple[str, str, str]:
    return finding.span.path, finding.rule, finding.level


def place(span: "Span") -> str:
    return f"{span.path}:{span.line}:{span.column}"


def _finding(finding: "Finding", line: str) -> Iterator[str]:
    span, colour = finding.span, _COLOURS[finding.level]
    label = style(f"{finding.level} {finding.rule}", fg=colour, bold=True)
    yield f"{style(for_terminal(place(span)), bold=True)}: {label} {for_terminal(finding.message)}"
    margin = " " * max(4, len(str(span.line)))
    if line:
        end = span.end_column - 1 if span.end_line == span.line else len(line)
        before, marked, after = _excerpt(line, span.column - 1, end)
        yield style(f"{span.line:>4} | ", dim=True) + for_terminal(before + marked + after)
        yield (
            style(f"{margin} | ", dim=True)
            + " " * _width(before)
            + style("^" * max(1, _width(marked)), fg=colour)
        )
    notes = [f"{place(related.span)}: {related.message}" for related in finding.related]
    if finding.fix and finding.fix.safe:
        notes.append(f"fix: {finding.fix.title}")
    for note in notes:
        yield style(f"{margin} = ", dim=True) + for_terminal(note)


def _excerpt(line: str, start: int, end: int) -> tuple[str, str, str]:
    """The text before, in and after the span, cut to one screen line."""
    first = max(0, min(start - 30, len(line) - _EXCERPT_WIDTH)) if end > _EXCERPT_WIDTH else 0
    last = first + _EXCERPT_WIDTH
    return (
        "…" * (first > 0) + line[first:start],
        line[start : min(end, last)],
        line[end:last] + "…" * (last < len(line)),
    )


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(each) else 2 if east_asian_width(each) in "WF" else 1 for each in text)
