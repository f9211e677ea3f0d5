"""Gathers what the HTML page shows."""

from collections.abc import Iterable

from specplumb.lint.result import Options
from specplumb.lint.run import check
from specplumb.lint.source_lines import SourceLines
from specplumb.model.code_links import CodeLinks
from specplumb.model.unit import Unit
from specplumb.plans.briefs import wording
from specplumb.project.catalog import Catalog
from specplumb.report import trace_html
from specplumb.report.trace_html.outline import Outline, Texts, outline_of


def trace_page(catalog: Catalog, units: Iterable[Unit], code: CodeLinks | None) -> str:
    lines = SourceLines(catalog.project.source)

    def with_texts(outline: Outline) -> tuple[Outline, Texts]:
        wordings = {each.span: wording(each, lines) for each in outline.unit.requirements}
        return outline, Texts(wordings, {each: lines.excerpt(each) for each in outline.extents()})

    report = check(catalog, Options(with_progress=True))
    return trace_html.render(
        (with_texts(outline_of(each, code)) for each in units), report, code and code.tally
    )
