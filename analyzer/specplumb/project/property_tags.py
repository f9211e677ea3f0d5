"""The lines of tests that read `Feature: cart-totals, Property 3: Sum is stable`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.model.text import Span
from specplumb.project.cache.memory import Memory
from specplumb.project.code_search import CodeSearch
from specplumb.project.opening import Project

TAG_SEARCH = CodeSearch(r"[Ff]eature[*_]*:.*Property [0-9]", ("*test*", "*spec*", "*prop*", "*pbt*"))
_SLOT = "tagged lines"
_FEATURE = r"[Ff]eature[*_]*+:[*_\s`]*+(?P<feature>\w[\w.-]{0,100}+)"
_TAG = rf"""(?x) {_FEATURE} [^\w\n]{{1,8}}
    (?P<id> Property [ ] [0-9]{{1,3}} (?:\.[0-9]{{1,2}}|[a-z])? ) [*_]*+ [ ]? [:—–-]
    (?P<title> [^\n"`]{{1,300}} )
"""
_END_OF_TITLE = r"""\*\*\s*$|\*/|'\s*[,)]|Validates\b"""


class PropertyTag(NamedTuple):
    id: str
    span: Span
    title: str


def tagged_lines(project: Project, memory: Memory) -> dict[str, str]:
    """By the name of the feature, in lower case. Each is one string, which is quick to keep and compare."""
    if not memory.is_in_use:
        return dict(_search(project))
    stamp = TAG_SEARCH.stamp(project)
    if (known := memory.get({_SLOT: stamp}).get(_SLOT)) is None:
        known = _search(project)
        if TAG_SEARCH.stamp(project) == stamp and not project.source.saw_edit:
            memory.put(_SLOT, stamp, known)
    return dict(known)


def _search(project: Project) -> tuple[tuple[str, str], ...]:
    records: dict[str, list[str]] = {}
    feature_in = re.compile(_FEATURE).search
    for path, number, text in TAG_SEARCH.lines(project):
        if match := feature_in(text):
            records.setdefault(match["feature"].lower(), []).append(f"{number}:{path}\0{text}\0")
    return tuple((feature, "".join(each)) for feature, each in records.items())


def tags_in(lines: str) -> Iterator[PropertyTag]:
    """Of one value of `tagged_lines`."""
    for number, path, text in re.findall(r"([0-9]+):([^\0]+)\0([^\0]*)\0", lines):
        if match := re.search(_TAG, text):
            start, end = match.span("id")
            title = re.split(_END_OF_TITLE, match["title"])[0].strip("*_ \t")
            yield PropertyTag(match["id"], Span(path, int(number), start + 1, int(number), end + 1), title)
