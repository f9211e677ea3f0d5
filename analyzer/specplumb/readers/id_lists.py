"""The ids after a label: `1.1, 2.3-2.5`."""

import re
from typing import NamedTuple

from specplumb.model.elements import IdRange, Reference
from specplumb.model.text import Text
from specplumb.readers.ids import ANY_ID, family_of
from specplumb.readers.lists import without_remarks
from specplumb.readers.ranges import RANGE_MARK, SAME_SERIES, SERIES, counted_up
from specplumb.readers.translations import REQUIREMENT
from specplumb.readers.vocabulary import Vocabulary
from specplumb.syntax.inline import blanked, folded

_SEPARATOR = re.compile(r"[\s*_`\]]*+(?:[,;/&+・]|(?=(?:and|[ye]|et|und)\s)|(?=[0-9]++\.[0-9]))")
_END_OF_LIST = re.compile(r"[ \t*_`.)\]。]*+(?:\n|\Z|[-–—:|]\s)")
_TITLE = re.compile(r"\.[^\W\d_]| ?の?(?:全|すべて|전체)")
"""As in "2.検索", which repeats the heading, and "2全体", the whole of 2."""
_END_OF_PROSE = re.compile(r"[,;]|\n|\s[-–—]\s|\||(?<=\s)\+(?=\s[A-Z]++-?[0-9])")
_RESUMPTION = re.compile(rf"(?xi) (?:{REQUIREMENT}) [ ]*+ [0-9]")
_OTHER_LABEL = re.compile(r"\s[*_]++[^\W\d_][^\W_]{0,20}+(?: [^\W\d_]{1,20}+)?[*_]*+:")
_EMPHASIS = re.compile(r"(?<![^\W_])_|_(?![^\W_])")
_NOT_LISTED = re.compile(r"[%秒倍円초]|\s+depends|\s?(?:h|hours?|days?|min|ms|s|[KMG]B)\b")
_AND_MORE = re.compile(r"\+ ?[^\W\dA-Z]")
_MORE_NUMBERS = re.compile(r"(?:/[0-9]++(?!\.[0-9])|, ?0[0-9]++)++")
_OURS_ANYWAY = ("R", "REQ")
_QUALIFIES = re.compile(" T-?[0-9]")
_CRITERIA = re.compile(
    r"(?: ?\(| )AC-?[0-9.]++(?: ?[-–~〜,/] ?AC-?[0-9.]++|[-–~〜][0-9]++(?!\.))*+(?! ?[-–~〜] ?[0-9]| through)"
    r"| \([0-9]{1,2}+(?:(?:[-–~〜]|, ?)[0-9]{1,2}+)*+\)"
)
_COUNT = re.compile(r"[0-9][0-9._-]*+[A-Za-z]{2}|(?<=[-–—] )[0-9]++ [a-z]")
"""After a dash, "24-hour", "002_loans.sql" and "5 ways" end no range."""
_QUANTITY = re.compile(r"[0-9][0-9.-]*+(?:[a-z]{2}|[A-Za-z]{2,}$|x[0-9])")
_DATE = re.compile(r"20[0-9]{2}[-/.][01]?[0-9][-/.][0-3]?[0-9]\b")


class Cited(NamedTuple):
    traces: list[Reference]
    ranges: list[IdRange]

    def add(self, references: list[Reference], text: Text, start: int, end: int) -> None:
        self.traces.extend(references)
        if len(references) > 1 and references[0].form != "implied":
            self.ranges.append(IdRange(text.slice(start, end), tuple(each.id for each in references)))


