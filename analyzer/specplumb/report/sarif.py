"""Findings as SARIF 2.1.0, within what GitHub code scanning accepts."""

import re
from functools import partial
from typing import Any
from urllib.parse import quote

import sarif_om as om

from specplumb import __version__
from specplumb.lint.registry import registry_for
from specplumb.lint.result import Report
from specplumb.lint.rule import Rule
from specplumb.model.finding import Finding
from specplumb.model.levels import RANK
from specplumb.model.text import Span
from specplumb.report.json_text import as_json

MAX_RESULTS = 25_000
"""GitHub rejects a run with more."""
_MAX_DESCRIPTION = 1_024
_MAX_RELATED = 10
_SEVERITIES = {"error": "error", "warning": "warning", "note": "recommendation"}


def render(report: Report) -> str:
    # Code scanning closes every alert that an upload lacks, so a pull request's must hold the old
    # findings too.
    findings = report.visible(report.counted + report.old) if report.options.base else report.findings
    notices = [("warning", each) for each in report.skipped] + [("error", each) for each in report.crashes]
    if len(findings) > MAX_RESULTS:
        notices.append(
            ("warning", f"Only the {MAX_RESULTS:,} most severe of {len(findings):,} findings are included.")
        )
        new = {each.fingerprint for each in report.counted}
        findings = report.visible(
            sorted(findings, key=lambda each: (-RANK[each.level], each.fingerprint not in new))[:MAX_RESULTS]
        )
    rules = registry_for(report.place.plugins).all()
    indexes = {rule.code: index for index, rule in enumerate(rules)}
    run = om.Run(
        tool=om.Tool(
            driver=om.ToolComponent(
                name="specplumb", semantic_version=__version__, rules=list(map(_rule, rules))
            )
        ),
        column_kind="utf16CodeUnits",
        invocations=[
            om.Invocation(
                execution_successful=not report.crashes,
                tool_execution_notifications=[
                    om.Notification(level=level, message=_message(text)) for level, text in notices
                ],
            )
        ],
        results=[_result(each, indexes[each.rule], report) for each in findings],
    )
    log = om.SarifLog(schema_uri="https://json.schemastore.org/sarif-2.1.0.json", version="2.1.0", runs=[run])
    return as_json(_plain(log))


def _rule(rule: Rule) -> Any:
    level = "warning" if rule.level == "off" else rule.level
    return om.ReportingDescriptor(
        id=rule.code,
        name=rule.name,
        short_description=om.MultiformatMessageString(text=_braces(rule.summary)[:_MAX_DESCRIPTION]),
        full_description=om.MultiformatMessageString(
            text=_braces(" ".join(rule.description.split()))[:_MAX_DESCRIPTION]
        ),
        help=om.MultiformatMessageString(text=rule.doc, markdown=rule.doc),
        default_configuration=om.ReportingConfiguration(level=level, enabled=rule.level != "off"),
        properties={"tags": ["specification", rule.family], "problem.severity": _SEVERITIES[level]},
    )


def _result(finding: Finding, rule_index: int, report: Report) -> Any:
    place = partial(_place, report)
    line_hash = report.line_hashes.get((finding.span.path, finding.span.line))
    related = list(enumerate(finding.related[:_MAX_RELATED], 1))
    # GitHub shows a related location only where the message links to it.
    links = "".join(f" See [{_escaped(each.message)}]({number})." for number, each in related)
    return om.Result(
        rule_id=finding.rule,
        rule_index=rule_index,
        level=finding.level,
        message=om.Message(text=_escaped(finding.message) + links),
        locations=[om.Location(physical_location=place(finding.span))],
        related_locations=[
            om.Location(id=number, physical_location=place(each.span), message=_message(each.message))
            for number, each in related
        ]
        or None,
        partial_fingerprints={"specplumb/v1": finding.fingerprint}
        | ({"primaryLocationLineHash": line_hash} if line_hash else {}),
    )


def _place(report: Report, span: Span) -> Any:
    def utf16(line: int, column: int) -> int:
        before = report.lines[span.path, line][: column - 1]
        return column if before.isascii() else column + sum(ord(each) > 0xFFFF for each in before)

    return om.PhysicalLocation(
        artifact_location=om.ArtifactLocation(
            uri=quote(report.place.from_top_level(span.path), errors="surrogateescape")
        ),
        region=om.Region(
            start_line=span.line,
            start_column=utf16(span.line, span.column),
            end_line=span.end_line,
            end_column=utf16(span.end_line, span.end_column),
        ),
    )


def _message(text: str) -> Any:
    return om.Message(text=_escaped(text))


def _escaped(text: str) -> str:
    """Brackets could form a link, and braces a placeholder."""
    return _braces(re.sub(r"[\[\]\\]", r"\\\g<0>", text))


def _braces(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _plain(value: Any) -> Any:
    """sarif-om has no serialiser. Defaults are left out, but for `level`, which readers look for."""
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if not hasattr(value, "__attrs_attrs__"):
        return value
    data = {}
    for field in value.__attrs_attrs__:
        given = getattr(value, field.name)
        default = field.default.factory() if hasattr(field.default, "factory") else field.default
        if given is not None and (given != default or field.name == "level"):
            data[field.metadata["schema_property_name"]] = _plain(given)
    return data
