"""Definitions, references and the outline."""

from lsprotocol import types

from specplumb.lsp.cursor import Pointed
from specplumb.lsp.places import Places
from specplumb.messages import shorten
from specplumb.model.elements import is_made_up
from specplumb.model.schedule import Schedule
from specplumb.model.symbols import Symbol
from specplumb.model.unit import Unit
from specplumb.plans.ties import Ties

_KINDS = {"requirement": types.SymbolKind.Interface, "task": types.SymbolKind.Function}


def references(pointed: Pointed, places: Places, with_definition: bool) -> list[types.Location]:
    """A range that passes over an id, and a link to the group that holds a requirement, refer to it too."""
    unit, symbol = pointed.unit, pointed.symbol
    requirement = unit.requirement_by_id.get((symbol.scope, symbol.id)) if not symbol.space else None
    groups = (
        (unit.table.find(name, symbol.scope) for name in unit.groups_of(requirement)) if requirement else ()
    )
    members = (unit.table.find(name, symbol.scope, symbol.space) for name in _members(unit, symbol))
    spans = {link.span for each in (symbol, *groups, *members) if each for link in unit.table.links_to(each)}
    spans = spans | {symbol.span} if with_definition else spans - {symbol.span}
    return list(map(places.location, sorted(spans)))


def _members(unit: Unit, symbol: Symbol) -> list[str]:
    return [] if symbol.space else unit.members_of(symbol.id, symbol.scope)


def outline(path: str, places: Places) -> list[types.DocumentSymbol]:
    """Each element below its group or its parent."""
    top: list[types.DocumentSymbol] = []
    for site in places.workspace.sites_of(path):
        unit = places.workspace.catalog.unit(site)
        ties = Ties(unit, Schedule(unit))
        above: dict[tuple[str, str, str], list[tuple[types.DocumentSymbol, list[types.DocumentSymbol]]]] = {}
        for symbol in sorted(
            (each for each in unit.symbols if each.span.path == path), key=_in_reading_order
        ):
            selected, extent = places.range(symbol.span), places.range(symbol.extent)
            children: list[types.DocumentSymbol] = []
            entry = types.DocumentSymbol(
                name=_name(symbol),
                detail=ties.status(symbol) or symbol.kind,
                kind=_KINDS.get(symbol.kind, types.SymbolKind.Object),
                range=_around(selected, extent),
                selection_range=selected,
                children=children,
            )
            holders = above.get((symbol.space, symbol.scope, symbol.group), [])
            (holders[-1][1] if holders else top).append(entry)
            for holder, _ in holders:
                holder.range = _around(holder.range, entry.range)
            above[symbol.key] = [*holders, (entry, children)]
    return top


def _in_reading_order(symbol: Symbol) -> tuple[int, int, bool]:
    return symbol.span.line, symbol.span.column, bool(symbol.group)


def _name(symbol: Symbol) -> str:
    """Never empty, which VS Code refuses."""
    shown = "" if is_made_up(symbol.id) or symbol.id.lower() == symbol.title.lower() else symbol.id
    return shorten(f"{shown} {symbol.title}") or symbol.kind


def _around(one: types.Range, other: types.Range) -> types.Range:
    return types.Range(min(one.start, other.start), max(one.end, other.end))
