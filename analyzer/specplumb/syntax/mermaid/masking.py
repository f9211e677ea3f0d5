"""The text as Mermaid's parser gets it, with every offset kept."""

import re

FRONT_MATTER = re.compile(r"(?s)\s*+---[ \t]*+\n(?P<yaml>.*?)\n[ \t]*+---(?=[ \t]*+\n)")

_DIRECTIVE = re.compile(r"%%\{(?:[^%]|%(?!%))*+(?<=\})%%")
_COMMENT = re.compile(r"(?m)^[ \t]*+%%[^\n]++")
_TAG = re.compile(r"<\w[^<>]*+>")
_ATTRIBUTE = re.compile(r'="([^"]*+)"')
_COLOUR = re.compile(r":[^\s:#]*+#")


def masked(source: str) -> str:
    """Front matter, directives and comment lines are blank. It ends in a line break."""
    if front_matter := FRONT_MATTER.match(source):
        source = _blank(front_matter) + source[front_matter.end() :]
    source = _TAG.sub(lambda tag: _ATTRIBUTE.sub(r"='\1'", tag[0]), source)
    source = _COMMENT.sub(_blank, _DIRECTIVE.sub(_blank, source)) + "\n"
    for keyword in ("style", "classDef"):
        source = re.sub(rf"{keyword}[^\n]*+", _without_last_semicolon, source)
    return source


def _blank(match: re.Match[str]) -> str:
    return "\n".join(" " * len(line) for line in match[0].split("\n"))


def _without_last_semicolon(match: re.Match[str]) -> str:
    """Mermaid drops it after a colour, lest `#333;` be taken for an entity. That joins what it parted."""
    before, semicolon, after = match[0].rpartition(";")
    if not (semicolon and _COLOUR.search(before)):
        return match[0]
    return before + ("0" if before[-1].isalnum() and after[:1].isalnum() else " ") + after
