"""Findings as GitHub Actions annotations."""

from collections import Counter

from specplumb.lint.result import Report
from specplumb.model.finding import Finding, most_severe_first
from specplumb.report import summary
from specplumb.report.escaping import for_terminal
from specplumb.report.text import place

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_SHOWN_PER_LEVEL = 10
_MAX_MESSAGE = 4_096


def render(report: Report) -> str:
    findings = most_severe_first(report.findings)
    lines = [annotation("error", crash) for crash in report.crashes] + [
        _annotate(each, report) for each in findings
    ]
    if max(Counter(each.level for each in findings).values(), default=0) > _SHOWN_PER_LEVEL:
        lines.append(f"GitHub shows {_SHOWN_PER_LEVEL} annotations of each level; this log has them all.")
    return "".join(line + "\n" for line in [*lines, summary.sentence(report)])


def annotation(command: str, message: str, **properties: object) -> str:
    settings = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
    return (
        f"::{command} {settings}".rstrip() + "::" + for_terminal(message)[:_MAX_MESSAGE].replace("%", "%25")
    )


def _annotate(finding: Finding, report: Report) -> str:
    span = finding.span._replace(path=report.place.from_top_level(finding.span.path))
    columns = {"col": span.column, "endColumn": span.end_column} if span.line == span.end_line else {}
    # The log shows the message alone, so it names the place too.
    message = f"{place(span)}: {finding.rule} {finding.message}"
    title = f"specplumb {finding.rule} ({finding.name})"
    return annotation(
        _COMMANDS[finding.level],
        message,
        file=span.path,
        line=span.line,
        endLine=span.end_line,
        **columns,
        title=title,
    )


def _property(value: str) -> str:
    for character in "%\r\n:,":
        value = value.replace(character, f"%{ord(character):02X}")
    return for_terminal(value)
