"""What the page shows of one unit, and the texts that have to be read for it."""

from typing import NamedTuple

from specplumb.lint.result import spec_holding
from specplumb.model.code_links import CodeLinks, Test, tests_among
from specplumb.model.elements import Requirement, Task
from specplumb.model.schedule import Schedule
from specplumb.model.symbols import Symbol
from specplumb.model.text import END_OF_FILE, Span
from specplumb.model.unit import Spec, Unit
from specplumb.plans.ties import Tie, Ties
from specplumb.sources.paths import basename

_MOST_AWAITED = 8
_MOST_QUOTED = 30


class Item(NamedTuple):
    """Anything that gets a row."""

    symbol: Symbol
    element: Requirement | Task | None
    ties: list[Tie]
    """Other than those that are drawn as lines."""
    tests: list[Test] | None = None
    """Those that cite it; None if the code was not looked at."""
    test: Test | None = None
    """If it is one itself."""


class Outline(NamedTuple):
    unit: Unit
    schedule: Schedule
    specs: list[tuple[Spec, list[Item]]]
    code: CodeLinks | None

    def extents(self) -> list[Span]:
        """Those to quote, file by file."""
        items = [item for _, held in self.specs for item in held]
        own = (each.symbol.extent for each in items if not isinstance(each.element, Requirement))
        passages = (tie.extent for each in items for tie in each.ties if tie.extent and not tie.id)
        return sorted(set(map(_whole_lines, (*own, *passages))))


class Texts(NamedTuple):
    wordings: dict[Span, str]
    """Of each requirement, by its span."""
    excerpts: dict[Span, str]
    """Of each of an outline's extents."""

    def at(self, extent: Span) -> str:
        return self.excerpts[_whole_lines(extent)]

    def of(self, item: Item) -> str:
        is_requirement = isinstance(item.element, Requirement)
        return self.wordings[item.symbol.span] if is_requirement else self.at(item.symbol.extent)


def outline_of(unit: Unit, code: CodeLinks | None) -> Outline:
    schedule = Schedule(unit)
    ties = Ties(unit, schedule)
    specs = unit.as_specs()
    items: dict[str, list[Item]] = {each.path: [] for each in specs}
    for symbol in dict.fromkeys(unit.symbols):
        items[spec_holding(symbol.span.path, items)].append(_item(symbol, ties, schedule))
    if code:
        items = {path: _with_code(unit, held, code) for path, held in items.items()}
    # Where there is nothing to draw, the documents themselves are shown.
    drawn = {each.path for each in specs if each.requirements or each.tasks}
    for symbol in _files(unit):
        if (holder := spec_holding(symbol.span.path, items)) not in drawn:
            items[holder].append(Item(symbol._replace(id=_name(symbol.span.path, holder)), None, []))
    shown = [each for each in specs if items[each.path] or each.is_a_plan] or specs
    return Outline(unit, schedule, [(each, items[each.path]) for each in shown], code)


def _item(symbol: Symbol, ties: Ties, schedule: Schedule) -> Item:
    element = ties.element(symbol)
    if not isinstance(element, Task):
        found = [each for each in ties.of(symbol) if not (element and each.relation == "traced by")]
        return Item(symbol, element, found)
    # All the ties of every task would repeat those of its criteria, and grow with their product.
    awaited = (
        Tie("after", each.id, each.span, each.extent) for each in schedule.of(element).awaited[:_MOST_AWAITED]
    )
    return Item(symbol, element, [*awaited, *ties.background(element)])


def _with_code(unit: Unit, items: list[Item], code: CodeLinks) -> list[Item]:
    """Each test gets a row in every spec that it cites. Other code is only quoted."""
    cited: list[Item] = []
    tests: dict[Test, None] = {}
    for item in items:
        cites = code.of(unit, item.symbol)
        lines = [_whole_lines(each.span) for each in cites if not each.test][:_MOST_QUOTED]
        ties = [*item.ties, *(Tie("code", "", each, each) for each in lines)]
        cited.append(item._replace(ties=ties, tests=tests_among(cites)))
        tests |= dict.fromkeys(tests_among(cites))
    return [*cited, *(Item(_symbol_of(each), None, [], test=each) for each in tests)]


def _symbol_of(test: Test) -> Symbol:
    path, line, _, last, _ = test.extent
    extent = Span(path, line, 1, min(last, line + _MOST_QUOTED))
    return Symbol(basename(path), Span(path, line), extent, "test", test.title)


def _files(unit: Unit) -> list[Symbol]:
    """Those that are not an element as a whole."""
    paths = {each.path for each in unit.files} | {each.path for each in unit.parts().values()}
    paths -= {each.extent.path for each in unit.symbols if each.extent.end_line == END_OF_FILE}
    return [Symbol(path, Span(path), Span(path, end_line=END_OF_FILE), "file") for path in sorted(paths)]


def _name(path: str, spec_path: str) -> str:
    return basename(path) if path == spec_path else path.removeprefix(f"{spec_path}/")


def _whole_lines(extent: Span) -> Span:
    """So that a line with many ids on it is quoted once."""
    return Span(extent.path, extent.line, 1, extent.end_line)
