"""Labels that ids may follow: `_Requirements:`, `**Depends on**:`, and those that no list of ours has."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from specplumb.model.text import Text
from specplumb.readers.ids import ANY_ID, PREFIXED
from specplumb.readers.translations import DEPENDS, REQUIREMENT_WORD, TASK, VALIDATES
from specplumb.syntax.blocks import Block, Row
from specplumb.syntax.inline import bare, folded, without_code

Kind = Literal["traces", "validates", "depends", "follows", "blocks", "mentions", "unknown"]

_LABEL = re.compile(
    rf"""
      (?: ^ | (?<=[\s(\[*_|※]) ) (?! (?<=[^\W\d_][ ]) [^A-Z] )   # in mid-sentence, it has a capital
      (?P<name> [^\W\d_]{{1,24}}+ (?: [ /-][^\W\d_]{{1,16}}+ ){{0,2}}+ (?:\(s\))? )
      [*_ ]{{0,4}}+ : [*_]*+
    | (?<![A-Za-z]) (?<![A-Z0-9]-)
      (?P<word> (?i: {REQUIREMENT_WORD} \.? | ACs?(?=[ ]) ) )                          # (Req 1.1)
      (?: [*_]*+ [ ]++ [-=→–—] >? (?=[ ]) )? (?= [ *`]*+ [0-9] )
    | (?<![A-Za-z]) (?<![0-9]{{2}}\s)               # in "T011 depends on …", the subject is another task
      (?P<verb> (?i: {DEPENDS} | (?<=[(\[*]) (?:after|requires|needs|requer|requiere|após|après)
                   | (?: execute | runs? | starts? | done | only ) [ ] after ) )
      (?= [*_`\[\s]*+ (?: {PREFIXED} | (?<=on[ ]) [A-Z][a-z]++ [ ] T[0-9] | (?i:{TASK}) [ ]*+ [0-9] ) )
    | (?<![A-Za-z]) (?<![0-9]{{2}}\s) (?P<blocks> Blocks | [Pp]rerequisite[ ]for ) (?=[ ]T-?[0-9])
    | (?<![A-Za-z]) (?<![0-9]{{2}}\s)
      (?P<passing> (?i: requires | needs | pending | waits[ ]for
                      | after (?:[ ](?:complet|confirm|finish)ing)? ) )
      (?= [ ][*`]*+T-?[0-9]++ (?! 's | [ ](?!and|is|are|complet|pass|finish|land|too|to|first)[A-Za-z] ) )
    """,
    re.VERBOSE | re.MULTILINE,
)
_KINDS: tuple[tuple[Kind, str], ...] = (
    ("depends", rf"(?:^|[ ])(?:{DEPENDS})$ | ^(?:after|requires)$"),
    ("follows", r"^(?:前提|前置(?:任[务務])?|선행(?:[ ]?작업)?)$"),
    ("blocks", r"^(?:blocks|bloque[ie]?a|required[ ]by|prerequisite[ ]for)$"),
    ("validates", rf"^(?:{VALIDATES}) (?![結结]果) (?: [ ](?:{REQUIREMENT_WORD}|acs?) | [^a-z]* )$"),
    ("traces", rf"(?:^|[ ]|(?<![a-z])) {REQUIREMENT_WORD} (?![a-z]) | ^参照$"),
)
_STARTS_WITH_AN_ID = re.compile(rf"(?x) [\s*_`\[]*+ (?: (?P<word>[^\W\d_]{{1,20}}+) \.? [ ]*+ )?? {ANY_ID}")
_BREAK = re.compile(r"\)[^()]*\([^()]*$")
"""One bracket has closed and another has opened, as between "(Req 1.1)" and "(Req 1.2)"."""
_HINT = re.compile(
    r"[:：]|[Rr][Ee][Qq]|AC|[(\[*][AaNn][fe]|[Aa]fter |(?i:pending|waits|needs)"
    r"|[Dd][Ee][Pp]|[Bb]lock|[Ee]xig|[Aa]nford|[^\x00-\x7f]"
)


class Labelled(NamedTuple):
    kind: Kind
    """`mentions` is a word such as "requirement" in the middle of a sentence, and `follows` one such as
    "after".
    """
    name: str
    value: Text
    """From the label up to the next."""


def labelled_values(text: Text) -> list[Labelled]:
    if not _HINT.search(text.value):
        return []
    return [Labelled(kind, name, text.slice(start, end)) for kind, name, start, end in _labels(text.value)]


@lru_cache(maxsize=2048)
def _labels(text: str) -> tuple[tuple[Kind, str, int, int], ...]:
    """With the place of each value. A task's lines are asked about several times."""
    visible = folded(text)
    outside_code = without_code(visible, "`")
    found: list[tuple[re.Match[str], Kind]] = []
    value_start = line_end = -1  # of the last label, if it is a known one
    for match in _LABEL.finditer(visible):
        # In "Validates: Requirements 1.1, Requirement 2", the later words are no labels of their own.
        goes_on = match.start() < line_end and (
            match.start() - value_start < 4
            or (
                match["word"]
                and not _BREAK.search(visible, max(value_start, match.start() - 80), match.start())
            )
        )
        is_not_ours = (match["verb"] or match["passing"]) and (_is_quoted(match) or _is_of_another(match))
        if outside_code[match.start()] != "`" and not (goes_on or is_not_ours):
            found.append((match, kind := _kind(match)))
            value_start = match.end()
            line_end = -1 if kind == "unknown" else visible.find("\n", value_start) % (len(visible) + 1)
    ends = [*(match.start() for match, _ in found[1:]), len(visible)]
    return tuple(
        (kind, match[match.lastgroup or 0].lower(), match.end(), end)
        for (match, kind), end in zip(found, ends, strict=False)
        if kind != "unknown" or _STARTS_WITH_AN_ID.match(visible, match.end(), end)
    )


def has_links(text: Text) -> bool:
    """Whether it has a label that is known to make links."""
    return any(each.kind in ("traces", "validates", "depends") for each in labelled_values(text))


def labelled_in_pairs(table: Block) -> Iterator[Labelled]:
    """A table of fields has the label in the first of two cells."""
    for name, value in (row.cells for row in table.rows if len(row.cells) == 2):
        if (kind := _kind_named(label := bare(name.value).lower())) != "unknown":
            yield Labelled(kind, label, value)


def names_tasks(title: str) -> bool:
    return re.search(rf"(?xi) (?<![a-z]) (?:{TASK}) (?![a-z])", title) is not None


def _is_quoted(match: re.Match[str]) -> bool:
    return match.string[max(0, match.start() - 2000) : match.start()].rpartition("\n")[2].count('"') % 2 == 1


def _is_of_another(match: re.Match[str]) -> bool:
    """As in "T007, which depends on …"."""
    before = match.string[max(0, match.start() - 30) : match.start()]
    return re.search(r"[0-9][*`]*+(?:, | \(?)(?:which|that|itself)(?: also| in turn)? $", before) is not None


def _kind(match: re.Match[str]) -> Kind:
    if match["blocks"]:
        return "blocks"
    if match["verb"] or match["passing"]:
        return "depends" if match["verb"] else "follows"
    if match["word"]:
        before = match.string[max(0, match.start() - 20) : match.start()]
        stands_alone = re.search(
            rf"(?xi) (?: ^ | [\n(\[*_:] | [ ][-–—] | \b(?:per|{VALIDATES}) ) [ ]*+ $", before
        )
        return "traces" if stands_alone else "mentions"
    kind = _kind_named(match["name"].lower())
    if kind == "unknown" and (start := _STARTS_WITH_AN_ID.match(match.string, match.end())) and start["word"]:
        return "traces" if _kind_named(start["word"].lower()) == "traces" else kind
    return kind


@lru_cache(maxsize=512)
def _kind_named(name: str) -> Kind:
    return next((kind for kind, pattern in _KINDS if re.search(pattern, name, re.VERBOSE)), "unknown")


def labelled_in_row(header: Row, row: Row) -> Iterator[Labelled]:
    """A column's title is the label of each cell below it."""
    for title, cell in zip(header.cells, row.cells, strict=False):
        name = bare(title.value).lower()
        if (kind := _kind_named(name)) != "unknown":
            yield Labelled(kind, name, cell)
        else:
            yield from labelled_values(cell)
