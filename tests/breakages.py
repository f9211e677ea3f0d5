"""Breaks one reference of a feature at random. It finds them with patterns of its own, not our readers."""

import re

_HIDDEN = re.compile(r"(?ms)^\s*```.*?^\s*```|<!--.*?-->")
_REFERENCES = (
    r"(?m)^[ *_-]*(?:Requirements?|Validates|需求|要件|Requisitos?)[*_]*[:：][*_ ]*(?:Requirements )?"
    r"(?:[\w.-]*\d, )*?(?:[A-Z]+-|\d+\.)(\d+)(?=[,_*\n]|$)",
    r"(?m)^ *- \[.\] .{0,24}\[US(\d+)\]",
    r"(?m)^ *- \[.\] .*\((?:FR-\d+, )*FR-(\d+)[,)]",
    r"(?m)^ *- \[.\] .*\(depends on T(\d+)",
    r"(?m)^\*\*Depends(?: on)?[*:]+ T(\d+)",
)


def with_a_broken_reference(text, random):
    """The text and the line that was changed; None if it has no reference."""
    visible = _HIDDEN.sub(lambda match: re.sub(r".", " ", match[0]), text)
    places = [match.span(1) for pattern in _REFERENCES for match in re.finditer(pattern, visible)]
    if not places:
        return None
    start, end = random.choice(places)
    return text[:start] + "9".ljust(end - start + 1, "7") + text[end:], text.count("\n", 0, start) + 1
