"""What the cursor stands on."""

from typing import NamedTuple

from lsprotocol import types

from specplumb.lsp.places import Places
from specplumb.model.site import Site
from specplumb.model.symbols import Link, Symbol
from specplumb.model.text import Span
from specplumb.model.unit import Unit


class Pointed(NamedTuple):
    site: Site
    unit: Unit
    span: Span
    """What is written there."""
    symbol: Symbol
    """What it means."""


def pointed_at(places: Places, path: str, position: types.Position) -> Pointed | None:
    """A cursor just behind an id counts as on it."""
    line, column = places.point(path, position)
    for site in places.workspace.sites_of(path):
        unit = places.workspace.catalog.unit(site)
        found = unit.table.at(path, line, column) or unit.table.at(path, line, column - 1)
        symbol = unit.table.target(found) if isinstance(found, Link) else found
        if found and symbol:
            return Pointed(site, unit, found.span, symbol)
    return None
