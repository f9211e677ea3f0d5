"""Small pieces of HTML. All users' text passes through `text`."""

from html import escape

from specplumb.model.finding import Finding
from specplumb.report.escaping import for_terminal


def text(value: str) -> str:
    return escape(for_terminal(value))


def finding_list(findings: list[Finding]) -> str:
    items = (
        f'<li><span class="badge {each.level}">{each.level} {text(each.rule)}</span> {text(each.message)} '
        f'<span class="place">{text(each.span.path)}:{each.span.line}</span></li>'
        for each in findings
    )
    return f'<ul class="findings">{"".join(items)}</ul>' if findings else ""
