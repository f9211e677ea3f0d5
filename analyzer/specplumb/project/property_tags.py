"""The lines of tests that read `Feature: cart-totals, Property 3: Sum is stable`."""

import re
from typing import NamedTuple

from specplumb.model.text import Span
from specplumb.project.code_search import code_matching, is_code_in
from specplumb.project.opening import Project

_SIGN = r"[Ff]eature[*_]*:.*Property [0-9]"
_TESTS = ("*test*", "*spec*", "*prop*", "*pbt*")
_TAG = r"""(?x) [Ff]eature [*_]*+ : [*_\s`]*+ (?P<feature> \w[\w.-]{0,100}+ ) [^\w\n]{1,8}
    (?P<id> Property [ ] (?P<number> [0-9]{1,3} (?:\.[0-9]{1,2}|[a-z])? ) ) [*_]*+ [ ]? [:—–-]
    (?P<title> [^\n"`]{1,300} )
"""
_END_OF_TITLE = r"""\*\*\s*$|\*/|'\s*[,)]|Validates\b"""


class PropertyTag(NamedTuple):
    id: str
    span: Span
    title: str


def may_hold_tags(path: str) -> bool:
    return is_code_in(_TESTS, path)


def property_tags(project: Project) -> dict[str, list[PropertyTag]]:
    """By the name of the feature, in lower case."""
    tags: dict[str, list[PropertyTag]] = {}
    for path, text in code_matching(project, _SIGN, _TESTS):
        line, counted_to = 1, 0
        for match in re.finditer(_TAG, text):
            start, end = match.span("id")
            line, counted_to = line + text.count("\n", counted_to, start), start
            margin = text.rfind("\n", 0, start)
            title = re.split(_END_OF_TITLE, match["title"])[0].strip("*_ \t")
            tags.setdefault(match["feature"].lower(), []).append(
                PropertyTag(match["id"], Span(path, line, start - margin, line, end - margin), title)
            )
    return tags
