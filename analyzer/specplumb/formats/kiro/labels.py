"""The labels of references: `_Requirements:`, `**Validates:` and `_Depends:`."""

import re
from collections.abc import Iterator
from itertools import islice

from specplumb.model.text import Text
from specplumb.readers.translations import REQUIREMENT
from specplumb.syntax.inline import code_spans

REQUIREMENT_WORD = rf"(?: {REQUIREMENT} | req(?:u[a-z]*m[a-z]*|s)? )"
"""With its abbreviations and misspellings."""

_LABEL = re.compile(
    rf"""
    (?: ^(?:[-*+][ ])?[*_]*+                        # at the start of a line
      | (?<![^\s(])[*_]++                           # or emphasised
      | (?<=[(\s])(?=[A-Z]) )                       # or with a capital
    (?i: (?P<validates> validates|valida|验证|検証 )
       | (?P<traces> {REQUIREMENT_WORD} (?:[ ]addressed|[ ]covered)? | 対応要件 | 参照 )
       | (?P<depends> depends(?:\s+on)? | dependencies | 依存 ) )
    (?: [*_]*+[ ]?[:：][*_]*+
      | (?=\s[0-9][0-9., ]*+[*_]) )                 # _Requirements 1.1_
    """,
    re.VERBOSE | re.MULTILINE,
)
_HINTS = ("req", "valida", "depend", "exig", "anford")
"""ASCII text without one of these has no label."""


def labelled_values(text: Text) -> Iterator[tuple[str, Text]]:
    """Each label's kind (traces, validates or depends), with the text from it up to the next."""
    if text.value.isascii() and not any(map(text.value.lower().__contains__, _HINTS)):
        return
    code = list(islice(code_spans(text.value), 200))
    labels = [
        each
        for each in _LABEL.finditer(text.value)
        if not any(start <= each.start() < end for start, end in code) and not _follows_validates(each)
    ]
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text.value)], strict=False):
        yield label.lastgroup or "", text.slice(label.end(), end)


def _follows_validates(label: re.Match[str]) -> bool:
    """In "Validates: Requirements 1.1", the second word is no label of its own."""
    before = label.string[max(0, label.start() - 20) : label.start()]
    return before.rstrip("*_: \n").lower().endswith(("validates", "valida"))
