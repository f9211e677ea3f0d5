"""The ids after a label: `1.1, 2.3-2.5`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from specplumb.formats.kiro.labels import REQUIREMENT_WORD
from specplumb.model.elements import IdRange, Reference
from specplumb.model.text import Text
from specplumb.readers.ids import Names, normal_form, reference_at
from specplumb.readers.lists import without_remarks
from specplumb.readers.ranges import RANGE_MARK, completed, expand
from specplumb.readers.translations import REQUIREMENT
from specplumb.syntax.inline import blanked, without_link_targets

_WORD = rf"(?i: req\. | {REQUIREMENT_WORD} | tasks? | タスク ) [ ]*+"
_ID = r"(?:[A-Z]{1,5}-?)? [0-9]{1,6} (?:\.[0-9]{1,6})*+ (?: [a-z](?![a-z]) | \.[x*] )?"
_ENTRY = re.compile(
    rf"""
    [\s*_`\[]*+ (?:and\s++)? (?:{_WORD}\s*+)? (?P<first>{_ID}) [`\]]*+
    (?: \s*+ {RANGE_MARK} \s*+ [`\[]*+ (?:{_WORD})? (?P<last>{_ID}) )?
    (?![\w%]|\.\w) [`\]*]*+
    """,
    re.VERBOSE,
)
_SEPARATOR = re.compile(r"[\s*_`\]]*+(?:[,;、，/&]|(?=and\s)|(?=[0-9]++\.[0-9]))")
_END_OF_LIST = re.compile(r"[ \t*_`.)]*+(?:\n|\Z|[-–—:]\s)")
_END_OF_PROSE = re.compile(r"[,;、，]|\n|\s[-–—]\s")
_RESUMPTION = re.compile(rf"(?xi) (?:{REQUIREMENT}) [ ]*+ [0-9]")
_OTHER_LABEL = re.compile(r"\s[*_]++[^\W\d_][^\W_]{0,20}+(?: [^\W\d_]{1,20}+)?[*_]*+[:：]")
_EMPHASIS = re.compile(r"(?<![^\W_])_|_(?![^\W_])")
_NEUTRAL_PREFIXES = ("R", "REQ", "AC", "T")


class Cited(NamedTuple):
    traces: list[Reference]
    ranges: list[IdRange]


class Targets:
    """The ids that references may name."""

    def __init__(self, members: Iterable[str], groups: Iterable[str] = (), source: str = "") -> None:
        self._members, self._groups = Names(members), Names(groups)
        self._source = source
        self._by_number: dict[str, set[str]] = {}
        for name in self._members.ids + self._groups.ids:
            self._by_number.setdefault(_number(name), set()).add(name)

    def spelling(self, written: str) -> str:
        """`3.1` may mean REQ-3.1, and `R3.1` 3.1; but NFR-3 never means FR-3."""
        name = re.sub(r"\.[x*]$", "", written)
        candidates = self._by_number.get(_number(name), set())
        prefix = _prefix(name)
        alike = [each for each in candidates if _prefix(each) == prefix] or [
            each for each in candidates if not prefix or (not _prefix(each) and prefix in _NEUTRAL_PREFIXES)
        ]
        return alike[0] if len(alike) == 1 else name

    def is_foreign(self, name: str) -> bool:
        """A label such as NFR2 that the requirements use, though not as a heading."""
        is_defined = name in self._members or name in self._groups
        return bool(_prefix(name)) and not is_defined and name in self._source

    def peers_of(self, name: str) -> Names:
        return self._groups if name in self._groups else self._members


def read_ids(value: Text, targets: Targets) -> Cited:
    """Whole ids that open an entry of the list. Prose in their place covers nothing, and is no error."""
    visible = _OTHER_LABEL.split(without_link_targets(value.value), maxsplit=1)[0]
    visible = blanked(_EMPHASIS, without_remarks(visible))
    cited = Cited([], [])
    cursor: int | None = 0
    while cursor is not None and cursor < len(visible):
        entry = _ENTRY.match(visible, cursor)
        if entry is None:
            cursor = _after_prose(visible, cursor + 1)
            continue
        separator = _SEPARATOR.match(visible, entry.end())
        # "2 retries" is prose, but "2.1 in part" is an id with a remark.
        if separator or _END_OF_LIST.match(visible, entry.end()) or not entry["first"].isdigit():
            _add_entry(entry, value, targets, cited)
        cursor = separator.end() if separator else _after_prose(visible, entry.end())
    return cited


def _after_prose(text: str, start: int) -> int | None:
    """Where the list goes on; None if it does not."""
    end = _END_OF_PROSE.search(text, start)
    if end is None:
        return None
    # After "Properties 2" or "Design: 3.1", the numbers that follow are not requirements.
    if re.search(r"[0-9][*_`\s]*$", text[max(start, end.start() - 9) : end.start()]):
        resumption = _RESUMPTION.search(text, start)
        return resumption.start() if resumption else None
    return end.end() if end[0] in ",;、，" else None


def _add_entry(entry: re.Match[str], value: Text, targets: Targets, cited: Cited) -> None:
    first = _reference(value, entry.span("first"), targets.spelling(entry["first"]))
    if targets.is_foreign(first.id):
        return
    if not entry["last"]:
        cited.traces.append(first)
        return
    last = _reference(value, entry.span("last"), targets.spelling(completed(entry["first"], entry["last"])))
    whole = value.slice(entry.start("first"), entry.end("last"))
    references = expand(targets.peers_of(first.id), first, last, whole)
    cited.traces.extend(references)
    cited.ranges.append(IdRange(whole, tuple(each.id for each in references)))


def _reference(value: Text, place: tuple[int, int], name: str) -> Reference:
    """Its span is the id alone, so that a fix keeps the `R` of `R1.2` and the `.x` of `1.x`."""
    offset = value.value.find(name, *place)
    start, end = place if offset < 0 else (offset, offset + len(name))
    return reference_at(value, start, end, name)


def _prefix(name: str) -> str:
    return re.split(r"[-0-9]", name, maxsplit=1)[0]


def _number(name: str) -> str:
    return normal_form(name[len(_prefix(name)) :].lstrip("-"))
