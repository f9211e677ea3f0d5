"""The values of metadata, in their many spellings."""

import re
from collections.abc import Iterator

from specplumb.formats.citadel.model import StoredScore
from specplumb.model.elements import Reference
from specplumb.model.text import Span, Text
from specplumb.readers.ids import find_ids, reference_to
from specplumb.readers.lists import entries, without_remarks
from specplumb.syntax.inline import bare, means_empty
from specplumb.syntax.nodes import Mapping, Node, Scalar, Sequence

ID = r"""(?x:
    (?<![A-Za-z0-9-])
    [A-Za-z]{1,12}+ (?:-[A-Za-z]{1,12}+){0,2}                       # FR or NFR-PERF
    -[0-9]++ (?:[-.][0-9]++)* [a-z]?                                # -101-02a
    (?![A-Za-z0-9])
)"""

_ID = re.compile(ID)
_NUMBER = r"[0-9]{1,6}(?:[.,][0-9]{1,6})?|\.[0-9]{1,6}"
_UNIT = r"h|hrs?|hours?|d|days?|m|mins?|minutes?"
_HOURS = re.compile(
    rf"""
    [~≈]? [ ]?
    (?: (?:{_NUMBER}) [ ]? (?:{_UNIT})? [ ]? (?:[-–—]|to) [ ]? )?   # the bottom of a range
    (?P<amount>{_NUMBER}) [ ]? (?P<unit>{_UNIT})?
    (?: [ ]? (?P<minutes>[0-9]{{1,2}}) [ ]? m(?:in)? )?             # 1h 30m
    \.? (?:[ ]*[(—\#].*)?                                           # a remark
    """,
    re.VERBOSE | re.IGNORECASE,
)
_TIERS = {
    "s": "S",
    "simple": "S",
    "m": "M",
    "medium": "M",
    "c": "C",
    "complex": "C",
    "vc": "VC",
    "verycomplex": "VC",
}


def ids_in(text: str) -> list[str]:
    return [each.upper() for each in _ID.findall(text)]


def is_blank(node: Node | None) -> bool:
    if isinstance(node, Scalar):
        return node.is_null or means_empty(node.text.value)
    return node is None or not (node.items if isinstance(node, Sequence) else node.entries)


def items(node: Node | None) -> Iterator[tuple[Text, Span]]:
    """Each item's text and whole span, from a list or from comma-separated text."""
    if isinstance(node, Sequence):
        for item in node.items:
            name = _name_of(item) if isinstance(item, Mapping) else item
            if isinstance(name, Scalar) and not is_blank(name):
                yield name.text.strip(), item.span
    elif isinstance(node, Mapping):
        yield from ((key.text, key.span.through(value.span)) for key, value in node.entries)
    elif node and not is_blank(node):
        text = node.text.strip("[] \n") if "](" not in node.text.value else node.text
        yield from ((each, each.span()) for each in entries(text) if not means_empty(each.value))


def _name_of(item: Mapping) -> Node | None:
    """`- FR-9: a remark` is a mapping to YAML."""
    return item.get("id") or item.get("name") or next((key for key, _ in item.entries if key.plain), None)


def listed_ids(node: Node | None) -> list[tuple[Reference, Span]]:
    """The ids in upper case, without remarks.

    An item with no id is kept as written, so that it is reported.
    """
    found: list[tuple[Reference, Span]] = []
    in_remark = False
    for text, whole in items(node):
        visible = without_remarks(text.value)
        lead = re.split(r":|\s[-–—]\s", visible, maxsplit=1)[0]
        references = list(find_ids(text.reading(lead), _ID, str.upper))
        if not references and in_remark:  # a comma in the remark cut it in two
            found[-1] = found[-1][0], found[-1][1].through(whole)
            continue
        if not references and not means_empty(lead):
            references = [reference_to(text, bare(lead).upper())]
        found += [(reference, whole) for reference in references]
        in_remark = isinstance(node, Scalar) and lead != visible and bool(found)
    return found


def references(node: Node | None) -> tuple[Reference, ...]:
    return tuple(reference for reference, _ in listed_ids(node))


def decision_number(name: str) -> int | None:
    """From `ADR-007`, `7` or a path."""
    number = re.search(r"(?i)(?:^#?|adr[- ]?)([0-9]{1,9})", name)
    return int(number[1]) if number else None


def hours(text: str, per_day: float) -> float | None:
    """The top of a range."""
    match = _HOURS.fullmatch(bare(text.replace("~", "≈")))
    if match is None:
        return None
    factor = {"d": per_day, "m": 1 / 60}.get((match["unit"] or "h")[0].lower(), 1)
    return round(float(match["amount"].replace(",", ".")) * factor + int(match["minutes"] or 0) / 60, 6)


def tier(text: str) -> str | None:
    name = re.match(r"(?:very[-_ ]*)?[a-z]+", bare(text).lower())
    return _TIERS.get(re.sub(r"[-_ ]", "", name[0])) if name else None


def stored_score(node: Node | None) -> StoredScore | None:
    """From `9`, `9/12`, or a mapping with `total`."""
    node = node.get("total") if isinstance(node, Mapping) else node
    match = isinstance(node, Scalar) and re.match(
        r"[\s*`]*([0-9]{1,6})(?:\.0)?(?: ?/ ?12)?(?![\w./])", node.text.value
    )
    return (
        StoredScore(int(match[1]), node.text.span(*match.span(1)))
        if match and isinstance(node, Scalar)
        else None
    )


def phase_number(name: str) -> int | None:
    """From `2`, `phase-2-core` or `Phase 2: Core`; not from a stage such as `03-implementation`."""
    number = re.search(r"(?i)(?:\bphase|^gate)[-_ ]*([0-9]{1,6})|^([0-9]{1,6})$", name)
    return int(number[1] or number[2]) if number else None
