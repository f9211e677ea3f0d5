"""`_Requirements: 1.1, 2.3-2.5_` and `_Depends: 1.2_`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from specplumb.formats.id_ranges import IdOrder
from specplumb.model.elements import IdRange, Reference
from specplumb.model.text import Text
from specplumb.syntax.inline import code_spans, without_link_targets

_WORD = r"(?:[Rr]eq(?:u[a-z]*m[a-z]*|s|\.)?|REQUIREMENTS?|要件|[Tt]asks?|タスク) *+"
_ID = r"(?:[A-Z]{1,5}-?)?[0-9]{1,6}(?:\.[0-9]{1,6})*+(?:[a-z](?![a-z])|\.[x*])?"
_LABEL = re.compile(
    r"(?:^(?:[-*+] )?[*_]*+|(?<![^\s(])[*_]++|(?<=[(\s])(?=[A-Z]))"
    r"(?i:(?P<validates>validates)|(?P<traces>req(?:u[a-z]*m[a-z]*|s)?|(?:対応)?要件|参照)|(?P<depends>depends(?:\s+on)?|dependencies|依存))"
    r"(?:[*_]*+ ?[:：][*_]*+|(?=\s[0-9][0-9., ]*+[*_]))",
    re.MULTILINE,
)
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
    if not any(hint in text.value.lower() for hint in ("req", "validates", "depend", "要件", "参照", "依存")):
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
        .endswith("validates")
    ]
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text.value)], strict=False):
        yield (
            "validates" if label["validates"] else "traces" if label["traces"] else "depends",
            text.slice(label.end(), end),
        )


def read_ids(value: Text, names: Names) -> Cited:
    """Whole ids that open an entry of the list. Prose in their place covers nothing, and is no error."""
    visible = _REMARK.sub(lambda remark: " " * len(remark[0]), without_link_targets(value.value))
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
        rest = re.compile(r"[,;、，]|\n|\s[-–—]\s").search(visible, entry.end() if entry else cursor + 1)
        if rest is None or rest[0] not in ",;、，":
            break
        cursor = rest.end()
    return cited


def _add_entry(entry: re.Match[str], value: Text, names: Names, cited: Cited) -> None:
    first = Reference(names.spelling(entry["first"]), value.span(*entry.span("first")))
    if names.is_foreign(first.id):
        return
    if not entry["last"]:
        cited.traces.append(first)
        return
    written = entry["last"]
    if written.isdigit():  # 1.1-6, FR-1-3
        written = entry["first"].rstrip("0123456789") + written
    whole = value.slice(entry.start("first"), entry.end("last"))
    members = names.expand(first, Reference(names.spelling(written), value.span(*entry.span("last"))), whole)
    cited.traces.extend(members)
    cited.ranges.append(IdRange(whole, tuple(each.id for each in members)))


def _prefix(name: str) -> str:
    return re.split(r"[-0-9]", name, maxsplit=1)[0]


def _number(name: str) -> str:
    return name[len(_prefix(name)) :].lstrip("-0")
