"""`_Requirements: 1.1, 2.3-2.5_` and `_Depends: 1.2_`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from specplumb.model.elements import IdRange, Reference
from specplumb.model.text import Text
from specplumb.readers.ranges import IdOrder
from specplumb.readers.translations import REQUIREMENT
from specplumb.syntax.inline import code_spans, without_link_targets

_WORD = rf"(?i:{REQUIREMENT}|req(?:u[a-z]*m[a-z]*|s|\.)?|tasks?|タスク) *+"
_LABEL = re.compile(
    r"(?:^(?:[-*+] )?[*_]*+|(?<![^\s(])[*_]++|(?<=[(\s])(?=[A-Z]))"
    r"(?i:(?P<validates>validates|valida|验证|検証)"
    rf"|(?P<traces>(?:{REQUIREMENT}|req(?:u[a-z]*m[a-z]*|s)?)(?: addressed| covered)?|対応要件|参照)"
    r"|(?P<depends>depends(?:\s+on)?|dependencies|依存))"
    r"(?:[*_]*+ ?[:：][*_]*+|(?=\s[0-9][0-9., ]*+[*_]))",
    re.MULTILINE,
)
_OTHER_LABEL = re.compile(r"\s[*_]++[^\W\d_][^\W_]{0,20}+(?: [^\W\d_]{1,20}+)?[*_]*+[:：]")
_RESUMPTION = re.compile(rf"(?i:{REQUIREMENT}) *+[0-9]")
_ENTRY_END = re.compile(r"[,;、，]|\n|\s[-–—]\s")
_ID = r"(?:[A-Z]{1,5}-?)?[0-9]{1,6}(?:\.[0-9]{1,6})*+(?:[a-z](?![a-z])|\.[x*])?"
_ENTRY = re.compile(
    rf"[\s*_`\[]*+(?:and\s++)?(?:{_WORD}\s*+)?(?P<first>{_ID})[`\]]*+"
    rf"(?:\s*+(?P<dash>[-–—~〜]|\.\.++|to|through)\s*+[`\[]*+(?:{_WORD})?(?P<last>{_ID}))?(?![\w%]|\.\w)[`\]*]*+"
)
_REMARK = re.compile(r"[(（][^()（）]*+[)）]")
_SEPARATOR = re.compile(r"[\s*_`\]]*+(?:[,;、，/&]|(?=and\s)|(?=[0-9]++\.[0-9]))")
_END = re.compile(r"[ \t*_`.)]*+(?:\n|\Z|[-–—:]\s)")


class Cited(NamedTuple):
    traces: list[Reference]
    ranges: list[IdRange]


class Names:
    """The ids that references may name, in their usual spelling."""

    def __init__(self, members: Iterable[str], groups: Iterable[str] = (), source: str = "") -> None:
        members, groups = list(members), list(groups)
        self._orders = IdOrder(members), IdOrder(groups)
        self._source = source
        self._by_number: dict[str, set[str]] = {}
        for name in members + groups:
            self._by_number.setdefault(_number(name), set()).add(name)

    def spelling(self, written: str) -> str:
        """`3.1` may mean REQ-3.1, and `R3.1` 3.1; but NFR-3 never means FR-3."""
        name = re.sub(r"\.[x*]$", "", written)
        candidates = self._by_number.get(_number(name), set())
        prefix = _prefix(name)
        alike = [each for each in candidates if _prefix(each) == prefix] or [
            each
            for each in candidates
            if not prefix or (not _prefix(each) and prefix in ("R", "REQ", "AC", "T"))
        ]
        return alike[0] if len(alike) == 1 else name

    def is_foreign(self, name: str) -> bool:
        """A label such as NFR2 that the requirements use, though not as a heading."""
        return (
            bool(_prefix(name)) and not any(name in order for order in self._orders) and name in self._source
        )

    def expand(self, first: Reference, last: Reference, whole: Text) -> list[Reference]:
        members, groups = self._orders
        return (groups if first.id in groups else members).expand(first, last, whole.span())


def labelled_values(text: Text) -> Iterator[tuple[str, Text]]:
    """Each label's kind (traces, validates or depends), with the text from it up to the next."""
    if text.value.isascii() and not any(
        hint in text.value.lower() for hint in ("req", "valida", "depend", "exig", "anford")
    ):
        return
    code = list(code_spans(text.value))
    labels = [
        each
        for each in _LABEL.finditer(text.value)
        if not any(start <= each.start() < end for start, end in code[:200])
    ]
    # In "Validates: Requirements 1.1", the second word is no label of its own.
    labels = [
        each
        for each in labels
        if not text.value[max(0, each.start() - 20) : each.start()]
        .rstrip("*_: \n")
        .lower()
        .endswith(("validates", "valida"))
    ]
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text.value)], strict=False):
        yield (
            "validates" if label["validates"] else "traces" if label["traces"] else "depends",
            text.slice(label.end(), end),
        )


def read_ids(value: Text, names: Names) -> Cited:
    """Whole ids that open an entry of the list. Prose in their place covers nothing, and is no error."""
    visible = _OTHER_LABEL.split(without_link_targets(value.value), maxsplit=1)[0]
    visible = _REMARK.sub(lambda remark: " " * len(remark[0]), visible)
    visible = re.sub(r"(?<![^\W_])_|_(?![^\W_])", " ", visible)
    cited = Cited([], [])
    cursor = 0
    while cursor < len(visible):
        entry = _ENTRY.match(visible, cursor)
        separator = entry and _SEPARATOR.match(visible, entry.end())
        # "2 retries" is prose, but "2.1 in part" is an id with a remark.
        if entry and (separator or _END.match(visible, entry.end()) or not entry["first"].isdigit()):
            _add_entry(entry, value, names, cited)
        if entry and separator:
            cursor = separator.end()
            continue
        start = entry.end() if entry else cursor + 1
        rest = _ENTRY_END.search(visible, start)
        # After "Properties 2" or "Design: 3.1", the numbers that follow are not requirements.
        counts_something_else = (
            re.search(r"[0-9][*_`\s]*$", visible[max(start, rest.start() - 9) : rest.start()])
            if rest
            else None
        )
        if rest and rest[0] in ",;、，" and not counts_something_else:
            cursor = rest.end()
        elif counts_something_else and (resumption := _RESUMPTION.search(visible, start)):
            cursor = resumption.start()
        else:
            break
    return cited


def _reference(written: str, span: tuple[int, int], value: Text, names: Names) -> Reference:
    """Its span is the id alone, so that a fix keeps the `R` of `R1.2` and the `.x` of `1.x`."""
    name = names.spelling(written)
    offset = value.value.find(name, *span)
    return Reference(name, value.span(*span) if offset < 0 else value.span(offset, offset + len(name)))


def _add_entry(entry: re.Match[str], value: Text, names: Names, cited: Cited) -> None:
    first = _reference(entry["first"], entry.span("first"), value, names)
    if names.is_foreign(first.id):
        return
    if not entry["last"]:
        cited.traces.append(first)
        return
    written = entry["last"]
    if written.isdigit():  # 1.1-6, FR-1-3
        written = entry["first"].rstrip("0123456789") + written
    whole = value.slice(entry.start("first"), entry.end("last"))
    members = names.expand(first, _reference(written, entry.span("last"), value, names), whole)
    cited.traces.extend(members)
    cited.ranges.append(IdRange(whole, tuple(each.id for each in members)))


def _prefix(name: str) -> str:
    return re.split(r"[-0-9]", name, maxsplit=1)[0]


def _number(name: str) -> str:
    return name[len(_prefix(name)) :].lstrip("-0")
