"""Ids: finding them in text, the one that opens an element, and telling when two spellings are one id."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from specplumb.model.elements import Reference
from specplumb.model.text import Span, Text
from specplumb.syntax.inline import folded, without_link_targets

LETTERS = r"(?:[^\W_]++|[\uf7c0-\uf7ff])++"
"""Letters and digits, and the stray bytes that stand for accented letters in a file that is not UTF-8."""
OPENING = r"[~*_`\[]*+"
"""The markup that may stand before an id."""
CLOSING = r"[~*_`\]\s]*+"
BOX = r"\[.\][ ]"
_REST = r"[A-Za-z0-9]{0,12}+ (?: \\?[-_.] [A-Za-z0-9]{1,12}+ ){0,6}+ (?![A-Za-z0-9])"
PREFIXED = rf"[A-Z][A-Za-z]{{0,15}}+ (?:\\?[-_.][^\W\d_]{{1,15}}+){{0,3}}+ (?:\\?[-_.])? [0-9] {_REST}"
"""Whatever has letters before a number: T001, FR-011-001, NFR-A11Y-2."""
ANY_ID = rf"(?: {PREFIXED} | [0-9] {_REST} )"
"""A run of letters, digits and separators with a number in it. Which runs are ids, each document decides."""

_NUMBER = re.compile("[0-9]+")
_FAMILY = re.compile(r"[A-Z][A-Z0-9]*[A-Z](?=[-_].*[0-9])|[A-Z]*")
_IDLE = re.compile(r"\\|(?<=[A-Z])[-_. ]|[-_.](?=[A-Z])|(?<![0-9])0+(?=[0-9])")
_LONGEST_LEAD = 500


def reference_at(
    text: Text, start: int, end: int, name: str | None = None, *, is_sure: bool = True
) -> Reference:
    """A part of a text as a reference. `name` is the id that it means, where that is spelt otherwise."""
    written = text.value[start:end]
    name = written if name is None else name
    return Reference(name, text.span(start, end), "" if name == written else written, is_sure=is_sure)


def reference_to(text: Text, name: str | None = None) -> Reference:
    """A whole text as a reference."""
    return reference_at(text, 0, len(text.value), name)


def find_ids(
    text: Text, shape: re.Pattern[str], spelling: Callable[[str], str] = str, *, is_sure: bool = True
) -> Iterator[Reference]:
    """Each match of a shape, outside the targets of links."""
    for match in shape.finditer(without_link_targets(text.value)):
        yield reference_at(text, *match.span(), spelling(match[0]), is_sure=is_sure)


def normal_form(name: str) -> str:
    """The same for FR-1 and FR-001. Normal forms sort in the order of their numbers."""
    return _NUMBER.sub(lambda number: number[0].lstrip("0").zfill(6), name)


def loose_form(name: str) -> str:
    """The same for `US-1`, `US 01` and `us1`."""
    return _IDLE.sub("", name.upper())


def family_of(name: str) -> str:
    """What the ids of one series share: FR of FR-12, and nothing of 3.1."""
    match = _FAMILY.match(name.upper())
    return match[0] if match else ""


def stem_of(name: str) -> str:
    """An id without its last number: `FR-` of FR-12, and `3.` of 3.1."""
    return name.rstrip("0123456789")


class Names:
    """The ids that a file defines, in its order."""

    def __init__(self, ids: Iterable[str]) -> None:
        self.ids = list(dict.fromkeys(ids))
        self.positions = {name: index for index, name in enumerate(self.ids)}

    def __contains__(self, name: str) -> bool:
        return name in self.positions

    def spelling(self, written: str) -> str | None:
        """The id as it is defined; None if it is not."""
        return written if written in self else self._by_normal_form.get(normal_form(written))

    @cached_property
    def _by_normal_form(self) -> dict[str, str]:
        return {normal_form(name): name for name in self.ids}


class Lead(NamedTuple):
    """The id that a text opens with, and the markup around it."""

    text: Text
    match: re.Match[str]

    @property
    def id(self) -> str:
        return self.match["id"].replace("\\", "")

    @property
    def span(self) -> Span:
        return self.text.span(*self.match.span("id"))

    @property
    def rest(self) -> Text:
        return self.text.slice(self.match.end())

    @property
    def is_struck(self) -> bool:
        return "~~" in self.match["opening"]

    @property
    def is_bold(self) -> bool:
        return "**" in self.match["opening"] or "__" in self.match["opening"]

    @property
    def has_colon(self) -> bool:
        return ":" in self.match["closing"] or "：" in self.match["closing"]

    @property
    def is_set_off(self) -> bool:
        """Markup or punctuation makes a label of it."""
        return bool(self.match["opening"].strip("[") or self.match["closing"].strip("] "))


class LeadReader:
    """Finds the id that opens a heading, an item, a cell or a line."""

    def __init__(
        self, shape: str, *, before: str = "", opening: str = OPENING, label: str = "", closing: str
    ) -> None:
        """All are verbose patterns, in the order `before opening label shape closing`."""
        self.pattern = re.compile(
            f"[ ]*+{before}\n(?P<opening>{opening}\n){label}\n(?P<id>{shape}\n)(?P<closing>{closing}\n)",
            re.VERBOSE,
        )

    def __call__(self, text: Text) -> Lead | None:
        match = self.pattern.match(folded(text.value[:_LONGEST_LEAD]))
        return Lead(text, match) if match else None
