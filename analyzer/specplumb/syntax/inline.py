"""The little inline Markdown that readers need, in linear time.

tree-sitter's inline grammar is worse than linear, and costs twice the block grammar.
"""

import re
from collections.abc import Iterator

_ALL_BOLD = re.compile(r"\*\*[^*\n]++\*\*")
_BACKTICKS = re.compile(r"``*")
_LINK_TARGET = re.compile(r"\]\([^()\s]*+(?: \"[^\"\n]*+\")?\)")
# Each choice opens with a literal and looks behind it afterwards, so that a search can skip other text.
EMPHASIS = r"\*\**|_(?<!\w_)_*+|_(?<!__)_*+(?!\w)"
_MARKUP = re.compile(rf"\\(?=[^\w\s])|``*|~~|{EMPHASIS}")
_LITERAL = re.compile(r"\\[\\`*_~\[\]]|\*(?<=\s\*)(?=\s)")
# While markup is taken out, noncharacters stand in for the marks that are meant literally.
_MARKS, _STAND_INS = "\\`*_~[]", "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5\ufdd6"
_HIDE, _REVEAL = str.maketrans(_MARKS, _STAND_INS), str.maketrans(_STAND_INS, _MARKS)
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("【】、", "[],")
_TAG = r"(?i)</?(?:(br)|a|b|code|em|i|kbd|mark|small|span|strong|sub|sup|u)\b[^<>\n]{0,80}>"
_ESCAPE = r"\\(?:([\[(#*_])|([\])]|\.(?![0-9])))"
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
    return blanked(_LINK_TARGET, text) if "](" in text else text


def folded(text: str) -> str:
    """The text for finding ids and labels in, with offsets kept true.

    Full-width forms become ASCII and `<br>` a line end. Escapes, inline tags and link targets are blanked.
    """
    if not text.isascii() and max(text) > "\u3000":
        text = text.translate(_NARROW)
    if "<" in text:
        text = re.sub(_TAG, lambda match: ("\n" if match[1] else " ").rjust(len(match[0])), text)
    if "\\" in text:
        text = re.sub(_ESCAPE, lambda match: f" {match[1]}" if match[1] else f"{match[2]} ", text)
    return without_link_targets(text)


def is_all_bold(text: str) -> bool:
    """One line, as when it stands for a heading."""
    return _ALL_BOLD.fullmatch(text) is not None


def plain(text: str) -> str:
    """The text as Markdown shows it, on one line: markup goes, and code and escaped marks stay as written."""
    if "`" not in text and not _LITERAL.search(text):
        return bare(text)
    pieces, cursor = [], 0
    for start, end in [*code_spans(text), (len(text), len(text))]:
        pieces.append(_LITERAL.sub(lambda match: match[0][-1].translate(_HIDE), text[cursor:start]))
        pieces += ["`", text[start:end].strip("`").translate(_HIDE), "`"]
        cursor = end
    return bare("".join(pieces)).translate(_REVEAL)


def bare(text: str) -> str:
    """The words alone, for matching: no link targets, and no `*`, `_` or backtick, even in code.

    Fingerprints are made of its results, so they must never change.
    """
    if "](" in text:
        text = re.sub(r"\[([^\[\]]*+)" + _LINK_TARGET.pattern, r"\1", text)
    return " ".join(_MARKUP.sub("", text).split())


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """The text with each match overwritten by spaces, so that offsets stay true."""
    return pattern.sub(lambda match: " " * len(match[0]), text)


def means_empty(text: str) -> bool:
    """Whether a value says that there is nothing: `(none)`, `n/a`, a dash."""
    return text.strip("()[]*_`. \t\n").lower() in _EMPTY
