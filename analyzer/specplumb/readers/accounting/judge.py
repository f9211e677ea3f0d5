"""Tells which suspects of one file are like what was read there, or like what is missing."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from specplumb.model.files import BROKEN_HEADINGS, Leftover, SpecFile, Suspect
from specplumb.model.text import Span
from specplumb.readers.accounting.ledger import Ledger, key_of
from specplumb.readers.accounting.suspects import TOKEN

_NAMES_REQUIREMENTS = "requi[rs]|exig|需求|要件|요구"
_CRITERION = (
    r"(?:</?\w+>|\(#\w*\)|[0-9][a-zａ-ｚ]?|[^a-z]){0,30}?(?<![A-Za-z])(?:WHEN|IF|WHILE|WHERE|THE)\b.*SHALL"
)
_SET_ASIDE = re.compile(r"(?i)[(\[](?:deferred|removed|dropped|future|parked|cancell?ed|superseded)\b")
_NO_TASKS = ("", "ac", "fr", "nfr", "sc", "us")
_SERIES = 3
"""So many ids of one kind are no accident."""


class Judge:
    def __init__(self, ledger: Ledger, file: SpecFile) -> None:
        self._ledger, self._file = ledger, file
        self._defining = ledger.defining.get(file.path, set())
        self._is_of_tasks = file.holds == "tasks"

    def leftovers(self, left: list[Suspect]) -> Iterator[Leftover]:
        strangers = {each.line for each in left if each.token and not self._is_known(each)}
        counts = Counter(_series(each) for each in left if each.line in strangers)
        fenced = [each for each in left if each.cause == "fence" and each.line in strangers]
        hidden = {each.line for each in fenced if not self._defining or self._is_of_the_series(each)}
        hidden = hidden if len(hidden) >= _SERIES else set()  # fewer are a sample
        left = [each for each in left if each.cause != "fence" or each.line in hidden]
        barren = self._barren_sections(left)
        for each in (each for each in left if not _SET_ASIDE.search(each.text[:60])):
            is_id = each.line in strangers and self._is_an_id(each, counts[_series(each)])
            is_stray = self._is_a_stray(each, is_new=each.line in strangers or not each.token)
            if is_id or is_stray or each.section in barren or (each.label and self._are_links(each)):
                start = len(each.text) - len(each.text.lstrip())
                span = Span(self._file.path, each.line, start + 1, each.line, len(each.text.rstrip()) + 1)
                name = (
                    each.token
                    if each.token[:1].isalpha()
                    or self._is_wanted(each.token)
                    or key_of(each.token) in self._ledger.missing_groups
                    else each.word + each.token
                )
                yield Leftover(span, each.text.strip(), name if is_id else "", each.cause)

    def _barren_sections(self, left: list[Suspect]) -> set[tuple[int, int]]:
        """Those that list requirements and gave none, in a file that gave something else."""
        counts = Counter(each.section for each in left if each.section and each.line not in self._inside)
        return {
            (first, last)
            for (first, last), count in counts.items()
            if count >= _SERIES and self._defining and self._defining.isdisjoint(range(first, last + 1))
        }

    def _is_known(self, suspect: Suspect) -> bool:
        """A bare number may be a task's or a requirement's, and only the file's own kind counts."""
        if suspect.token[:1].isdigit() and (not suspect.word or suspect.cause in BROKEN_HEADINGS):
            is_a_remark = "." in suspect.token and not suspect.is_box and suspect.text.startswith("- **")
            key = key_of(suspect.token)
            return key in self._own or (is_a_remark and key in self._ledger.requirements)
        return not self._ledger.known.isdisjoint(
            (key_of(suspect.token), key_of(suspect.word + suspect.token))
        )

    def _is_wanted(self, name: str) -> bool:
        return key_of(name) in self._ledger.missing[self._is_of_tasks]

    def _is_an_id(self, suspect: Suspect, like_it: int) -> bool:
        series, is_inside = _series(suspect), suspect.line in self._inside
        if self._restates(suspect) or re.search(
            r"[0-9][-_.]?[A-Za-z]*[a-z]{3}|^(?i:[a-su-z][0-9]+[a-z]|[0-9]+[vx][0-9]+)$|\.[a-z]{2}$",
            suspect.token,
        ):
            return False
        if re.search(rf"{re.escape(suspect.token)}(?:[]`*]* = |\.\* )", suspect.text):  # a legend or wildcard
            return False
        if suspect.cause in BROKEN_HEADINGS or (
            re.match(_NAMES_REQUIREMENTS, suspect.word)
            and key_of(suspect.token) in self._ledger.missing_groups
        ):
            return True
        if self._is_wanted(suspect.token) or self._is_wanted(suspect.word + suspect.token):
            return bool(series or suspect.is_box or not is_inside)
        if self._heads_what_was_read(suspect):
            return False
        if self._is_of_the_series(suspect):
            is_a_sentence = (
                re.search(
                    rf"{re.escape(suspect.token)}(?:[*_`]* [a-z…§]|,|\.?$|/[a-zA-Z]|\)\.)", suspect.text
                )
                is not None
            )
            is_a_sentence |= (
                bool(suspect.word) and re.match(r"\s*\w+ [0-9]\S* [a-z]", suspect.text) is not None
            )
            is_a_detail = suspect.text.startswith((" ", "\t")) and (
                is_inside or suspect.text.lstrip().startswith("(")
            )
            return suspect.is_box or not (is_a_sentence or is_a_detail)
        if not self._defining:
            if suspect.word and self._ledger.unit.tasks and self._is_of_tasks:
                return False  # "Phase 3 complete", in a report beside the task list
            return like_it >= _SERIES and bool(suspect.is_box or (series and not suspect.word))
        return (
            suspect.is_box
            and series not in _NO_TASKS
            and like_it >= _SERIES
            and not (is_inside or suspect.word)
            and not re.search(rf"{re.escape(suspect.token)}[^\W\x00-\x7f]", suspect.text)  # a part of a word
        )

    def _heads_what_was_read(self, suspect: Suspect) -> bool:
        """A heading with a numbering of its own only groups the numbered boxes below it."""
        below = self._by_line.get(suspect.line + 2) or self._by_line.get(suspect.line + 1)
        if below and suspect.text.startswith("#") and below.token.startswith(f"{suspect.token}-"):
            return below.line in self._defining
        is_a_heading = suspect.text.startswith("#") and not (suspect.is_box or _series(suspect))
        is_their_parent = below is not None and below.token.startswith(f"{suspect.token}.")
        is_a_heading &= is_their_parent or key_of(suspect.token.partition(".")[0]) not in self._own_chapters
        if suspect.text.startswith("#") and below and below.is_box and not below.token:
            return not _series(suspect) and below.line in self._defining
        return bool(is_a_heading and below and below.is_box and below.token and below.line in self._defining)

    def _is_of_the_series(self, suspect: Suspect) -> bool:
        """It has the letters of ids that were read, or a number that comes next to one of theirs."""
        numbers = re.findall("[0-9]+", suspect.token)
        series = _series(suspect)
        if self._is_of_tasks and series in ("t", "task"):
            series = "t" if "t" in self._series else ""
        if series:
            # S3 is no id for being near S1, unless it has the very same form.
            return series in self._series and (
                self._is_of_tasks or len(series) > 1 or _shape(suspect) in self._shapes
            )
        is_a_chapter = suspect.text.startswith("#") and not self._is_of_tasks
        if is_a_chapter or len(numbers[-1]) > 3 or (len(numbers) < 2 and not suspect.is_box):
            return False
        beside = (key_of(".".join([*numbers[:-1], str(int(numbers[-1]) + step)])) for step in (-1, 1))
        # In "[ ] 3 pages load", the number counts something.
        return not self._own.isdisjoint(beside) and (len(numbers) > 1 or f"{suspect.token}." in suspect.text)

    def _restates(self, suspect: Suspect) -> bool:
        """It opens with a range or a clause of a known id, or stands in a list that names known ids again."""
        token, known = suspect.token, self._ledger.known
        if not suspect.is_box and re.fullmatch(r"([A-Z]+)[0-9]+-\1[0-9]+", token):
            return True
        cuts = re.finditer("[-_.]" if token[0].isalpha() else "-", token) if _series(suspect) else ()
        if any(key_of(token[: cut.start()]) in known for cut in cuts):
            left, _, right = token.rpartition("-")
            is_a_range = key_of(right) in known or key_of(left.rstrip("0123456789") + right) in known
            return not suspect.is_box or len(token) < 6 or is_a_range
        near = filter(None, (self._by_line.get(suspect.line + step) for step in (-2, -1, 1, 2)))
        return any(each.line not in self._defining and each.token and self._is_known(each) for each in near)

    def _is_a_stray(self, suspect: Suspect, is_new: bool) -> bool:
        """A box or an obligation with no id that we could look for."""
        if not is_new and not suspect.token[:1].isdigit():
            return False
        # Markdown joins a line that it cannot take for an item to the one above.
        is_joined = suspect.token and not suspect.text.startswith((" ", "\t"))
        if not (suspect.is_box or suspect.obliges) or (
            suspect.line in self._inside and not (is_joined and suspect.obliges)
        ):
            return False
        unit = self._ledger.unit
        if not self._defining:
            return suspect.obliges or bool(self._file.first_text or not unit.tasks)
        # Where requirements have ids of their own, a MUST elsewhere is an edge case or a remark.
        is_a_criterion = (
            unit.requirements and unit.requirements[0].positional and re.match(_CRITERION, suspect.text)
        )
        is_beside_them = suspect.line not in self._inside and self._is_among_the_read(suspect)
        return suspect.obliges and bool(is_a_criterion or is_beside_them or suspect.line in self._unnamed)

    def _is_among_the_read(self, suspect: Suspect) -> bool:
        return not self._defining.isdisjoint((suspect.line - 1, suspect.line + 1))

    def _are_links(self, suspect: Suspect) -> bool:
        """It is in a task, and has the label of lines that were read, or else what the task lacks."""
        tasks = self._ledger.tasks.get(self._file.path, [])
        at = bisect_right(tasks, suspect.line, key=lambda each: each.extent.line)
        if not at or tasks[at - 1].extent.end_line < suspect.line:
            return False
        if re.search(r"(?i)§|\ball\b", suspect.text):  # a section of the design, or the whole spec
            return False
        ids = [key_of(each) for each in re.findall(TOKEN, suspect.ids)]
        resolved = sum(each in self._ledger.requirements and not each.isdigit() for each in ids)
        directly = rf"(?i){re.escape(suspect.label)}[\W_]*+{re.escape(suspect.ids)}"
        follows_at_once = re.search(directly, suspect.text) is not None
        names_requirements = re.match(_NAMES_REQUIREMENTS, suspect.label) is not None
        may_be_ours = resolved > 0 or any("." in each and each[0].isdigit() for each in ids)
        if follows_at_once and (suspect.label in self._labels or names_requirements):
            return may_be_ours
        is_lacking = not (tasks[at - 1].traces or tasks[at - 1].depends)
        return is_lacking and (
            (follows_at_once and resolved * 2 > len(ids))
            or (names_requirements and may_be_ours and not self._labels)
        )

    @cached_property
    def _unnamed(self) -> set[int]:
        """A run of items that oblige, in a spec that gave only stories."""
        if any(not each.id.startswith("US") for each in self._ledger.unit.requirements):
            return set()
        items = {
            each.line for each in self._file.suspects if each.obliges and each.text.startswith(("- ", "* "))
        }
        items -= self._inside
        return items if any({line + 1, line + 2} <= items for line in items) else set()

    @cached_property
    def _own(self) -> set[str]:
        """The ids of the file's kind, less those of another scope, such as another change's tasks."""
        symbols = self._ledger.unit.symbols
        scopes = {"", *(each.scope for each in symbols if each.span.path == self._file.path)}
        return {
            key_of(each.id)
            for each in symbols
            if (each.kind == "task") == self._is_of_tasks and each.scope in scopes
        }

    @cached_property
    def _own_chapters(self) -> set[str]:
        return {name.partition(".")[0] for name in self._own}

    @cached_property
    def _read(self) -> list[Suspect]:
        """The lines whose ids were read as tasks or requirements, and not as mere elements."""
        kind, path = self._file.holds.removesuffix("s"), self._file.path
        lines = {
            each.span.line
            for each in self._ledger.unit.symbols
            if (each.kind, each.span.path) == (kind, path)
        }
        return [
            each
            for each in self._file.suspects
            if each.line in lines and self._own & {key_of(each.token), key_of(each.word + each.token)}
        ]

    @cached_property
    def _series(self) -> set[str]:
        return set(map(_series, self._read))

    @cached_property
    def _shapes(self) -> set[str]:
        return set(map(_shape, self._read))

    @cached_property
    def _labels(self) -> set[str]:
        linking = self._ledger.linking.get(self._file.path, ())
        return {each.label for each in self._file.suspects if each.label and each.line in linking}

    @cached_property
    def _by_line(self) -> dict[int, Suspect]:
        return {each.line: each for each in self._file.suspects}

    @cached_property
    def _inside(self) -> set[int]:
        last = self._file.suspects[-1].line
        extents = self._ledger.extents.get(self._file.path, ())
        return {line for each in extents for line in range(each.line, min(each.end_line, last) + 1)}


def _series(suspect: Suspect) -> str:
    return (suspect.word + re.split("[-_.0-9]", suspect.token)[0]).lower()


def _shape(suspect: Suspect) -> str:
    return re.sub("[0-9]+", "0", key_of(suspect.word + suspect.token))
