"""A second look at a file, for what its reader left.

It shares no pattern with any reader, and goes by raw lines: what blinds a reader must not blind this too.
"""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from specplumb.model.elements import Task
from specplumb.model.files import Holds, Leftover, SpecFile, Suspect
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.syntax.markdown import Document, fenced_lines

_TOKEN = r"(?:[A-Za-z]++[-_.]?){0,3}[0-9]++(?:[-_.]?[A-Za-z0-9]++){0,4}"
_MARKERS = r"(?:[0-9]{1,3}[.)][ ]|[^\w\[(])*+"
_OPENING = re.compile(
    rf"""
    {_MARKERS} (?P<box> [\[(] [^\w\])]{{0,3}} [xX]? [^\w\])]{{0,3}} [\])] (?!\() )?
    (?: [^\w]*+ (?P<word>[^\W\d]{{1,14}}+[ ]?)?? (?P<token>{_TOKEN}) )?
    """,
    re.VERBOSE,
)
_LABELLED = re.compile(
    rf"""
    [\W_]*+ (?P<label> [^\W\d_]{{2,20}}+ (?:[ ][^\W\d_]{{1,20}}+)? ) [*_ ]*+ [:=→] .{{0,40}}?
    (?<![\w./-]) (?P<ids> {_TOKEN} (?:[\s,;]++{_TOKEN})*+ ) [\W_]*+ $
    """,
    re.VERBOSE,
)
_NAMES_REQUIREMENTS = re.compile("requi[rs]|exig|需求|要件|요구")
_OBLIGATION = re.compile(r"SHALL|MUST")
_SERIES = 3


def suspects_in(document: Document, holds: Holds) -> tuple[Suspect, ...]:
    """Each line that looks like an element or a link."""
    fenced = fenced_lines(document.blocks)
    first = document.front_matter.span.end_line if document.front_matter else 0
    found = []
    for number, raw in enumerate(document.lines[first:], first + 1):
        if len(raw) < 3 or number in fenced:
            continue
        line = raw if raw.isascii() else unicodedata.normalize("NFKC", raw)
        opening = _OPENING.match(line[:120].replace("\\", ""))
        assert opening  # every part is optional
        box, word, token = opening.groups("")
        if holds == "tasks":
            links = _LABELLED.match(line[:300]) if any(map(str.isdigit, line[-6:])) else None
            label, ids = links.groups() if links else ("", "")
            if box or token or links:
                found.append(Suspect(number, raw, bool(box), word.strip().lower(), token, label.lower(), ids))
        elif (obliges := _OBLIGATION.search(line) is not None) or token:
            found.append(Suspect(number, raw, False, word.strip().lower(), token, obliges=obliges))
    return tuple(found)


def accounted_for(unit: Unit) -> Unit:
    """The unit, with what was left of its files."""
    files = [
        each for each in unit.files if each.holds and not any(one.level == "error" for one in each.defects)
    ]
    if not files:
        return unit
    ledger = _Ledger(unit)
    leftovers = tuple(each for file in files for each in ledger.leftovers(file))
    if not leftovers:
        return unit
    keys = {_key(each.id) for each in leftovers if each.id}
    hidden = {each.id for each in unit.links if _key(each.id) in keys}
    return replace(unit, leftovers=leftovers, unread_ids=unit.unread_ids | hidden)


