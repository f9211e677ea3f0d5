"""The places in a unit's running text that write an id, and that no reader takes for a link."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.errors import Unreadable
from specplumb.lint.source_lines import SourceLines
from specplumb.model.finding import Edit
from specplumb.model.symbols import Symbol
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog
from specplumb.readers.ids import stem_of
from specplumb.readers.ranges import RANGE_MARK
from specplumb.sources.paths import basename, is_markdown
from specplumb.syntax.inline import without_link_targets
from specplumb.syntax.markdown import fenced_lines, parse_markdown

_OF_ANOTHER_SPEC = re.compile(
    r"(?i)(?:\b(?:spec|feature)[ -]?#?[0-9]{2,}|(?<![\w.-])0[0-9]{2})(?:-[\w-]+)?(?:['’]s)?[ `*(:]{1,4}$"
)
_JOINED_BEFORE = re.compile(r"(?:[A-Za-z0-9][-_./]|[/#])$")
_JOINED_AFTER = re.compile(r"[-_./][A-Za-z0-9]")
_WORD = re.compile(r"[\w.-]*\w")
_NEARBY = 80
_SHORTEST_WORD = 3


class Mention(NamedTuple):
    edit: Edit
    is_sure: bool
    """False in a code block, a comment or a path, and after another spec's number."""
    ends_a_range: bool


def is_distinctive(name: str) -> bool:
    """A number, a word, a title or a priority such as P1 is too often something else."""
    return bool(re.fullmatch(r"(?!P[0-9]$)[^\W\d_]\S*[0-9-]\S*|(?:[^\W\d_]+ ){1,2}[0-9.]+", name))


def files_of(unit: Unit, catalog: Catalog) -> list[str]:
    """With the notes, checklists and contracts in its folder, which no reader opens."""
    own = {each.path for each in unit.files}
    beside = set(catalog.project.source.under(unit.path)) - own
    others = (each for each in catalog.discovery.units_of(beside) if each.path != unit.path)
    return sorted(own | (beside - {file for each in others for file in each.files}))


def mentions_in(
    unit: Unit, paths: list[str], new_ids: dict[str, str], lines: SourceLines
) -> Iterator[Mention]:
    names = sorted(filter(is_distinctive, new_ids), key=len, reverse=True)
    if not names:
        return
    whole = "|".join(re.escape(each) + ("" if each[-1].isdigit() else r"(?![^\W_])") for each in names)
    pattern = re.compile(rf"(?<![A-Za-z0-9])(?:{whole})(?![A-Za-z0-9])")
    read: dict[tuple[str, int], list[Span]] = {}
    for span in _read_as_ids(unit):
        read.setdefault((span.path, span.line), []).append(span)
    own = {each.path for each in unit.files}
    for path in paths:
        rows = [(row, line) for row, line in enumerate(lines.of(path), 1) if pattern.search(line)]
        is_ours = path in own or (is_markdown(path) and "/archive/" not in path.removeprefix(unit.path))
        visible = _running_text(path, lines.of(path)) if rows and is_ours else {}
        for row, line in rows:
            for match in pattern.finditer(line):
                span = Span(path, row, match.start() + 1, row, match.end() + 1)
                word = _WORD.findall(line[match.start() :][:_NEARBY])[0]
                is_another = word != match[0] and word in unit.table.all_ids
                if not (is_another or any(each.holds(path, *span.start) for each in read.get(span[:2], ()))):
                    is_shown = visible.get(row, "")[match.start() : match.end()] == match[0]
                    stands_alone, ends_a_range = _setting(match)
                    yield Mention(Edit(span, new_ids[match[0]]), is_shown and stands_alone, ends_a_range)


def look_alikes(paths: list[str], symbol: Symbol, lines: SourceLines) -> Iterator[Span]:
    """What may be the id and is never rewritten: the end of FR-031-047, "Requisito 4", or a title."""
    if pattern := _look_alike(symbol, lines):
        yield from _places(rf"(?<![A-Za-z0-9]){pattern}(?![A-Za-z0-9])", paths, lines)


def _look_alike(symbol: Symbol, lines: SourceLines) -> str | None:
    name, stem = re.escape(symbol.id), stem_of(symbol.id)
    if is_distinctive(symbol.id):
        number, mark = re.escape(symbol.id[len(stem) :]), f"(?:{RANGE_MARK}|/)"
        return rf"{re.escape(stem)}[0-9]+(?:{mark}[0-9]+)*{mark}{number}" if number else None
    if symbol.id[0].isdigit():
        before = lines.line(*symbol.span[:2])[: symbol.span.column - 1]
        label = re.search(r"([^\W\d_]+) ?$", before)
        return rf"(?i:{re.escape(label[1])})s? ?{name}" if label else None
    return name if len(symbol.id) > _SHORTEST_WORD else None


def file_name_edits(paths: list[str], moves: dict[str, str], lines: SourceLines) -> Iterator[Edit]:
    """To the links and paths that name a file which is renamed with its id."""
    for old, new in moves.items():
        for span in _places(rf"(?<![\w.-]){re.escape(basename(old))}(?!\w)", paths, lines):
            yield Edit(span, basename(new))


def _places(pattern: str, paths: list[str], lines: SourceLines) -> Iterator[Span]:
    for path in paths:
        for row, line in enumerate(lines.of(path), 1):
            for match in re.finditer(pattern, line):
                yield Span(path, row, match.start() + 1, row, match.end() + 1)


def _read_as_ids(unit: Unit) -> Iterator[Span]:
    """An implied link may stand on another's id, as that of "Blocks: T5" does."""
    yield from (each.span for each in (*unit.links, *unit.echoes) if each.form != "implied")
    yield from (each.span for each in unit.symbols if not each.positional)


def _running_text(path: str, lines: list[str]) -> dict[int, str]:
    if not is_markdown(path):
        return dict(enumerate(lines, 1))
    try:
        document = parse_markdown("\n".join(lines), path)
    except Unreadable:
        return {}
    fenced = fenced_lines(document.blocks)
    return {
        row: without_link_targets(line) for row, line in enumerate(document.lines, 1) if row not in fenced
    }


def _setting(match: re.Match[str]) -> tuple[bool, bool]:
    """Whether it is no part of a longer name, and whether it is an end of a range."""
    line, (start, end) = match.string, match.span()
    before, after = line[max(0, start - _NEARBY) : start], line[end : end + _NEARBY]
    sibling, mark = rf"{re.escape(stem_of(match[0]))}[0-9]+[a-z]?", rf"[`* ]*{RANGE_MARK}[`* ]*"
    ends_a_range = re.search(f"{sibling}{mark}$", before) or re.match(f"{mark}{sibling}", after)
    # FR-1/FR-2 is a list, and no path.
    before = re.sub(f"(?:{sibling}(?:/|{mark}))+$", "", before)
    after = re.sub(f"^(?:/|{mark}){sibling}", " ", after)
    is_joined = _JOINED_BEFORE.search(before) or _JOINED_AFTER.match(after) or _OF_ANOTHER_SPEC.search(before)
    return not is_joined, bool(ends_a_range)
