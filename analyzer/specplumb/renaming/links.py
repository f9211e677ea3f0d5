"""The edits to an id's definition and to its links."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from specplumb.lint.source_lines import SourceLines
from specplumb.model.finding import Edit
from specplumb.model.symbols import Key, Link, Symbol
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.readers.ids import loose_form
from specplumb.readers.ranges import RANGE_MARK, follows, written_as
from specplumb.renaming.spelling import respelt

_BETWEEN_ENDS = re.compile(rf"[\s`*\]]*{RANGE_MARK}[\s`*\[]*")


class Range(NamedTuple):
    span: Span
    keys: list[Key]


class LinkEdits:
    def __init__(self, unit: Unit, symbol: Symbol, new: str, lines: SourceLines) -> None:
        self._unit = unit
        self._symbol = symbol
        self._lines = lines
        self.new_ids: dict[Key, str] = {symbol.key: new}
        """With the members whose ids are made of their group's, as FR-1.2 is of FR-1."""
        for each in sorted(unit.symbols, key=lambda each: len(each.id)):
            if (each.space, each.scope, each.group) in self.new_ids and re.match(
                rf"{re.escape(symbol.id)}\W", each.id
            ):
                self.new_ids[each.key] = new + each.id[len(symbol.id) :]
        self._ranges = [each for each in self._all_ranges() if not self.new_ids.keys().isdisjoint(each.keys)]

    def in_place(self) -> list[Edit]:
        """Each id where it stands. A range runs in the order of the document, so only its ends change."""
        unit = self._unit
        places = [(each.span, each.key) for each in unit.symbols if self._is_written(each)]
        places += [(each.span, each.key) for each in (*unit.links, *unit.echoes) if each.form != "range"]
        edits = (self._edit(span, key) for span, key in places if key in self.new_ids)
        return list({each.span: each for each in edits if each}.values())

    def spelt_out(self) -> list[Edit]:
        """For a name that no range or shorthand can hold: on the lines that it is on, ids in full."""
        ranges = [
            Edit(span, written_as(list(map(self._name, keys)), self._lines.at(span)))
            for span, keys in self._ranges
        ]
        in_place = self.in_place()
        rows = {each.span[:2] for each in in_place}
        short = [
            Edit(each.span, self._name(each.key))
            for each in self._unit.links
            if each.span[:2] in rows and each.form == "literal" and each.id.endswith(each.written)
        ]
        singles = {each.span: each for each in in_place + short}.values()
        outside = (
            each
            for each in singles
            if not any(whole.span.holds(each.span.path, *each.span.start) for whole in ranges)
        )
        return [each for each in (*ranges, *outside) if each.text != self._lines.at(each.span)]

    def spellings(self) -> dict[str, str]:
        """Old and new, with the definition's own, such as "User Story 2" for US2."""
        ids = {key[2]: name for key, name in self.new_ids.items()}
        definition = self._edit(self._symbol.span, self._symbol.key)
        return ids | ({self._lines.at(definition.span): definition.text} if definition else {})

    def ranges_out_of_step(self) -> list[Span]:
        """Those that a person, going by the numbers, would now read otherwise."""
        return [
            span
            for span, keys in self._ranges
            if any(
                _is_next(one[2], other[2]) and not _is_next(self._name(one), self._name(other))
                for one, other in pairwise(keys)
            )
        ]

    def _name(self, key: Key) -> str:
        return self.new_ids.get(key, key[2])

    def _is_written(self, symbol: Symbol) -> bool:
        """The `2.` of a list is no spelling of 1.2."""
        return symbol.key in self.new_ids and (
            not symbol.positional or self._lines.at(symbol.span) == symbol.id
        )

    def _edit(self, span: Span, key: Key) -> Edit | None:
        written, group = self._lines.at(span), self._symbol
        if key != group.key and written.isdigit() and written != group.id:  # the 6 of 1.1-6
            return None
        text = respelt(written, key[2], self.new_ids[key]) or respelt(
            written, group.id, self.new_ids[group.key]
        )
        return Edit(span, text) if text and text != written else None

    def _all_ranges(self) -> Iterator[Range]:
        passed: dict[Span, dict[Key, None]] = {}
        ends: dict[Span, Link] = {}
        for link in self._unit.links:
            if link.form == "range":
                passed.setdefault(link.span, {})[link.key] = None
            elif link.form == "literal":
                ends[link.span] = link
        by_end = {(each.path, *each.end): each for each in passed}
        for first, last in pairwise(sorted(ends)):
            gap = Span(first.path, *first.end, *last.start)
            if first[:2] == last[:2] and _BETWEEN_ENDS.fullmatch(self._lines.at(gap)):
                whole = by_end.get((last.path, *last.end), last)
                yield Range(first.through(last), [ends[first].key, *passed.pop(whole, ()), ends[last].key])
        # What is left stands for its members without naming any, as FR-3 does for FR-3a and FR-3b.
        yield from (Range(span, list(keys)) for span, keys in passed.items())


def _is_next(previous: str, name: str) -> bool:
    return follows(loose_form(previous), loose_form(name))
