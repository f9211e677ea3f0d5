"""The stories, requirements and tasks that a task's text names."""

import re
from collections.abc import Iterator

from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.ids import Names, normal_form, reference_at
from specplumb.readers.ranges import RANGE_MARK, SHORT_RANGE_MARK, completed, counted_up, expand, members
from specplumb.readers.translations import STORY
from specplumb.syntax.inline import without_link_targets

TASK = r"T[0-9]{1,5} (?:\.[0-9]+)? [A-Za-z]? (?: -(?!T?[0-9]{3}) [A-Z0-9][A-Za-z0-9]{0,9} )?"
"""T001, T001.2, T001a or T001-TEST."""

_TO = rf"[*`]*+ \s*+ {RANGE_MARK} \s*+ [*`]*+"
_DEPENDS = re.compile(
    rf"""
    (?<!T[0-9]{{3}}\s)                              # in "T011 depends on this", the subject is another task
    (?i: \bdepends(?:\s+on|:) | \bblocked\s+by | \bdependencies: ) [*_:\s]*+ (?:tasks?\s+)?
    (?P<list> (?:
        (?: [\s,;/&+*`\[\]] | and\b | {_TO}(?=T[0-9]) | \([^()]{{0,80}}\) )*+
        (?>{TASK}) (?:{SHORT_RANGE_MARK}[0-9]{{3}})? (?!\s+depends)
    )++ )
    """,
    re.VERBOSE,
)
_STORIES = re.compile(
    rf"""
    (?<![A-Za-z]) (?:{STORY}) [ ]*+ (?P<first>[0-9]{{1,4}}[a-z]?)\b
    (?: (?: {SHORT_RANGE_MARK} | {RANGE_MARK}US ) (?P<last>[0-9]{{1,2}})\b                # US1-3, US1..US3
      | (?P<more> (?: [ ]*+ (?:,|&|\+|and) [ ]*+ [0-9]{{1,4}}\b (?![ ]+(?!and)[a-z]) )* ) # Stories 1, 2 and 4
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OTHER_FEATURE_BEFORE = re.compile(
    r"""
    (?: \b[0-9]{3}-[a-z][\w/.-]* | \b(?:feature|spec)[ ]\#?[0-9]{3} | \b[0-9]{3}'s ) (?:'s)?
    [`\s:/,#]* (?:[A-Z]+-[0-9]+[\s,/]*)* $          # more of its ids may stand between
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OTHER_FEATURE_AFTER = re.compile(
    r"(?i)[`\s]*\(?(?:of|in|from) (?:the )?(?:(?:feature|spec) )?`?(?:specs/)?[0-9]{3}\b"
)


def stories_in(text: Text) -> list[Reference]:
    stories = []
    for match in _STORIES.finditer(text.value):
        stories.append(reference_at(text, match.start(), match.end("first"), f"US{match['first']}"))
        if match["last"] and match["first"].isdigit():
            later = counted_up(f"US{int(match['first'])}", match["last"])[1:]
            stories += members(later, text.slice(*match.span()))
        elif match["more"]:
            numbers = re.compile("[0-9]+").finditer(text.value, *match.span("more"))
            stories += [reference_at(text, *each.span(), f"US{each[0]}") for each in numbers]
    return stories


def dependency_lists(text: Text) -> list[Text]:
    """What follows each "depends on"."""
    return [text.slice(*each.span("list")) for each in _DEPENDS.finditer(without_link_targets(text.value))]


class IdFinder:
    """Finds one kind of id in prose, ranges included."""

    def __init__(self, defined: list[str], shape: str) -> None:
        self._names = Names(sorted(defined, key=normal_form))
        self._pattern = re.compile(
            rf"""
            (?<![^\W_]) (?<![A-Za-z]-) (?P<first>{shape})
            (?: {_TO} (?P<last>{shape}) | {SHORT_RANGE_MARK} (?P<number>[0-9]{{3}}) )?
            (?![^\W_])
            """,
            re.VERBOSE,
        )

    def cited(self, text: Text, is_sure: bool = True) -> Iterator[Reference]:
        for match in self._pattern.finditer(without_link_targets(text.value)):
            if _is_another_features(text.value, *match.span()):
                continue
            first = reference_at(text, *match.span("first"), self._spelling(match["first"]), is_sure=is_sure)
            if match.lastgroup == "first":
                yield first
                continue
            end = "last" if match["last"] else "number"
            name = self._spelling(completed(match["first"], match[end]))
            last = reference_at(text, *match.span(end), name, is_sure=is_sure)
            yield from expand(self._names, first, last, text.slice(*match.span()))

    def _spelling(self, written: str) -> str:
        # "T012-TEST" is an id if it is defined, and "T012-Related" only mentions one.
        return (
            self._names.spelling(written)
            or self._names.spelling(re.sub(r"(?<=[0-9])-[A-Z]\w+$", "", written))
            or written
        )


def _is_another_features(text: str, start: int, end: int) -> bool:
    before, after = text[max(0, start - 80) : start], text[end : end + 60]
    return bool(_OTHER_FEATURE_BEFORE.search(before) or _OTHER_FEATURE_AFTER.match(after))
