"""The little inline Markdown that readers need, in linear time.

tree-sitter's inline grammar is worse than linear, and costs twice the block grammar.
"""

import re
from collections.abc import Iterator

from specplumb.model.text import Text

_BACKTICKS = re.compile(r"`+")
_LINK_TARGET = re.compile(r"\]\([^()\s]*+(?: \"[^\"\n]*+\")?\)")
_MARKUP = re.compile(r"\\(?=[^\w\s])|[*`]+|~~|(?<!\w)_++|(?<!_)_++(?!\w)")
_EMPTY = frozenset({"", "none", "n/a", "na", "-", "--", "–", "—"})


def code_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each code span, backticks included."""
    if "`" not in text:
        return
    runs = [match.span() for match in _BACKTICKS.finditer(text)]
    closer: dict[int, int] = {}
    next_of_length: dict[int, int] = {}
    for index in reversed(range(len(runs))):
        length = runs[index][1] - runs[index][0]
        if length in next_of_length:
            closer[index] = next_of_length[length]
        next_of_length[length] = index
    index = 0
    while index < len(runs):
        start = runs[index][0]
        if index in closer and text[start - 1 : start] != "\\":
            index = closer[index]
            yield start, runs[index][1]
        index += 1


def without_code(text: str, filler: str = " ") -> str:
    """The text with each code span overwritten, so that offsets stay true."""
    pieces, cursor = [], 0
    for start, end in code_spans(text):
        pieces += [text[cursor:start], filler * (end - start)]
        cursor = end
    return "".join(pieces) + text[cursor:]


def without_link_targets(text: str) -> str:
    """The text with the `](target)` of each link blanked, so that offsets stay true."""
    return _LINK_TARGET.sub(lambda match: " " * len(match[0]), text) if "](" in text else text


def plain(text: str) -> str:
    """The words alone, on one line: no emphasis, backticks, escapes or link targets."""
    if "](" in text:
        text = re.sub(r"\[([^\[\]]*+)" + _LINK_TARGET.pattern, r"\1", text)
    return " ".join(_MARKUP.sub("", text).split())


def means_empty(text: str) -> bool:
    """Whether a value says that there is nothing: `(none)`, `n/a`, a dash."""
    return text.strip("()[]*_`. \t\n").lower() in _EMPTY


def checkbox(text: Text) -> tuple[str, Text] | None:
    """The mark in a leading `[x]`, and the text after the box."""
    value = text.value
    end = value.find("]", 0, 3) if value.startswith("[") else -1
    if end < 0 or value[end + 1 : end + 2] in ("(", "[", ":"):
        return None
    return value[1:end], text.slice(end + 1).strip()
