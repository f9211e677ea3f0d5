"""Reads a statement as its author meant it, whether or not Mermaid would draw it."""

import re
from collections.abc import Iterator

from specplumb.model.text import Text
from specplumb.syntax.mermaid.chart import Flowchart, Vertex
from specplumb.syntax.mermaid.scanner import Link, Scanner, Stuck

HEADER = r"(?:graph|flowchart(?:-elk)?)(?:[ \t]+(?:T[BD]|B[TR]|RL|LR|[<>^v]))?[ \t]*(?=;|%%|\n|\Z)"

_ID = r"\w++(?:[-.]\w++)*+"
_SPACE = re.compile(r"[ \t]*+")
_END = re.compile(r"[ \t]*+(?=[;\n]|%%|\Z)")
NAME = re.compile(_ID)
_CLASS_SUFFIX = re.compile(r":::(\w++(?:-\w++)*+)")
AMPERSAND = re.compile(r"[ \t]*+&\s*+")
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


class LenientScanner(Scanner):
    def read(self, start: int) -> None:
        """Raises `Stuck`."""
        self.at, self.statement = start, Flowchart.empty()
        if self._take(_PRESENTATION):
            return
        if assignment := self._take(_CLASS):
            self._require_end()
            self._assign(assignment[1], assignment[2])
        else:
            self._chain()
            self._require_end()

    def _require_end(self) -> None:
        if not self._take(_END):
            is_link = re.match(r"[<ox]?[-=][-=.>]", self._source[self.at : self.at + 20].lstrip())
            raise Stuck(
                "a link must be an arrow in one direction, such as -->"
                if is_link
                else "it is not a node, a link or a class"
            )

    def _takes_ampersand(self) -> bool:
        return self._take(AMPERSAND) is not None

    def _link(self) -> Link | None:
        link = self._take(_LINK)
        return link and Link(
            link["arrow"], link["piped"] or link["solid"] or link["thick"] or link["dotted"] or ""
        )

    def _vertex(self) -> Vertex:
        name = self._take(NAME)
        if not name:
            raise Stuck("a node's id is missing")
        label = self._label()
        while suffix := self._take(_CLASS_SUFFIX):
            self._assign(name[0], suffix[1])
        return Vertex(self._text.slice(*name.span()), label)

    def _label(self) -> Text | None:
        if properties := self._take(_PROPERTIES):
            return self._text.slice(*properties.span("label")) if properties["label"] else None
        self._take(_SPACE)
        if shape := next(shapes_at(self._source, self.at), None):
            self.at = shape.end()
            return self._text.slice(*shape.span("bare" if shape["quoted"] is None else "quoted"))
        if self._source.startswith(tuple(_SHAPES), self.at):
            raise Stuck("its label is not closed, or holds a quote (write #quot;)")
        return None


def shapes_at(source: str, at: int) -> Iterator[re.Match[str]]:
    """Each way to read a shape here, longest opening first. What is `inside` is `quoted` or `bare`."""
    for opening in (each for each in _SHAPES if source.startswith(each, at)):
        closing = r"[/\\]\]" if opening in ("[/", "[\\") else re.escape(_SHAPES[opening])
        shape = re.compile(
            rf'{re.escape(opening)}(?P<inside> *"(?P<quoted>[^"]*+)" *'
            rf'|(?! *")(?P<bare>[^\n]{{0,2000}}?)){closing}{_AFTER_SHAPE}'
        )
        match = shape.match(source, at)
        bare = (match and match["bare"]) or ""
        # A bracket left open would otherwise take the next node into this label.
        if match and all(bare.count(left) == bare.count(right) for left, right in ("[]", "()", "{}")):
            yield match
