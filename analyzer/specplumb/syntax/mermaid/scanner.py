"""What the strict and the lenient reading share: a cursor, and the walk along a chain of links."""

import re
from abc import ABC, abstractmethod
from typing import NamedTuple

from specplumb.model.text import Text
from specplumb.syntax.mermaid.chart import Arrow, Flowchart, Vertex

_MOST_LINKS_A_STATEMENT = 10_000


class Stuck(Exception):
    """The statement cannot be read, for the reason given."""


class Link(NamedTuple):
    ending: str
    """The whole arrow, or what follows its text."""
    label: str


class Scanner(ABC):
    def __init__(self, text: Text, source: str) -> None:
        self._text = text
        self._source = source
        self._link_count = 0
        self.at = 0
        self.statement = Flowchart.empty()
        """What the last statement gave."""

    @abstractmethod
    def _vertex(self) -> Vertex: ...

    @abstractmethod
    def _link(self) -> Link | None: ...

    @abstractmethod
    def _takes_ampersand(self) -> bool: ...

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._source, self.at)
        if match:
            self.at = match.end()
        return match

    def _assign(self, vertices: str, classes: str) -> None:
        self.statement.classes.extend(
            (vertex.strip(), name) for vertex in vertices.split(",") for name in classes.split(",")
        )

    def _chain(self) -> None:
        sources = self._group()
        vertices, is_chain = list(sources), False
        while link := self._link():
            is_chain = True
            targets = self._group()
            if len(sources) * len(targets) > _MOST_LINKS_A_STATEMENT:
                raise Stuck(f"it makes over {_MOST_LINKS_A_STATEMENT:,} links")
            self._link_count += len(sources) * len(targets)
            if not link.ending.startswith("~"):  # an invisible link only arranges the drawing
                self.statement.links.extend(
                    Arrow(source.id, target.id, link.ending.endswith(".->"), link.label.strip(' "'))
                    for source in sources
                    for target in targets
                )
            vertices += targets
            sources = targets
        self.statement.vertices.extend(each._replace(in_link=is_chain) for each in vertices)

    def _group(self) -> list[Vertex]:
        group = [self._vertex()]
        while self._takes_ampersand():
            group.append(self._vertex())
        return group
