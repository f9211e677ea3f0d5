"""Mermaid flowcharts: text in, positioned vertices and links out. What is not understood is an error."""

import re
from typing import NamedTuple

from specplumb.model.text import Text

HEADER = r"(?:graph|flowchart(?:-elk)?)(?:[ \t]+(?:T[BD]|B[TR]|RL|LR|[<>^v]))?[ \t]*(?=;|%%|\n|\Z)"

_ID = r"\w++(?:[-.]\w++)*+"
_GAP = re.compile(r"[\s;]*+")
_SPACE = re.compile(r"[ \t]*+")
_END = re.compile(r"[ \t]*+(?=[;\n]|%%|\Z)")
_VERTEX = re.compile(_ID)
_CLASS_SUFFIX = re.compile(r":::(\w++(?:-\w++)*+)")
_AND = re.compile(r"[ \t]*+&\s*+")
_CLASS = re.compile(rf"class[ \t]++({_ID}(?:[ \t]*,[ \t]*{_ID})*+)[ \t]++([\w,-]++)")
_PRESENTATION = re.compile(
    rf"""
      %%[^\n]*+                                                         # a comment
    | {HEADER}
    | end\b (?=[ \t]*(?:[;\n]|%%|\Z))
    | direction [ \t]++ \w\w\b
    | (?:style|classDef|linkStyle|click) [ \t]++ \w (?:"[^"\n]*+"|[^;\n])*+
    | subgraph\b (?:"[^"\n]*+"|[^;\n])*+
    | accDescr [ \t]*+ \{{[^}}]*+\}}
    | acc(?:Title|Descr) [ \t]*+ :[^\n]*+
    """,
    re.VERBOSE,
)
_CONFIGURATION = re.compile(r"(?s)\s*(?:---\n.*?\n[ \t]*---(?=\n))?\s*(?:%%\{.*?\}%%)?")
_LINK = re.compile(
    r"""
    \s*+ (?:\w+@)?                                                      # the link's own id
    (?P<arrow>
        -{2,}+> | ={2,}+> | -?\.++-> | ~{3,}+
      | --(?![-.>])  (?P<solid>(?:(?!--)[^\n]){1,200}+)    -{2,}+>      # -- text -->
      | ==(?![=>])   (?P<thick>(?:(?!==)[^\n]){1,200}+)    ={2,}+>      # == text ==>
      | -\.(?![-.])  (?P<dotted>(?:(?!\.+-)[^\n]){1,200}+) \.++->       # -. text .->
    )
    (?:[ \t]*+ \|(?P<piped>[^|\n]*+)\|)? \s*+
    """,
    re.VERBOSE,
)
_SHAPES = {
    "(((": ")))",
    "((": "))",
    "([": "])",
    "[[": "]]",
    "[(": ")]",
    "{{": "}}",
    "[/": "/]",
    "[\\": "\\]",
    "[": "]",
    "(": ")",
    "{": "}",
    ">": "]",
}
_AFTER_SHAPE = r"(?=[ \t]*+(?:[;\n&]|:::|%%|[<ox]?[-=~][-=.~]|\Z))"
_PROPERTIES = re.compile(r'@\{(?:label:[ \t]*"(?P<label>[^"]*+)"|"[^"]*+"|[^}"]){0,2000}?\}')
_MOST_LINKS_A_STATEMENT = 10_000


class Vertex(NamedTuple):
    id: Text
    label: Text | None
    in_link: bool


class Arrow(NamedTuple):
    source: Text
    target: Text
    dotted: bool
    label: str


class Flowchart(NamedTuple):
    vertices: list[Vertex]
    links: list[Arrow]
    classes: list[tuple[str, str]]
    """Vertex id and class name."""
    errors: list[tuple[Text, str]]
    """A statement that was not read, and why."""


class _Stuck(Exception):
    pass


def parse_flowchart(text: Text) -> Flowchart:
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: Text) -> None:
        self._text = text
        self._source = text.value
        self._at = 0
        self._chart = Flowchart([], [], [], [])

    def scan(self) -> Flowchart:
        self._take(_CONFIGURATION)
        while self._take(_GAP) and self._at < len(self._source):
            start = self._at
            try:
                self._statement()
            except _Stuck as stuck:
                end = self._source.find("\n", start)
                self._at = len(self._source) if end < 0 else end
                self._chart.errors.append((self._text.slice(start, self._at).strip(), str(stuck)))
        return self._chart

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._source, self._at)
        if match:
            self._at = match.end()
        return match

    def _statement(self) -> None:
        if self._take(_PRESENTATION):
            return
        if assignment := self._take(_CLASS):
            self._require_end()
            self._chart.classes.extend(
                (vertex.strip(), name)
                for vertex in assignment[1].split(",")
                for name in assignment[2].split(",")
            )
            return
        vertices = sources = self._group()
        links: list[Arrow] = []
        is_chain = False
        while link := self._take(_LINK):
            is_chain = True
            targets = self._group()
            if len(sources) * len(targets) > _MOST_LINKS_A_STATEMENT:
                raise _Stuck(f"it makes over {_MOST_LINKS_A_STATEMENT:,} links")
            label = link["piped"] or link["solid"] or link["thick"] or link["dotted"] or ""
            dotted = link["arrow"].endswith(".->")
            if not link["arrow"].startswith("~"):  # an invisible link only arranges the drawing
                links += [
                    Arrow(source.id, target.id, dotted, label.strip(' "'))
                    for source in sources
                    for target in targets
                ]
            vertices += targets
            sources = targets
        self._require_end()
        self._chart.vertices.extend(each._replace(in_link=is_chain) for each in vertices)
        self._chart.links.extend(links)

    def _require_end(self) -> None:
        if not self._take(_END):
            rest = self._source[self._at : self._at + 20].lstrip()
            is_link = re.match(r"[<ox]?[-=][-=.>]", rest)
            raise _Stuck(
                "a link must be an arrow in one direction, such as -->"
                if is_link
                else "it is not a node, a link or a class"
            )

    def _group(self) -> list[Vertex]:
        group = [self._vertex()]
        while self._take(_AND):
            group.append(self._vertex())
        return group

    def _vertex(self) -> Vertex:
        name = self._take(_VERTEX)
        if not name:
            raise _Stuck("a node's id is missing")
        label = self._label()
        while suffix := self._take(_CLASS_SUFFIX):
            self._chart.classes.append((name[0], suffix[1]))
        return Vertex(self._text.slice(*name.span()), label, False)

    def _label(self) -> Text | None:
        if properties := self._take(_PROPERTIES):
            return self._text.slice(*properties.span("label")) if properties["label"] else None
        self._take(_SPACE)
        openings = [each for each in _SHAPES if self._source.startswith(each, self._at)]
        for opening in openings:
            closing = r"[/\\]\]" if opening in ("[/", "[\\") else re.escape(_SHAPES[opening])
            shape = re.compile(
                rf'{re.escape(opening)}(?: *"(?P<quoted>[^"]*+)" *'
                rf'|(?! *")(?P<bare>[^\n]{{0,2000}}?)){closing}{_AFTER_SHAPE}'
            )
            match = shape.match(self._source, self._at)
            bare = (match and match["bare"]) or ""
            # A bracket left open would otherwise take the next node into this label.
            if match and all(bare.count(left) == bare.count(right) for left, right in ("[]", "()", "{}")):
                self._at = match.end()
                return self._text.slice(*match.span("bare" if match["quoted"] is None else "quoted"))
        if openings:
            raise _Stuck("its label is not closed, or holds a quote (write #quot;)")
        return None
