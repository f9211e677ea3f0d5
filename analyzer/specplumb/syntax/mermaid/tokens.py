"""The pieces of a flowchart as Mermaid accepts them. They are matched against masked text.

What may run on over many statements has a bound, which keeps the time linear. Long patterns that few
charts need are left as strings, since compiling them all would slow every start.
"""

import re

_RESERVED = ("end", "subgraph", "graph", "flowchart", "style", "linkStyle", "classDef", "class")
_RESERVED_EVEN_IN_TITLES = ("interpolate", "_self", "_blank", "_parent", "_top")
_WORD_END = r"(?![A-Za-z0-9_])"
_KEYWORD = rf"(?:{'|'.join(_RESERVED + _RESERVED_EVEN_IN_TITLES)}){_WORD_END}|(?:call|click|href)(?=\s)"
ENTITY = r"#[A-Za-z0-9_]++;"
_LINK_START = r"[xo<]?(?:--|==|-\.|\.++-)"
_LINK_ID = r'[^\s"\[\](){}|]{1,100}@(?=[^{"])'
_WORD = (
    rf'(?!{_KEYWORD}|default{_WORD_END}|v{_WORD_END}|{_LINK_START}|[&*"]|\\\||acc(?:Title|Descr)\s*+:)'
    rf"""(?:[A-Za-z0-9!"$%&'*+.`?\\_/]|(?!{ENTITY})#|-(?![-.>]))++"""
)
_PLAIN_PART = rf"[0-9]++|(?!{ENTITY})#|:(?!::)|{_WORD}"
_NAME_PART = rf"{_PLAIN_PART}|[&*]|v{_WORD_END}|-(?![-.])|(?![\x00-\x7f\U00010000-\U0010ffff])[^\W\d]"
_ID = rf"(?:{_NAME_PART}|,|default{_WORD_END})++"
_STRING = r'"(?!`)[^"]++"(?!`)'
_QUOTED = rf'(?:"`[^`"]++`"|{_STRING})'
_NOTHING = r'""(?!`)'
_STYLE = rf"(?:{_PLAIN_PART}|[ \t]|style{_WORD_END})++"
_STYLES = rf"{_STYLE}(?:,{_STYLE})*+"
_NAME = rf"(?:{_NAME_PART}|,)++"
_TARGET = rf"_(?:self|blank|parent|top){_WORD_END}"


def _words(plain: str, most: int = 2000) -> str:
    """Text that may start with a quoted string, and is not empty."""
    return rf"(?:{_NOTHING})*+(?:{_QUOTED}|{plain})(?:{plain}|{_NOTHING}){{0,{most}}}+"


_TEXT = _words(r'(?!\s*+~~~)[^\[\](){}|"]++')
_SLANTED_TEXT = _words(r'[/\\](?!\])|(?!"|[?=]\]|\s*+~~~)[^\[\](){}/\\]++')
_ELLIPSE_TEXT = _words(r'(?![-/]\)|~~~)[^\[\](){}"]')
_TITLE = _words(
    rf"{_NAME_PART}|[ \t^]|end{_WORD_END}\s*+|(?:{'|'.join(_RESERVED)}){_WORD_END}|click[ \t]++\S++", most=200
)

GAP = re.compile(r"[\s;]*+")
SPACE = re.compile(r"[ \t]*+")
END = re.compile(r"[ \t]*+(?=\n)|(?=;)")
"""Blanks at the end of a line never count, here or in any other part of a file."""
SPACE_BEFORE_SEMICOLON = re.compile(r"[ \t]++(?=;)")
COMMENT = re.compile(r"[ \t]*+(%%[^\n]*+)")
HEADER_WORD = re.compile(rf"(?:graph|flowchart(?:-elk)?){_WORD_END}")
HEADER_DIRECTION = re.compile(rf"[ \t]*+(?:(?=\n)|(?:T[BD]|B[TR]|RL|LR|v){_WORD_END}|[<>^])")
SECOND_HEADER = re.compile(rf"{HEADER_WORD.pattern}{HEADER_DIRECTION.pattern}[ \t]*+[;\n]")
DIRECTION = re.compile(r"direction[ \t]++(?:T[BD]|BT|RL|LR)")
KEYWORD = re.compile(_KEYWORD)
ID = re.compile(_ID)
LINK_ID = re.compile(_LINK_ID)
LINK_NAME = re.compile(rf"[ \t]*+(?!{_LINK_START})({_LINK_ID})")
PROPERTIES = re.compile(r'[ \t]*+@\{((?:"[^"]*+"|[^}^"]){0,2000}+)\}')
AMPERSAND = re.compile(r"[ \t]++&[ \t]++")