class _Ledger:
    """What the reader made of a unit, by line."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._defining = _lines(each.span for each in unit.symbols)
        self._told = _lines(
            [*(each.span for each in unit.near_misses), *(each.span for each in unit.removals)]
        )
        self._with_elements = {each.span.path for each in unit.symbols if each.kind != "element"}
        self._linking = _lines(each.span for each in unit.links)

    def leftovers(self, file: SpecFile) -> Iterator[Leftover]:
        defining, told = self._defining.get(file.path, set()), self._told.get(file.path, set())
        linking = self._linking.get(file.path, set())
        left = [
            each
            for each in file.suspects
            if each.line not in defining
            and each.line not in told
            and not (each.label and each.line in linking)
        ]
        found = list(_Judge(self._unit, file, defining, linking).leftovers(left)) if left else []
        if file.first_text and not (file.path in self._with_elements or told or found):
            found = [Leftover(Span(file.path, file.first_text, 1, file.first_text, 1), "file", "")]
        return iter(found)


class _Judge:
    """Tells the suspects of one file that are like what was read from those that are only prose."""

    def __init__(self, unit: Unit, file: SpecFile, defining: set[int], linking: set[int]) -> None:
        self._unit, self._file, self._defining = unit, file, defining
        self._known = {_key(each.id) for each in unit.symbols} | {_key(each.id) for each in unit.removals}
        is_of_tasks = file.holds == "tasks"
        self._wanted = {_key(each.id) for each in unit.links if (each.relation == "depends") == is_of_tasks}
        own = {_key(each.id) for each in unit.symbols if each.kind == file.holds.removesuffix("s")}
        read = [
            each
            for each in file.suspects
            if each.line in defining and each.token and own & {_key(each.token), _key(each.word + each.token)}
        ]
        self._series, self._shapes = set(map(_series, read)), set(map(_shape, read))
        self._labels = {each.label for each in file.suspects if each.line in linking and each.label}
        self._by_line = {each.line: each for each in file.suspects}

    def leftovers(self, left: list[Suspect]) -> Iterator[Leftover]:
        unknown = Counter(
            _series(each) for each in left if each.token and _key(each.token) not in self._known
        )
        inside = self._lines_inside()
        for each in left:
            if kind := self._kind(each, each.line in inside, unknown[_series(each)]):
                start = len(each.text) - len(each.text.lstrip())
                span = Span(self._file.path, each.line, start + 1, each.line, len(each.text.rstrip()) + 1)
                yield Leftover(span, kind, each.text.strip(), each.token if kind == "id" else "")

    def _kind(self, suspect: Suspect, is_inside: bool, like_it: int) -> str:
        if suspect.token and self._is_an_id(suspect, is_inside, like_it):
            return "id"
        if suspect.label and self._are_links(suspect):
            return "links"
        if is_inside or _key(suspect.token) in self._known:
            return ""
        if suspect.is_box and not self._defining:
            return "box"
        # Where requirements have ids of their own, a MUST elsewhere is an edge case or a remark.
        is_among_them = not self._defining or {suspect.line - 1, suspect.line + 1} <= self._defining
        return (
            "sentence"
            if suspect.obliges and (is_among_them or (self._unit.requirements and self._is_due(suspect)))
            else ""
        )

    def _is_due(self, suspect: Suspect) -> bool:
        """Where criteria have no ids, their wording is all that shows them."""
        return (
            self._unit.requirements[0].positional
            and "SHALL" in suspect.text
            and re.match(r"\s*(?:[0-9]+[.)]|[-*+])?\W*(?:WHEN|IF|WHILE|WHERE|THE)\b", suspect.text)
            is not None
        )

    def _is_an_id(self, suspect: Suspect, is_inside: bool, like_it: int) -> bool:
        key, series = _key(suspect.token), _series(suspect)
        if key in self._known or _key(suspect.word + suspect.token) in self._known or self._restates(suspect):
            return False
        if key in self._wanted and (series or suspect.is_box or not is_inside):
            return True
        if series and series in self._series:
            if not suspect.is_box and re.search(rf"{re.escape(suspect.token)} [a-z]", suspect.text):
                return False  # a sentence about it
            is_alike = _shape(suspect) in self._shapes
            return (
                (is_alike or len(suspect.token) < 9) and not suspect.word
                if suspect.is_box
                else is_alike and not is_inside
            )
        is_a_list_of_tasks = suspect.is_box and bool(series) and not (is_inside or suspect.word)
        return like_it >= _SERIES and (
            is_a_list_of_tasks or (not self._defining and bool(series or suspect.is_box))
        )

    def _restates(self, suspect: Suspect) -> bool:
        """It opens with a range or a clause of a known id, or stands in a list that names known ids again."""
        if any(
            _key(suspect.token[: cut.start()]) in self._known for cut in re.finditer("[-_.]", suspect.token)
        ):
            return (
                not suspect.is_box
                or _key(suspect.token.rpartition("-")[2]) in self._known
                or len(suspect.token) < 6
            )
        near = (self._by_line.get(suspect.line + step) for step in (-2, -1, 1, 2))
        return any(
            each and each.line not in self._defining and _key(each.token) in self._known for each in near
        )

    def _are_links(self, suspect: Suspect) -> bool:
        """It is in a task, and has the label of lines that were read, or else what the task lacks."""
        at = bisect_right(self._tasks, suspect.line, key=lambda each: each.extent.line)
        task = self._tasks[at - 1] if at else None
        if task is None or task.extent.end_line < suspect.line:
            return False
        ids = [_key(each) for each in re.findall(_TOKEN, suspect.ids)]
        resolved = sum(each in self._requirements and not each.isdigit() for each in ids)
        if suspect.label in self._labels:
            follows_at_once = re.search(rf"[:=→][\W_]*+{re.escape(suspect.ids)}", suspect.text) is not None
            return follows_at_once and (
                resolved > 0 or any("." in each and each[0].isdigit() for each in ids)
            )
        return not task.traces and (
            resolved * 2 >= len(ids)
            or (not self._labels and _NAMES_REQUIREMENTS.match(suspect.label) is not None)
        )

    @cached_property
    def _tasks(self) -> list[Task]:
        return [each for each in self._unit.tasks if each.span.path == self._file.path]

    @cached_property
    def _requirements(self) -> set[str]:
        return {_key(each.id) for each in self._unit.requirements}

    def _lines_inside(self) -> set[int]:
        """A requirement with criteria is only their heading: what stands beside them is not read."""
        unit, last = self._unit, self._file.suspects[-1].line
        groups = {each.group for each in unit.requirements}
        extents = (
            each.extent for each in unit.definitions() if each.id not in groups or isinstance(each, Task)
        )
        return {
            line
            for each in extents
            if each.path == self._file.path
            for line in range(each.line, min(each.end_line, last) + 1)
        }


def _lines(spans: Iterable[Span]) -> dict[str, set[int]]:
    lines: dict[str, set[int]] = {}
    for span in spans:
        lines.setdefault(span.path, set()).add(span.line)
    return lines


def _key(name: str) -> str:
    return ".".join(part.lstrip("0") for part in re.findall("[0-9]+|[a-z]+", name.lower()))


def _series(suspect: Suspect) -> str:
    return (suspect.word + re.split("[-_.0-9]", suspect.token)[0]).lower()


def _shape(suspect: Suspect) -> str:
    return re.sub("[0-9]+", "0", _key(suspect.word + suspect.token))
