"""The places in code that write an id. A rename lists them, and leaves them alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.code.linking import all_units, link_code
from specplumb.code.remarks import CodeFile
from specplumb.model.site import Site
from specplumb.model.symbols import Symbol
from specplumb.model.text import Span
from specplumb.project.catalog import Catalog
from specplumb.project.code_search import CodeSearch
from specplumb.renaming.mentions import is_distinctive


class InCode(NamedTuple):
    cited: list[Span]
    """Of the element and its members."""
    doubtful: list[Span]
    """Nothing tells whose id these mean."""


def citations(catalog: Catalog, site: Site, symbol: Symbol) -> InCode:
    unit = catalog.unit(site)
    code = link_code(catalog.project, all_units(catalog, [unit]))
    members = (each for each in unit.symbols if (each.space, each.scope, each.group) == symbol.key)
    renamed = [symbol, *(each for each in members if each.id.startswith(symbol.id))]
    cited = [cite.span for each in renamed for cite in code.cites.get((each.span, each.id), ())]
    # A bare number may as well be a task's.
    ids = {each.id for each in renamed if not each.id.isdigit()}
    doubtful = [span for span, written in code.unresolved if written in ids]
    resolved = {cite.span[:3] for cites in code.cites.values() for cite in cites}
    doubtful += [each for each in _occurrences(catalog, symbol.id) if each[:3] not in resolved]
    return InCode(*([each for each in spans if each.path not in site.files] for spans in (cited, doubtful)))


def _occurrences(catalog: Catalog, name: str) -> Iterator[Span]:
    """Also in a form or a place that is not taken for a citation."""
    if not is_distinctive(name) or len(name) < 3:
        return
    whole = re.compile(rf"(?<![A-Za-z0-9-]){re.escape(name)}(?![A-Za-z0-9]|[-:][a-z0-9])")
    for path, text in CodeSearch(re.sub("[^A-Za-z0-9-]", ".+", name)).files(catalog.project):
        file = CodeFile(path, text)
        yield from (file.span(*each.span()) for each in whole.finditer(text))
