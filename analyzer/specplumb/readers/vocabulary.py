"""The ids that a unit defines, and what a written id means among them."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cached_property

from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.ids import Names, family_of, loose_form, reference_at, stem_of
from specplumb.readers.ranges import completed, expand, members

Place = tuple[int, int]

_NEUTRAL_FAMILIES = ("R", "REQ", "AC", "T", "TASK")
_WILDCARD = re.compile(r"\.\\?[xX*0]$")
"""`2.x`, `2.*` and `2.0` are the whole of requirement 2."""
_PRIORITY = re.compile("P[0-4]")
_PART = re.compile(r"(?<=[0-9])(?:-?[A-Za-z]|\.[0-9]+)$")
_CLAUSE = re.compile(r"(?:^|[\s(*])([a-z])[).](?=[\s*]|[^\x00-\x7f])")


class Vocabulary:
    def __init__(
        self,
        ids: Iterable[str],
        groups: Iterable[str] = (),
        aliases: Mapping[str, str] | None = None,
        elsewhere: Callable[[str], str | None] = lambda written: None,
        divisible: Container[str] = (),
    ) -> None:
        """`aliases` are other names, such as those of clauses. `elsewhere` is asked last.

        The `divisible` ids have parts that were not counted, so that any clause of one is taken to exist.
        """
        self._divisible = divisible
        self._members, self._groups = Names(ids), Names(groups)
        self._aliases = aliases or {}
        self._elsewhere = elsewhere
        self._meanings: dict[str, str | None] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._members.positions or name in self._groups.positions

    @cached_property
    def families(self) -> frozenset[str]:
        return frozenset(map(family_of, [*self._members.ids, *self._groups.ids, *self._aliases]))

    @cached_property
    def has_dots(self) -> bool:
        """Some id is like 1.2, or none is known to be otherwise."""
        return not self._members.ids or any("." in each for each in self._members.ids)

    @cached_property
    def sizes(self) -> Counter[str]:
        """Of each series."""
        return Counter(map(family_of, self._members.ids))

    def meaning(self, written: str) -> str | None:
        """The id as it is defined. `3.1` may mean REQ-3.1, and `R3.1` 3.1; but NFR-3 never means FR-3."""
        if written in self:
            return written
        if _PRIORITY.fullmatch(written):  # it is not short for P-002, though another file may define it
            return written if self._elsewhere(written) == written else None
        if written not in self._meanings:
            self._meanings[written] = self._by_loose_form.get(loose_form(written)) or self._meaning(
                _WILDCARD.sub("", written)
            )
        return self._meanings[written]

    def is_a_group(self, name: str) -> bool:
        return name in self._groups.positions

    def is_of_another_series(self, name: str) -> bool:
        """As T-AUTH-01 among the T-UI tasks of this feature."""
        return family_of(name) in self.families and _series(name) not in self._all_series

    def has_the_shape_of(self, name: str) -> bool:
        """FR-9 and FR-9a have that of FR-1. US1-004 has not that of US1."""
        if family_of(name) not in self.families - {""} or re.search("-T-?[0-9]", name):  # AI-T2, beside AI-02
            return False
        left, _, right = name.rpartition("-")
        if self.meaning(left) and _ends_a_range(left, right) and len(left) - len(stem_of(left)) == len(right):
            return True
        return _shape(name) in self._shapes or not re.search("[0-9][-_][A-Z]{0,4}[0-9]{2}", name)

    def knows(self, reference: Reference) -> bool:
        return reference.id in self or self._elsewhere(reference.id) is not None

    def references(
        self, text: Text, visible: str, first: Place, last: Place | None = None
    ) -> list[Reference]:
        """What an id, or a range from one to another, names. The longest id that is defined comes first."""
        written = visible[first[0] : first[1]]
        if last is None and not self.meaning(written):
            parts = self._parts.get(loose_form(_WILDCARD.sub("", written)), [])
            if len(parts) > 1 or (parts and _WILDCARD.search(written)):
                return members(parts, text.slice(*first))  # FR-003 stands for FR-003a and FR-003b
            first, last = self._divided(written, first[0])
            written = visible[first[0] : first[1]]
        elif last and not self.meaning(written) and (whole := self._divided(written, first[0]))[0] != first:
            first, last = whole  # in US2-AC1…AC4, the range is one of that story's parts
            written = visible[first[0] : first[1]]
        start = self._reference(text, first, written)
        if last is None:
            return [start]
        end = self._reference(text, last, completed(written, visible[last[0] : last[1]]))
        peers = self._groups if start.id in self._groups else self._members
        return expand(peers, start, end, text.slice(first[0], last[1]))

    def _meaning(self, written: str) -> str | None:
        if name := self._by_loose_form.get(loose_form(written)):
            return name
        family = family_of(written)
        is_qualified = _series(written) != family  # REQ-UI-2 is not requirement 2
        alike = [
            each
            for each in (() if is_qualified else self._by_number.get(_number(written), ()))
            if not family
            or (not family_of(each) and family in _NEUTRAL_FAMILIES)
            or self._abbreviates(written, each)
        ]
        # Among FR-1 and NFR-1, a bare number means the requirement, or else the series that comes first.
        if alike and (len(alike) == 1 or not family):
            return min(alike, key=lambda each: family_of(each) not in ("", "R", "REQ", "FR"))
        whole = self._by_loose_form.get(loose_form(_PART.sub("", written)))
        return whole if whole and whole in self._divisible else self._elsewhere(written)

    def _abbreviates(self, written: str, name: str) -> bool:
        """R1.2 is "requirement 1.2", whatever the spec calls those. R1 may be a risk."""
        family = family_of(written)
        is_short = family in ("R", "REQ") and family not in self.families and "." in written
        return is_short and family_of(name) in ("R", "REQ", "F", "FR")

    def _divided(self, written: str, start: int) -> tuple[Place, Place | None]:
        """`T001-T009` is a range, and `US1-AC2` or `T012-Related` only starts with an id."""
        whole = start, start + len(written)
        if _shape(written) in self._shapes:
            return whole, None
        for cut in reversed([each.start() for each in re.finditer("[-_.]", written)]):
            left, right = written[:cut], written[cut + 1 :]
            if not (self.meaning(left) or _shape(left) in self._shapes or left.replace(".", "").isdigit()):
                continue
            if written[cut] == "-" and len(right) == 1 and left[-1].islower() and left[-1] < right:
                return (start, start + cut), (start + cut + 1, whole[1])  # FR-010a-c
            if written[cut] == "-" and _ends_a_range(left, right):
                return (start, start + cut), (start + cut + 1, whole[1])
            if written[cut] == "_" and len(right) == 1 and "." in left and self.meaning(left):
                return (start, start + cut), None  # a key was hit after the closing underscore
            if self.meaning(left) and (
                (len(right) > 1 and right[0].isalpha()) or (written[cut] == "-" and right.isdigit())
            ):
                return (start, start + cut), None
        return whole, None

    def _reference(self, text: Text, place: Place, written: str) -> Reference:
        """Its span is the id alone, so that a fix keeps the `R` of `R1.2` and the `.x` of `1.x`."""
        name = self.meaning(written) or re.sub(r"\.\\?[x*]$|\\", "", written)
        offset = text.value.find(name, *place)
        start, end = place if offset < 0 else (offset, offset + len(name))
        return reference_at(text, start, end, name)

    @cached_property
    def _by_loose_form(self) -> dict[str, str]:
        names = {loose_form(alias): name for alias, name in self._aliases.items()}
        return names | {loose_form(name): name for name in reversed(self._members.ids + self._groups.ids)}

    @cached_property
    def _by_number(self) -> dict[str, list[str]]:
        by_number: dict[str, list[str]] = {}
        for name in self._members.ids + self._groups.ids:
            if not re.search(r"#|^[^0-9]*\.[0-9]+$", name):  # one that we made up competes with no other
                by_number.setdefault(_number(name), []).append(name)
        return by_number

    @cached_property
    def _all_series(self) -> set[str]:
        return set(map(_series, [*self._members.ids, *self._groups.ids, *self._aliases]))

    @cached_property
    def _shapes(self) -> set[str]:
        return set(map(_shape, self._members.ids + self._groups.ids))

    @cached_property
    def _parts(self) -> dict[str, list[str]]:
        parts: dict[str, list[str]] = {}
        for name in self._members.ids + self._groups.ids:
            if part := _PART.search(name):
                parts.setdefault(loose_form(name[: part.start()]), []).append(name)
        return parts


def clauses_of(name: str, text: str, sub_items: int = 0) -> Iterator[tuple[str, str]]:
    """The other names of a requirement with parts: `FR-1b` for its "(b)", or for its second sub-item."""
    for letter in _CLAUSE.findall(text):
        yield name + letter, name
    for number in range(1, min(sub_items, 26) + 1):
        yield f"{name}.{number}", name
        yield name + chr(ord("a") + number - 1), name


def _number(name: str) -> str:
    """Without its series: 2 of FR-002, and of REQ-UI-002."""
    return loose_form(re.sub(r"^[-_.](?:[A-Z]++[-_.])*+", "", name[len(family_of(name)) :]))


def _series(name: str) -> str:
    """Its letters; and ORD0 of ORD0-01."""
    numbered = re.match("[A-Z]{2,}[0-9](?=-[0-9]{2})", name)
    return numbered[0] if numbered else re.split("[0-9]", loose_form(name))[0]


def _shape(name: str) -> str:
    return re.sub("[0-9]+", "0", loose_form(name))


def _ends_a_range(left: str, right: str) -> bool:
    if right.isdigit():
        number = re.search("[0-9]+$", left)
        # FR-001-4 may be a clause; a range pads both numbers alike.
        return number is not None and int(right) > int(number[0]) and len(right) >= len(number[0])
    return any(map(str.isdigit, right)) and family_of(right) in (family_of(left), "")
