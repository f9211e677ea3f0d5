"""YAML text in, positioned nodes out, within limits that no input can get around."""

import re
from typing import Any

import yaml

from specplumb.errors import Unreadable
from specplumb.model.text import Span, Text
from specplumb.syntax.nodes import MAX_DEPTH, Mapping, Node, Scalar, Sequence

MAX_ALIASED_NODES = 10_000

_TOO_DEEP = f"it nests deeper than {MAX_DEPTH} levels"
_INDENT = re.compile(r"^[ \t]+")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_Sized = tuple[Node, int, int]  # a node, how many nodes it stands for, and how deep it goes


def parse_yaml(lines: list[str], path: str, first_line: int = 1, first_column: int = 1) -> Node | None:
    """The first document in the lines; None if there is none. Raises `Unreadable` with the position."""
    # YAML forbids indenting with tabs, but editors do it, and what is meant is plain.
    spaced = [
        _INDENT.sub(lambda match: match[0].expandtabs(4), line) if "\t" in line else line for line in lines
    ]
    return _Composer(spaced, lines, path, first_line, first_column).compose()


class _Composer:
    def __init__(self, parsed: list[str], written: list[str], path: str, line: int, column: int) -> None:
        self._parsed = parsed
        self._written = written
        self._path = path
        self._line = line
        self._column = column
        self._anchors: dict[str, _Sized] = {}
        self._aliased: dict[Span, None] = {}
        self._aliased_nodes = 0

    def compose(self) -> Node | None:
        try:
            root = self._compose()
        except yaml.MarkedYAMLError as error:
            # A quote or bracket left open is noticed far below; where it opened is what helps.
            left_open = any(word in (error.context or "") for word in ("quoted", "flow", "simple key"))
            mark = (error.context_mark if left_open else None) or error.problem_mark
            if "nesting depth" in (error.problem or ""):
                # libyaml reads ahead, so it can reach its own, higher limit before we see a bracket.
                raise Unreadable(_TOO_DEEP, *self._position(mark)) from None
            cause = " ".join(filter(None, [error.problem, error.context]))
            raise Unreadable(f"it is not valid YAML ({cause})", *self._position(mark)) from None
        except (yaml.YAMLError, UnicodeError) as error:
            cause = str(error).partition("\n")[0]
            raise Unreadable(f"it is not valid YAML ({cause})", self._line) from None
        return root._replace(aliased=tuple(self._aliased)) if isinstance(root, Mapping) else root

    def _compose(self) -> Node | None:
        opened: list[tuple[Any, list[_Sized]]] = [(None, [])]
        for event in yaml.parse("\n".join(self._parsed) + "\n", _LOADER):
            sized: _Sized
            if isinstance(event, yaml.ScalarEvent):
                sized = self._scalar(event), 1, 0
            elif isinstance(event, yaml.CollectionStartEvent):
                opened.append((event, []))
                self._limit_depth(len(opened) - 1, event)
                continue
            elif isinstance(event, yaml.CollectionEndEvent):
                start, children = opened.pop()
                depth = 1 + max((child[2] for child in children), default=0)
                node = self._collection(start, event, [child[0] for child in children])
                sized, event = (node, 1 + sum(child[1] for child in children), depth), start
            elif isinstance(event, yaml.AliasEvent):
                sized = self._alias(event)
                self._limit_depth(len(opened) - 1 + sized[2], event)
            elif isinstance(event, yaml.DocumentEndEvent):
                break
            else:
                continue
            if event.anchor:
                self._anchors[event.anchor] = sized
            opened[-1][1].append(sized)
        return opened[0][1][0][0] if opened[0][1] else None

    def _alias(self, event: Any) -> _Sized:
        if event.anchor not in self._anchors:
            raise self._refusal(f"the alias *{event.anchor} names no anchor above it", event)
        node, size, _ = self._anchors[event.anchor]
        self._aliased[node.span] = None
        self._aliased_nodes += size
        if self._aliased_nodes > MAX_ALIASED_NODES:
            raise self._refusal(f"its aliases expand to over {MAX_ALIASED_NODES:,} nodes", event)
        return self._anchors[event.anchor]

    def _limit_depth(self, depth: int, event: Any) -> None:
        if depth > MAX_DEPTH:
            raise self._refusal(_TOO_DEEP, event)

    def _refusal(self, cause: str, event: Any) -> Unreadable:
        return Unreadable(cause, *self._position(event.start_mark))

    def _collection(self, start: Any, end: Any, children: list[Node]) -> Node:
        first = self._position(start.start_mark)
        # A block collection's end mark is at whatever follows it.
        last = self._position(end.end_mark) if start.flow_style else max(first, children[-1].span.end)
        span = Span(self._path, *first, *last)
        if isinstance(start, yaml.SequenceStartEvent):
            return Sequence(tuple(children), span)
        merged: list[tuple[Scalar, Node]] = []
        entries: list[tuple[Scalar, Node]] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if isinstance(key, Scalar) and key.plain and key.text.value == "<<":
                for base in reversed(value.items) if isinstance(value, Sequence) else [value]:
                    merged += base.entries if isinstance(base, Mapping) else ()
            elif isinstance(key, Scalar):
                entries.append((key, value))
        return Mapping(tuple(merged + entries), span)

    def _scalar(self, event: Any) -> Scalar:
        start, end, value = event.start_mark, event.end_mark, event.value
        line, column = self._position(start)
        quote = 1 if event.style in ("'", '"') else 0
        if start.line == end.line and end.column - start.column == len(value) + 2 * quote:
            span = Span(self._path, line, column, *self._position(end))
            return Scalar(Text(value, self._path, ((0, line, column + quote),)), span, not event.style)
        text = self._align(value, start, end)
        last = text.span(0, len(value.rstrip())).end if event.style in ("|", ">") else self._position(end)
        return Scalar(text, Span(self._path, line, column, *last), not event.style)

    def _align(self, value: str, start: Any, end: Any) -> Text:
        """Anchor a folded or escaped value word by word, since its offsets differ from the file's."""
        rows = range(start.line, min(end.line + 1, len(self._parsed)))
        written = []
        for row in rows:
            first = start.column if row == start.line else 0
            piece = self._parsed[row][first : end.column if row == end.line else None]
            indent = len(piece) - len(piece.lstrip())
            written.append(Text.at(piece.strip(), self._path, *self._place(row, first + indent)))
        raw = Text.join(written)
        anchors = [(0, *self._position(start))]
        cursor = 0
        for word in re.finditer(r"\S+", value):
            found = raw.value.find(word[0], cursor, cursor + 10 * len(word[0]) + 200)
            if found >= 0:
                anchors.append((word.start(), *raw.span(found, found).start))
                cursor = found + len(word[0])
        return Text(value, self._path, tuple(anchors))

    def _position(self, mark: Any) -> tuple[int, int]:
        return self._place(mark.line, mark.column) if mark else (self._line, self._column)

    def _place(self, row: int, column: int) -> tuple[int, int]:
        if row >= len(self._parsed):
            row, column = len(self._parsed) - 1, len(self._parsed[-1])
        widened = len(self._parsed[row]) - len(self._written[row])
        return self._line + row, self._column + max(0, column - widened)
