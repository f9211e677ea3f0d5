"""Which definition a name on the command line means, and whether it can be renamed."""

from collections.abc import Iterable

from specplumb.errors import CannotCheck
from specplumb.lint.source_lines import SourceLines
from specplumb.model.elements import is_made_up
from specplumb.model.symbols import Symbol
from specplumb.model.unit import Unit
from specplumb.readers.ids import loose_form


def original(unit: Unit, symbol: Symbol) -> Symbol:
    """A definition may only restate another, as a MODIFIED requirement does."""
    restated = (unit.table.target(each) for each in (*unit.links, *unit.echoes) if each.span == symbol.span)
    same = (each for each in restated if each and each.id == symbol.id and each.kind == symbol.kind)
    return next(same, None) or unit.table.find(symbol.id, symbol.scope, symbol.space) or symbol


def is_a_position(symbol: Symbol, lines: SourceLines) -> bool:
    """Among numbered items, one that is written out as T001 has a name all the same."""
    written = lines.at(symbol.span)
    is_counted = symbol.id.isdigit() and symbol.id not in written  # a heading that has no number
    is_named = written == symbol.id and any(map(str.isalpha, symbol.id))
    return is_made_up(symbol.id) or is_counted or (symbol.positional and not is_named)


def require_renamable(unit: Unit, symbol: Symbol, lines: SourceLines) -> None:
    if is_a_position(symbol, lines):
        raise CannotCheck(
            f"{symbol.id} is a positional id: it says where an item stands, and changes by moving the item. "
            "Move it and number the list again; `specplumb check --base HEAD --fix` then repairs the "
            "references to criteria."
        )
    for defect in (each for file in unit.files for each in file.defects if each.level == "error"):
        raise CannotCheck(
            f"{defect.span.path}:{defect.span.line} may name {symbol.id}, and must be mended first. "
            + defect.message
        )


def require_free(unit: Unit, symbol: Symbol, new_ids: Iterable[str], own: set[tuple[str, str, str]]) -> None:
    """`own` are the keys that the rename gives up."""
    wanted = {loose_form(each): each for each in new_ids}
    for each in unit.symbols:
        if (
            each.key[:2] == symbol.key[:2]
            and each.key not in own
            and (new := wanted.get(loose_form(each.id)))
        ):
            spelt = "" if new == each.id else f" as {each.id}"
            raise CannotCheck(f"{new} is taken: {each.span.path}:{each.span.line} defines it{spelt}.")
