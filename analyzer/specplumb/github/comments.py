"""The text of review comments, and the marks by which they are known again."""

import re
from hashlib import sha256
from typing import NamedTuple

from specplumb.github.anchors import Anchor, Anchors
from specplumb.lint.edits import apply_edits
from specplumb.lint.result import Report
from specplumb.model.finding import Finding
from specplumb.report.escaping import code_span, for_markdown
from specplumb.report.markdown import ICONS

MAX_BODY = 65_536
SUMMARY = "summary"
_MOST_SUGGESTED_LINES = 20


def scope_id(report: Report) -> str:
    """Two runs that check different folders must not take each other's comments or alerts for stale."""
    places = sorted(report.place.from_top_level(path) for path in report.place.named or [""])
    return sha256(repr(places).encode()).hexdigest()[:8]


class Marks:
    """A mark opens a comment's body, where no quoted text can stand."""

    def __init__(self, report: Report) -> None:
        self._prefix = f"<!-- specplumb {scope_id(report)} "

    def mark(self, name: str) -> str:
        return f"{self._prefix}{name} -->\n"

    def name_in(self, body: str) -> str | None:
        return body[len(self._prefix) :].partition(" -->")[0] if body.startswith(self._prefix) else None


class Inline(NamedTuple):
    anchor: Anchor
    body: str

    def as_data(self) -> dict[str, object]:
        path, first, last = self.anchor
        start = {"start_line": first, "start_side": "RIGHT"} if first < last else {}
        return {"path": path, **start, "line": last, "side": "RIGHT", "body": self.body}


def inline_comment(finding: Finding, report: Report, anchors: Anchors, marks: Marks) -> Inline | None:
    """None if the finding lies outside the diff."""
    span = finding.span
    body = (
        f"{marks.mark(finding.fingerprint)}{ICONS[finding.level]} **{finding.rule}** ({finding.name}): "
        f"{for_markdown(finding.message[:2000])}\n"
    )
    for related in finding.related[:5]:
        body += (
            f"\n- {code_span(report.place.from_top_level(related.span.path))}: "
            f"{for_markdown(related.message[:200])}"
        )
    suggested = _suggestion(finding, anchors)
    if suggested and len((body + suggested.body).encode("utf-8", "replace")) < MAX_BODY:
        return suggested._replace(body=body + suggested.body)
    anchor = anchors.find(span.path, span.line, span.line)
    return Inline(anchor, body.rstrip()) if anchor else None


def _suggestion(finding: Finding, anchors: Anchors) -> Inline | None:
    """A suggestion replaces the whole commented lines, so the comment covers exactly those
    that the fix edits.
    """
    path, edits = finding.span.path, finding.fix.edits if finding.fix else ()
    if not edits or any(each.span.path != path for each in edits):
        return None
    first = min(finding.span.line, *(each.span.line for each in edits))
    last = max(finding.span.line, *(each.span.end_line - (each.span.end_column == 1) for each in edits))
    anchor = anchors.find(path, first, last) if last - first < _MOST_SUGGESTED_LINES else None
    if anchor is None:
        return None
    before = anchors.checked.of(path)
    after = apply_edits({path: "\n".join(before)}, [edits])[0][path].split("\n")
    lines = "".join(line + "\n" for line in after[first - 1 : len(after) - (len(before) - last)])
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", lines)), default=0))
    return Inline(anchor, f"\n\n{fence}suggestion\n{lines}{fence}")
