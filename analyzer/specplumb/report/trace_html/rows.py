"""A row for each element of a unit: what can be linked to, searched for and selected."""

from collections.abc import Iterator
from typing import NamedTuple

from specplumb.messages import listed, shorten
from specplumb.model.code_links import Result, overall
from specplumb.model.elements import Requirement
from specplumb.model.symbols import Symbol
from specplumb.model.unit import Spec, Unit
from specplumb.report.trace_html.anchors import Anchors
from specplumb.report.trace_html.outline import Item, Outline, Texts
from specplumb.report.trace_marks import Mark, mark_of
from specplumb.sources.paths import basename

_LONGEST_TITLE = 200


class Row(NamedTuple):
    number: int
    """Unique within the page. The script knows it by this."""
    anchor: str
    item: Item
    scope: str
    """Within its spec."""
    title: str
    text: str
    mark: str
    """Empty for what is no part of a plan of work."""
    status: str
    """As its author states it, if it has no mark."""
    remark: str

    @property
    def symbol(self) -> Symbol:
        return self.item.symbol

    @property
    def result(self) -> Result | None:
        """That of the tests which cite it."""
        return overall(each.result for each in self.item.tests or ())

    @property
    def lacks_a_test(self) -> bool:
        return self.item.tests == [] and isinstance(self.item.element, Requirement)


def rows_by_spec(
    outline: Outline, texts: Texts, anchors: Anchors, numbers: Iterator[int]
) -> list[tuple[Spec, list[Row]]]:
    statuses, links = outline.unit.stated_statuses(), _links_by_owner(outline.unit)

    def row(spec: Spec, item: Item) -> Row:
        symbol, text = item.symbol, texts.of(item)
        scope = _scope_within(spec, symbol.scope)
        if item.test:
            mark = Mark(item.test.result or "")
        elif not spec.is_a_plan:
            mark = Mark(remark=listed(links.get(symbol.id, []), 4))
        else:
            mark = mark_of(item.element, outline.schedule) if item.element else Mark()
        return Row(
            next(numbers),
            anchors.of_element(spec.path or ".", symbol.kind, *_address(item, scope)),
            item,
            scope,
            _title(symbol, text),
            text,
            mark.name,
            statuses.get(symbol.span, ""),
            mark.remark,
        )

    return [(spec, [row(spec, each) for each in items]) for spec, items in outline.specs]


def _address(item: Item, scope: str) -> tuple[str, str]:
    return (item.test.extent.path, item.test.title) if item.test else (scope, item.symbol.id)


def _scope_within(spec: Spec, scope: str) -> str:
    """The scopes of an OpenSpec change all start with its name."""
    name, _, rest = scope.partition("/")
    return rest if spec.is_a_plan and name == basename(spec.path) else scope


def _title(symbol: Symbol, text: str) -> str:
    """A row of a table has no title but its cells."""
    title = symbol.title or (text[: 2 * _LONGEST_TITLE].strip("| ") if text.startswith("|") else "")
    return "" if title.casefold() == symbol.id.casefold() else shorten(title, _LONGEST_TITLE)


def _links_by_owner(unit: Unit) -> dict[str, list[str]]:
    links: dict[str, list[str]] = {}
    for each in unit.links:
        links.setdefault(each.owner, []).append(f"{each.relation} {each.id}")
    return links
