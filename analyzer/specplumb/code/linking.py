"""From the code and the reports of its tests to the links that `--code` shows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from specplumb.code.features import Features
from specplumb.code.mentions import Mention, MentionFinder
from specplumb.code.outline import Definition
from specplumb.code.remarks import CodeFile
from specplumb.code.resolving import Resolver
from specplumb.code.results import Case, Results
from specplumb.model.code_links import Cite, CodeLinks, Tally, Test
from specplumb.model.symbols import Symbol
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog
from specplumb.project.code_search import CodeSearch, text_of_code
from specplumb.project.opening import Project
from specplumb.sources.paths import basename


class _Found(NamedTuple):
    symbol: Symbol
    span: Span
    file: CodeFile | None
    """None in code that is no test."""
    definition: Definition | None = None
    is_of_the_file: bool = False


def all_units(catalog: Catalog, known: Sequence[Unit] = ()) -> list[Unit]:
    """Those in the usual places and those that the user named. `known` are not read again."""
    project, discovery = catalog.project, catalog.discovery
    named = (site for path in project.named for site in discovery.units_named(path))
    read = {(each.format, each.path): each for each in known}
    sites = sorted({*discovery.units_of(project.source.paths), *named})
    return [read.get((each.format, each.path)) or catalog.unit(each) for each in sites]


def link_code(project: Project, units: Sequence[Unit], cases: list[Case] | None = None) -> CodeLinks:
    """`units` must be all that there are, or an id would seem to be one feature's alone."""
    unresolved: list[tuple[Span, str]] = []
    cited = list(_citations(project, Features(units), unresolved))
    files = {each.file.path: each.file for each in cited if each.file}
    found = [*cited, *(each for unit in units for each in _listed_scenarios(project, unit, files))]
    results = Results(cases or [], files, project.source)
    cites: dict[tuple[Span, str], list[Cite]] = {}
    for each in found:
        cites.setdefault((each.symbol.span, each.symbol.id), []).append(Cite(each.span, _test(each, results)))
    resolved = len({each.span for each in cited})
    rest = results.unclaimed
    read = None if cases is None else len(cases)
    tally = Tally(resolved, len(unresolved), read, len(rest), rest.count("failed"))
    return CodeLinks(cites, tally, unresolved)


def _citations(project: Project, features: Features, unresolved: list[tuple[Span, str]]) -> Iterator[_Found]:
    finder = MentionFinder(features)
    for path, text in CodeSearch(finder.sign).files(project) if finder.sign else ():
        file = CodeFile(path, text)
        mentions = list(finder.in_file(file))
        resolver = Resolver(
            file, features, mentions, len(project.source.by_name.get(basename(path), ())) == 1
        )
        for each in mentions:
            span, symbols = file.span(each.start, each.end), resolver.symbols(each)
            if not (symbols or each.is_implied):
                unresolved.append((span, text[each.start : each.end]))
            yield from (found for symbol in symbols for found in _placed(symbol, span, file, each))


def _placed(symbol: Symbol, span: Span, file: CodeFile, mention: Mention) -> list[_Found]:
    """With the test that it stands in, or just above. One at the top of a file speaks for all of it."""
    if not file.is_test_at(mention.start):
        return [_Found(symbol, span, None)]
    outline = file.outline
    if named := outline.name_at(mention.start):
        return [_Found(symbol, span, file, named)]
    start = file.line_around(mention.start)[0]
    leads = mention.kind == "comment" and not file.text[start : mention.start].lstrip()[:1].isalnum()
    if leads and outline.is_switched_off(span.line):
        return [_Found(symbol, span, file)]
    below = outline.below(span.line) if leads else []
    if outline.is_in_header(span.line) and not (below and outline.introduces(span.line, below[0])):
        return [_Found(symbol, span, file, is_of_the_file=True)]
    beside = [_Found(symbol, span, file, each) for each in below]
    return beside or [_Found(symbol, span, file, outline.around(span.line))]


def _listed_scenarios(project: Project, unit: Unit, files: dict[str, CodeFile]) -> Iterator[_Found]:
    """Those that a task names, where the scenario does not name the task. Their files join `files`."""
    for link in (each for each in unit.links if each.relation == "tested by"):
        task, scenario = unit.table.find(link.owner, link.scope, unit.TASK_SPACE), unit.table.target(link)
        if task and scenario:
            path = scenario.span.path
            if path not in files:
                files[path] = CodeFile(path, text_of_code(project.source, path))
            is_whole = scenario.kind != "scenario"
            definition = None if is_whole else files[path].outline.around(scenario.span.line)
            yield _Found(task, scenario.span, files[path], definition, is_of_the_file=is_whole)


def _test(found: _Found, results: Results) -> Test | None:
    if found.file is None:
        return None
    path, definition = found.file.path, found.definition
    if definition:
        extent = Span(path, definition.line, 1, definition.end_line)
        return Test(extent, definition.name, results.of(path, definition))
    line = found.span.line
    result = results.of(path, None) if found.is_of_the_file else None
    return Test(Span(path, line, 1, line), basename(path), result)
