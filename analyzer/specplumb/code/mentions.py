"""The ids that a file of code writes, in the forms that the project's own specs make possible."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.code.features import Features, Key, Series
from specplumb.code.remarks import LONGEST_LINE, CodeFile, Kind
from specplumb.readers.ids import loose_form, stem_of
from specplumb.readers.ranges import RANGE_MARK, completed, counted_up
from specplumb.readers.translations import REQUIREMENT, REQUIREMENT_SIGNS
from specplumb.readers.words import title_key

_NUMBER = r"[0-9]{1,3}+(?:\.[0-9]{1,3}+){0,2}+[a-z]?+(?![0-9A-Za-z%]|\.[0-9])"
_WORDS: dict[Series, str] = {
    "criterion": rf"{REQUIREMENT} | reqs?\.?",
    "task": "tasks?",
    "property": "propert(?:y|ies)",
}
_SIGNS: dict[Series, str] = {
    "criterion": rf"({REQUIREMENT_SIGNS})[^0-9]{{0,16}}[0-9]",
    "task": "(ask|ASK)s?[*: #]{1,6}[0-9]",
    "property": "(ropert|ROPERT)[^0-9]{1,5}[0-9]",
    "title": "equirement[*]*:",
}
_NEXT_NUMBER = re.compile(
    rf"(?: [ ]?(?P<range>{RANGE_MARK})[ ]? | [ ]?[,、，/&+][ ]?(?:and[ ])? | [ ]and[ ] ) (?P<id>{_NUMBER})",
    re.VERBOSE,
)
_A_REMARK_BETWEEN = re.compile(r" ?\([^()\n]{1,80}\)(?=, )")
_RANGE_MARK = re.compile(rf" ?{RANGE_MARK} ?")
_TITLED = re.compile(r"""Requirement[*]*:[*]* *["'`“]?(?P<title>\w[^\n]{2,200})""")
_STORY = re.compile(r"(?i)user story ([0-9]{1,2})\b")
_A_TIME = re.compile(r"T[0-9]{2}:[0-9]")
_MOST_IN_A_RANGE = 50


class Mention(NamedTuple):
    start: int
    end: int
    keys: tuple[Key, ...]
    """What it may be, the likeliest first: T006e is a part of T006, unless it is a task itself."""
    kind: Kind
    is_implied: bool = False
    """A range passes over it."""

    @property
    def series(self) -> Series:
        return self.keys[0][0]