class IdListReader:
    def __init__(self, vocabulary: Vocabulary, word: str) -> None:
        """`word` is a pattern for what may stand before a number, so that "Task 3" is no requirement."""
        self.vocabulary = vocabulary
        word = rf"(?i: {word} ) [ ]*+ \#?"
        self._entry = re.compile(
            rf"""
            [\s*_`\[§\#]*+ (?:(?:and|[ye]|et|und)\s++)?
            (?:{word}\s*+)?? {SERIES} (?P<first>{ANY_ID} (?:\.\\?\*)?) [`\]*]*+
            (?: \s*+ {RANGE_MARK} \s*+ [`\[*]*+ (?:{word})?? (?: {SAME_SERIES} | (?<![-–—][ ]) )
                (?P<last>{ANY_ID}) )? [`\]*]*+
            """,
            re.VERBOSE,
        )

    def __call__(self, value: Text) -> Cited:
        """Whole ids that open an entry of the list. Prose in their place covers nothing, and is no error."""
        visible = _OTHER_LABEL.split(folded(value.value), maxsplit=1)[0]
        visible = blanked(_EMPHASIS, without_remarks(visible))
        cited = Cited([], [])
        cursor: int | None = 0
        while cursor is not None and cursor < len(visible):
            entry = self._entry.match(visible, cursor)
            if entry is None or _is_an_amount(entry) or _is_past_the_bracket(entry):
                cursor = _after_prose(visible, cursor + 1)
                continue
            separator = _SEPARATOR.match(visible, entry.end())
            if "§" in entry[0] and cited.traces and "§" not in visible[: entry.start()]:
                cursor = _after_prose(visible, entry.end())  # a section of another document
                continue
            if (
                family_of(entry["first"]) == "US"
                and "US" not in self.vocabulary.families
                and _QUALIFIES.match(visible, entry.end())
            ):
                cursor = entry.end()  # "US1 T020" only says whose task it is
                continue
            more = _MORE_NUMBERS.match(visible, entry.end())
            if more and family_of(entry["first"]) not in ("", *self.vocabulary.families, *_OURS_ANYWAY):
                separator = _SEPARATOR.match(visible, more.end())  # in "ADR-011/012", both are decisions
            # "2 retries" is prose, but "2.1 in part" is an id with a remark.
            has_word = any(
                map(str.isalpha, visible[entry.start() : entry.start("first") + 1].replace("and", ""))
            )
            has_word = has_word or (not entry["first"].isdigit() and self._may_name(entry["first"]))
            if (
                separator
                or has_word
                or entry["last"]
                or "." in entry["first"]
                or _END_OF_LIST.match(visible, entry.end())
                or _TITLE.match(visible, entry.end())
            ):
                last = (
                    entry.span("last")
                    if entry["last"] and not _COUNT.match(visible, entry.start("last"))
                    else None
                )
                references = self.vocabulary.references(value, visible, entry.span("first"), last)
                if not last:
                    references = narrowed(references, self.vocabulary, value, entry.end("first"))
                cited.add(references, value, entry.start("first"), entry.end("last" if last else "first"))
            cursor = separator.end() if separator else _after_prose(visible, entry.end())
        return cited

    def _may_name(self, written: str) -> bool:
        """`7a` and `1-3` may be ids before other words. The `3D` of "3D models" is one only if defined."""
        return not re.fullmatch("[0-9]+[A-Z]", written) or self.vocabulary.meaning(written) is not None


def _is_an_amount(entry: re.Match[str]) -> bool:
    """As in "5 ms" and "30+ cases", or a date."""
    after = entry.string, entry.end()
    is_a_minimum = entry["first"].isdigit() and _AND_MORE.match(*after)
    is_a_date = _DATE.match(entry.string, entry.start("first"))
    return bool(_NOT_LISTED.match(*after) or _QUANTITY.match(entry["first"]) or is_a_minimum or is_a_date)


def _is_past_the_bracket(entry: re.Match[str]) -> bool:
    """As the bare numbers in "(Req 1.2); 404" and "(Req 1.2). Then, 9.1"."""
    if any(map(str.isalpha, entry[0])):
        return False
    before = entry.string[max(0, entry.start() - 200) : entry.start()]
    is_outside = before.count(")") > before.count("(")
    return is_outside and (entry["first"].isdigit() or any(map(str.isalpha, before.partition(")")[2])))


def narrowed(references: list[Reference], vocabulary: Vocabulary, text: Text, end: int) -> list[Reference]:
    """`REQ-1 (AC2, AC4-AC6)` names four criteria, and not the whole."""
    named = _CRITERIA.match(text.value, end) if len(references) == 1 else None
    if named is None:
        return references
    whole = references[0]
    numbers: list[str] = []
    for first, last in re.findall(r"([0-9]+(?:\.[0-9]+)?)(?: ?[-–~〜] ?(?:AC-?)?([0-9]+)\b)?", named[0]):
        numbers += counted_up(first, last) if last else [first]
    parts = (
        vocabulary.meaning(f"AC-{each}") or "" if "." in each else f"{whole.id}.{each}" for each in numbers
    )
    written = whole.written or whole.id
    found = [Reference(each, whole.span, written, "implied") for each in parts if each in vocabulary]
    return found if found and vocabulary.is_a_group(whole.id) else references + found


def _after_prose(text: str, start: int) -> int | None:
    """Where the list goes on; None if it does not."""
    end = _END_OF_PROSE.search(text, start)
    if end is None:
        return None
    # After "Properties 2" or "Design: 3.1", the numbers that follow are not requirements.
    if re.search(r"[0-9][*_`\s]*$", text[max(start, end.start() - 9) : end.start()]):
        resumption = _RESUMPTION.search(text, start)
        return resumption.start() if resumption else None
    return end.end() if end[0] in ",;+" else None
