"""The places in a unit's running text that write an id, and that no reader takes for a link."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.lint.source_lines import SourceLines
from specplumb.model.finding import Edit
from specplumb.model.text import Span
from specplumb.model.unit import Unit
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


class Mention(NamedTuple):
    edit: Edit
    is_sure: bool
    """False in a code block, a comment or a path, and after another spec's number."""
    ends_a_range: bool


def is_distinctive(name: str) -> bool:
    """A number, a word, a title or a priority such as P1 is too often something else."""
    return bool(re.fullmatch(r"(?!P[0-9]$)[^\W\d_]\S*[0-9-]\S*|(?:[^\W\d_]+ ){1,2}[0-9.]+", name))


def mentions_in(unit: Unit, new_ids: dict[str, str], lines: SourceLines) -> Iterator[Mention]:
    names = sorted(filter(is_distinctive, new_ids), key=len, reverse=True)
    if not names:
        return
    whole = "|".join(re.escape(each) + ("" if each[-1].isdigit() else r"(?![^\W_])") for each in names)
    pattern = re.compile(rf"(?<![A-Za-z0-9])(?:{whole})(?![A-Za-z0-9])")
    read: dict[tuple[str, int], list[Span]] = {}
    for span in _read_as_ids(unit):
        read.setdefault((span.path, span.line), []).append(span)
    for path in (each.path for each in unit.files):
        rows = [(row, line) for row, line in enumerate(lines.of(path), 1) if pattern.search(line)]
        visible = _running_text(path, lines.of(path)) if rows else {}
        for row, line in rows:
            for match in pattern.finditer(line):
                span = Span(path, row, match.start() + 1, row, match.end() + 1)
                word = _WORD.findall(line[match.start() :][:_NEARBY])[0]
                is_another = word != match[0] and word in unit.table.all_ids
                if not (is_another or any(each.holds(path, *span.start) for each in read.get(span[:2], ()))):
                    is_shown = visible.get(row, "")[match.start() : match.end()] == match[0]
                    stands_alone, ends_a_range = _setting(match)
                    yield Mention(Edit(span, new_ids[match[0]]), is_shown and stands_alone, ends_a_range)


def file_name_edits(unit: Unit, moves: dict[str, str], lines: SourceLines) -> Iterator[Edit]:
    """To the links and paths that name a file which is renamed with its id."""
    for old, new in moves.items():
        pattern = re.compile(rf"(?<![\w.-]){re.escape(basename(old))}(?!\w)")
        for path in (each.path for each in unit.files):
            for row, line in enumerate(lines.of(path), 1):
                for match in pattern.finditer(line):
                    yield Edit(Span(path, row, match.start() + 1, row, match.end() + 1), basename(new))


def _read_as_ids(unit: Unit) -> Iterator[Span]:
    """An implied link may stand on another's id, as that of "Blocks: T5" does."""
    yield from (each.span for each in (*unit.links, *unit.echoes) if each.form != "implied")
    yield from (each.span for each in unit.symbols if not each.positional)


def _running_text(path: str, lines: list[str]) -> dict[int, str]:
    if not is_markdown(path):
        return dict(enumerate(lines, 1))
    document = parse_markdown("\n".join(lines), path)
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