class MentionFinder:
    def __init__(self, features: Features) -> None:
        self._known = features.having
        self._series = series = features.by_series.keys()
        letters, slugs = features.prefixes("lettered"), features.prefixes("slug")
        signs = [sign for name, sign in _SIGNS.items() if name in series]
        for prefixes, rest in (
            ([each for each in letters if len(each) > 1], "[-_A-Z]{0,12}[0-9]"),
            ([each for each in letters if len(each) == 1], "-?[0-9][0-9.]"),
            ([f"_{each.lower()}" for each in letters], "_?[0-9][0-9]"),
            ([f"[^A-Za-z0-9-]{each}" for each in slugs], "-[a-z0-9]"),
            (["[Ss]tory"] * ("US" in letters), " [0-9]"),
        ):
            signs += [f"({'|'.join(prefixes)}){rest}"] if prefixes else []
        self.sign = "|".join(signs)
        """A pattern, for git and Python alike, that every line with a mention has. Empty if none can."""
        self._sign = re.compile(self.sign)
        words = "|".join(f"(?P<{name}>{word})" for name, word in _WORDS.items() if name in series)
        self._numbered = re.compile(
            rf"(?xi) (?<![a-z]) (?:{words or '(?!)'}) [*]*+ [ ]? [:：#-]? [*]*+ [ ]{{0,3}} (?P<id>{_NUMBER})"
        )
        any_letters = "|".join(letters) or "(?!)"
        self._lettered = re.compile(
            rf"(?<![A-Za-z0-9])(?:{any_letters})(?:-[A-Z]{{1,15}})*[-_]?[0-9][A-Za-z0-9]*+"
            r"(?:[-.][0-9A-Z][A-Za-z0-9]*+){0,4}"
        )
        self._in_a_name = re.compile(
            rf"(?xi) (?: (?<![a-z]) | (?<=test) ) (?P<word>property|{any_letters}) _? (?P<id>[0-9]++)"
        )
        self._slug = re.compile(rf"(?<![\w-])(?:{'|'.join(slugs) or '(?!)'})(?:-[a-z0-9]+)+")

    def in_file(self, file: CodeFile) -> Iterator[Mention]:
        end = 0
        while sign := self._sign.search(file.text, end):
            start, end = file.line_around(sign.end() - 1)
            if end - start <= LONGEST_LINE:
                found = {each[:3]: each for each in self._in_line(file, start, end)}.values()
                yield from (each._replace(kind=kind) for each in found if (kind := file.kind_at(each.start)))
            end += 1

    def _in_line(self, file: CodeFile, start: int, end: int) -> Iterator[Mention]:
        text = file.text
        for match in self._numbered.finditer(text, start, end):
            yield from _numbers(match, end)
        yield from self._lettered_ids(text, start, end)
        for match in self._slug.finditer(text, start, end):
            if ("slug", match[0]) in self._known:  # any other is a word, such as "t-test"
                yield Mention(*match.span(), (("slug", match[0]),), "")
        for match in _STORY.finditer(text, start, end) if ("lettered", "US1") in self._known else ():
            yield Mention(*match.span(), (("lettered", f"US{match[1]}"),), "")
        if "title" in self._series and (titled := _TITLED.search(text, start, end)):
            title = titled["title"]
            ends = [len(title), *(each.start() for each in re.finditer(r"""["'`”(>.;:—]| [-/] """, title))]
            keys: tuple[Key, ...] = tuple(
                ("title", title_key(title[:at])) for at in sorted(ends, reverse=True)
            )
            if any(each in self._known for each in keys):  # any other is a sentence
                yield Mention(*titled.span("title"), keys, "")
        if file.is_test_at(start) and "test" in text[start:end].lower():
            yield from self._in_identifier(file, start, end)

    def _lettered_ids(self, text: str, start: int, end: int) -> Iterator[Mention]:
        last: Mention | None = None
        while match := self._lettered.search(text, start, end):
            # The longest start of it that is an id: US3-2 is a scenario of US3, and T013-T017 a range.
            cuts = [match.end(), *(match.start() + each.start() for each in re.finditer("[-.]", match[0]))]
            names = [text[match.start() : at] for at in sorted(cuts, reverse=True)]
            names = [each for each in names if re.search("[0-9]", each)]
            name = next((each for each in names if ("lettered", loose_form(each)) in self._known), names[-1])
            start = match.start() + len(name)
            if len(name) < 3 or _A_TIME.match(text, match.start()):  # T1 is more often a type
                continue
            found = Mention(match.start(), start, _keys("lettered", name), "")
            if last and _RANGE_MARK.fullmatch(text, last.end, found.start):
                yield from _between("lettered", text[last.start : last.end], name, last.start, found.end)
            yield (last := found)

    def _in_identifier(self, file: CodeFile, start: int, end: int) -> Iterator[Mention]:
        """As in `test_fr_001_totals` and `TestProperty3_SumIsStable`."""
        for match in self._in_a_name.finditer(file.text, start, end):
            definition = file.outline.name_at(match.start())
            if definition and not definition.is_titled:
                if match["word"].lower() == "property":
                    yield Mention(*match.span(), _keys("property", match["id"].lstrip("0")), "")
                elif len(match["word"] + match["id"]) > 2:
                    yield Mention(*match.span(), _keys("lettered", match["word"] + match["id"]), "")


def _numbers(first: re.Match[str], end: int) -> Iterator[Mention]:
    """The list that follows a word: `2.1, 3.1-3.4 and 5.2`."""
    series = next(name for name in _WORDS if first.groupdict().get(name))
    text, last, at = first.string, first["id"], first.end()
    yield Mention(*first.span("id"), _keys(series, last), "")
    while True:
        remark = _A_REMARK_BETWEEN.match(text, at, end)
        match = _NEXT_NUMBER.match(text, remark.end() if remark else at, end)
        if match is None:
            return
        name = completed(last, match["id"]) if match["range"] else match["id"]
        is_in_order = not match["range"] or stem_of(name) != stem_of(last) or len(counted_up(last, name)) > 1
        if name.count(".") != last.count(".") or not is_in_order:  # "Requirement 2.1, 30 seconds"
            return
        if match["range"]:
            yield from _between(series, last, name, at - len(last), match.end())
        yield Mention(*match.span("id"), _keys(series, name), "")
        last, at = name, match.end()


def _between(series: Series, first: str, last: str, start: int, end: int) -> Iterator[Mention]:
    if stem_of(first) == stem_of(last) != last:
        for name in counted_up(first, last)[1:-1][:_MOST_IN_A_RANGE]:
            yield Mention(start, end, _keys(series, name), "", is_implied=True)


def _keys(series: Series, name: str) -> tuple[Key, ...]:
    names = dict.fromkeys((name, re.sub("(?<=[0-9])[a-z]$", "", name)))
    return tuple((series, loose_form(each) if series == "lettered" else each.lower()) for each in names)
