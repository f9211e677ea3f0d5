"""Places that mark an id as removed."""

import re
from collections.abc import Iterator

from specplumb.formats.feature_specs.ids import KNOWN_PREFIXES, mentions
from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.syntax.inline import bare, without_code
from specplumb.syntax.markdown import Document

_HEADING = r"""(?xi)
    (?:removed|deleted)
    (?: [ ] (?:criteria|acceptance[ ]criteria|acs|tasks|requirements|elements|items) )?
    (?: : | [ ]\(.*\) )?
"""
_MARKER = r"""(?x)
      ~~ (?P<struck> (?:[^~]|~(?!~))++ ) ~~
    | (?P<after> (?i:\((?:removed|deleted)\)) )                     # ac-a (removed)
    | (?<![^\W_])(?<!-) (?:REMOVED|DELETED) (?![^\W_]|-\w|_\w)      # but not USER_DELETED
"""
_STATUS_IN_A_TITLE = r": .*[a-z] (?:REMOVED|DELETED) [a-z]"


def may_mark_removal(text: str) -> bool:
    lowered = text.lower()
    return "~~" in text or "removed" in lowered or "deleted" in lowered


def find_removals(document: Document) -> Iterator[Reference]:
    if not may_mark_removal(document.source):
        return
    for index, block in enumerate(document.blocks):
        if block.kind == "fence" or not may_mark_removal(block.text.value):
            continue
        if block.kind == "heading" and re.fullmatch(_HEADING, bare(block.text.value)):
            for item in document.section(index):
                if item.opens_item and item.item and item.item.depth == 0:
                    lead = item.text.slice(len(item.text.value) - len(item.text.value.lstrip("*_`[~")))
                    yield from (each for each in mentions(lead) if each.span.start == lead.span().start)
        elif not (block.level and re.search(_STATUS_IN_A_TITLE, block.text.value)):
            yield from _marked(block.text)


def _marked(text: Text) -> Iterator[Reference]:
    for marker in re.finditer(_MARKER, without_code(text.value, "`")):
        start, end = marker.span()
        if marker["struck"]:
            yield from mentions(text.slice(start, end))
        elif marker["after"]:
            before = text.slice(max(0, start - 200), start).strip("*_`] \t\n")
            yield from (each for each in mentions(before) if each.span.end == before.span().end)
        else:
            yield from _nearest(text, start, end)


def _nearest(text: Text, start: int, end: int) -> list[Reference]:
    """The id nearest to a marker on its line, if there is one within reach."""
    low, high = max(0, start - 500), end + 500
    line_end = text.value.find("\n", end, high)
    line = text.slice(max(low, text.value.rfind("\n", low, start) + 1), high if line_end < 0 else line_end)
    marker = text.span(start, end)

    def distance(each: Reference) -> int:
        return max(marker.column - each.span.end_column, each.span.column - marker.end_column)

    return sorted((each for each in mentions(line) if each.id.startswith(KNOWN_PREFIXES)), key=distance)[:1]