SHAPE_START = re.compile(r"[ \t]*+(?=[\[({>])")
SHAPES = tuple(
    rf"(?:{opening})(?P<label>{text}){closing}"
    for opening, text, closing in (
        (r'\[(?![/\\])|>(?="|[^\]]{0,2000}+\])', _TEXT, r"\](?![\])])"),
        (r"\(\(\(", _TEXT, r"\)\)\)"),
        (r"\(\((?!-)", _TEXT, r"\)\)(?![\])])"),
        (r"\(\[", _TEXT, r"\]\)"),
        (r"\((?!-)", _TEXT, r"\)(?![\])])"),
        (r"\[\[", _TEXT, r"\]\]"),
        (r"\[\(", _TEXT, r"\)\]"),
        (r"\{\{", _TEXT, r"\}\}"),
        (r"\{", _TEXT, r"\}"),
        (r"\[[/\\]", _SLANTED_TEXT, r"[/\\()\]?=]\]"),
        (r"\(-", _ELLIPSE_TEXT, r"[-/)]\)"),
        (r"\[\|\w++:\w++\|", _TEXT, r"\]"),
    )
)

_STROKES = {"--": r"-{2,}+[xo>]|-{3,}+", "==": r"={2,}+[xo>]|={3,}+", "-.": r"-?\.++-[xo>]?"}
ARROW = re.compile(rf"\s*+(?P<head>[xo<]?)(?P<ending>{'|'.join(_STROKES.values())}|~{{3,}}+)\s*+")
ARROW_START = re.compile(r"\s*+(?P<head>[xo<]?)(?P<stroke>--|==|-\.)\s*+")
ARROW_TEXTS = {
    stroke: (
        rf'(?!(?:"")*+\s*+[xo<]?(?:{_STROKES[stroke]}))'
        rf"(?P<label>{_words(plain)})(?P<ending>{_STROKES[stroke]})\s*+"
    )
    for stroke, plain in {"--": r'[^-"]|-(?!-)', "==": r'[^="]', "-.": r'[^-."]|-(?!\.)'}.items()
}
"""What follows the start of an arrow that has text in its middle."""
PIPED_TEXT = re.compile(rf"\|(?P<label>{_TEXT})\|[ \t]*+")

SUBGRAPH = re.compile(rf"subgraph(?=[\s;])(?![ \t]*+{_LINK_START})")
SUBGRAPH_TITLE = rf"(?:[ \t]++{_TITLE}(?:\[(?![/\\]){_TEXT}\])?)?"
SUBGRAPH_END = re.compile(rf"end(?=[\s;])(?![ \t]*+(?:{_LINK_START}|~~~|[&\[({{]|\w++@))")
ACCESSIBILITY = re.compile(r"acc(?:Title|Descr)\s*+:\s*+[^\n]*+|accDescr\s*+\{\s*+[^}]{1,10000}+\}")
COMMAND = re.compile(r"(style|classDef|class|linkStyle|click)[ \t]++(?=[\w\"])")
ARGUMENTS = {
    "style": rf"{_ID}[ \t]++{_STYLES}",
    "classDef": rf"{_ID}[ \t]++{_STYLES}",
    "class": rf"(?P<vertices>{_ID})[ \t]++(?P<classes>{_ID})",
    "linkStyle": (
        rf"(?P<numbers>default|[0-9]++(?:,[0-9]++)*+)[ \t]++"
        rf"(?:interpolate[ \t]++{_NAME}(?:[ \t]++{_STYLES})?|{_STYLES})"
    ),
    "click": (
        rf"\S++\s(?:(?:href\s)?{_STRING}(?:[ \t]++{_STRING})?(?:[ \t]++{_TARGET})?"
        rf"|(?:call\s++[^(\n]{{1,200}}+\([^)\n]{{0,2000}}+\)|{_NAME})(?:[ \t]++{_STRING})?)"
    ),
}
