"""One element with its text, and the text of what it is tied to."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from specplumb.lint.source_lines import SourceLines
from specplumb.model.code_links import Cite, CodeLinks
from specplumb.model.elements import Requirement, Task
from specplumb.model.schedule import Schedule
from specplumb.model.symbols import Symbol
from specplumb.model.text import Span, Text
from specplumb.model.unit import Unit
from specplumb.plans.ties import Tie, Ties
from specplumb.readers.ids import loose_form
from specplumb.readers.paths import changed_files
from specplumb.sources.paths import basename, is_markdown, parent
from specplumb.syntax.inline import plain


class Brief(NamedTuple):
    unit: str
    symbol: Symbol
    status: str
    remark: str
    text: str
    ties: list[tuple[Tie, str]]
    """Each with the text at its far end."""
    cites: list[Cite] | None = None
    """None if the code was not looked at."""


def symbols_named(unit: Unit, name: str) -> list[Symbol]:
    """Those with that id, or failing that with one that differs only in case, separators or leading zeros."""
    exact = [each for each in unit.symbols if each.id == name]
    loose = loose_form(name)
    return exact or [each for each in unit.symbols if loose_form(each.id) == loose]


def briefs_of(
    unit: Unit, symbols: Iterable[Symbol], lines: SourceLines, code: CodeLinks | None = None
) -> Iterator[Brief]:
    schedule = Schedule(unit)
    ties = Ties(unit, schedule)
    requirements = {each.span: each for each in unit.requirements}

    def text_at(tie: Tie) -> str:
        if tie.span in requirements:
            return wording(requirements[tie.span], lines)
        return lines.excerpt(tie.extent) if tie.extent else ""

    for symbol in symbols:
        element = ties.element(symbol)
        found = ties.of(symbol)
        text = wording(element, lines) if isinstance(element, Requirement) else lines.excerpt(symbol.extent)
        remark = ""
        if isinstance(element, Task):
            found += _files(unit, element, lines) + _documents(unit, element)
            remark = schedule.of(element).remark
        elif element and ties.status(symbol) == "open" and not unit.tasks_delivering(element):
            remark = "no task cites it"
        quoted = [(each, text_at(each)) for each in found]
        cites = code.of(unit, symbol) if code else None
        yield Brief(unit.path or ".", symbol, ties.status(symbol), remark, text, quoted, cites)


def wording(requirement: Requirement, lines: SourceLines) -> str:
    """In full: one sentence as it reads, and anything longer as it is written."""
    sentence, extent = requirement.text.span(), requirement.extent
    written = lines.excerpt(extent)
    is_all = (sentence.line, sentence.end_line) == (extent.line, extent.end_line) and not written.startswith(
        "|"
    )
    return (requirement.ears and is_all and plain(requirement.text.value)) or written


def _files(unit: Unit, task: Task, lines: SourceLines) -> list[Tie]:
    """Those of its field for them, and those that its text says to change."""
    path, first, _, last, _ = task.extent
    own = tuple(basename(each.path) for each in unit.files)
    written = (Text.at(line, path, row) for row, line in enumerate(lines.of(path)[first - 1 : last], first))
    in_text = (
        [] if unit.evidence_for(task) else [each for text in written for each in changed_files(text, own)]
    )
    firsts = {each.id: each for each in reversed([*task.files, *in_text])}
    in_full = {basename(name) for name in firsts if "/" in name}
    files = sorted((each for each in firsts.values() if each.id not in in_full), key=lambda each: each.span)
    return [Tie("file", each.id, each.span) for each in files]


def _documents(unit: Unit, task: Task) -> list[Tie]:
    """The other files in its spec's folder, such as a plan or a proposal."""
    paths = (each.path for each in unit.files if each.path not in unit.files_with_elements)
    beside = (path for path in paths if parent(path) == parent(task.span.path) and is_markdown(path))
    return [Tie("document", path, Span(path)) for path in beside]
