"""Reads a statement as Mermaid does, and says what Mermaid would refuse."""

import re
from bisect import bisect_left
from itertools import chain

from specplumb.messages import counted, shorten
from specplumb.model.text import Text
from specplumb.syntax.mermaid import lenient, remedies, tokens
from specplumb.syntax.mermaid.chart import Flowchart, Refusal, Vertex
from specplumb.syntax.mermaid.properties import label_property, properties_fault
from specplumb.syntax.mermaid.scanner import Link, Scanner, Stuck

_MEANT_PIPED_TEXT = re.compile(r"\|([^|\n]*+)\|[ \t]*+")
_MEANT_ARROW_TEXTS = {
    stroke: re.compile(rf"([^\n]{{0,200}}?)[ \t]*+({ending})\s*+")
    for stroke, ending in {"--": "-{2,}+>", "==": "={2,}+>", "-.": r"\.++->"}.items()
}
_MEANT_TITLE = re.compile(r"[ \t]*+(?:[\w-]++[ \t]*+\[(?P<bracketed>[^\n]{0,2000})\]|(?P<bare>[^;\n]*+))")
_LINE_BREAK = re.compile(r"\s++")
_ARGUMENTS = re.compile(r'(?:"[^"\n]*+"|[^;\n])*+;?')


class _Refused(Exception):
    """The rest of the statement cannot be followed."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class StrictScanner(Scanner):
    """Where the meaning of a fault is plain it reads on, so that one run reports and fixes them all."""

    def __init__(self, text: Text, source: str) -> None:
        super().__init__(text, source)
        self.link_ids: set[str] = set()
        self._loses_meaning = False
        """Mermaid may draw the statement, but the drawing would not say what depends on what."""
        self._line_start = 0
        """Of the last line that starts with a statement, and not inside one."""
        self._has_begun = False
        self._open_subgraphs: list[Text] = []
        self._is_link_count_sure = True
        self._has_ats = "@" in source
        self._directions = [each.start() for each in tokens.DIRECTION.finditer(source)]
        self._line_ends = [each.start() for each in re.finditer("\n", source)]

    def read(self, start: int) -> None:
        if (line_break := self._source.rfind("\n", self.at, start)) >= 0:
            self._line_start = line_break + 1
        self.at = start
        self.statement, self._loses_meaning = Flowchart.empty(), False
        try:
            self._statement()
        except _Refused as refused:
            self._note(refused.refusal)
            self._is_link_count_sure = False
        except Stuck:
            self._loses_meaning, self._is_link_count_sure = True, False

    def skip_to(self, end: int) -> None:
        self.at, self._is_link_count_sure = end, False

    @property
    def is_sound(self) -> bool:
        """Mermaid draws the last statement, and it means what it shows."""
        return not (self.statement.refusals or self._loses_meaning)

    def unclosed_subgraphs(self) -> list[Refusal]:
        advice = "this subgraph is never closed. Add a line `end` after its last node."
        return [Refusal(each, "unclosed", advice) for each in self._open_subgraphs]

    def _note(self, refusal: Refusal) -> None:
        self.statement.refusals.append(refusal)

    def _cut(self, match: re.Match[str], group: int | str = 0) -> Text:
        return self._text.slice(*match.span(group))

    def _line_end(self) -> int:
        return self._line_ends[bisect_left(self._line_ends, self.at, hi=len(self._line_ends) - 1)]

    def _rest_of_line(self) -> Text:
        return self._text.slice(self.at, min(self._line_end(), self.at + 200)).strip()

    def _statement(self) -> None:
        is_first, self._has_begun = not self._has_begun, True
        if self._source.startswith("%% ", self.at) or (is_first and self._source.startswith("%%", self.at)):
            self._has_begun = not is_first
            self._require_end()
        elif is_first:
            self._header()
        elif self._takes_direction() or self._take(tokens.ACCESSIBILITY):
            pass
        elif closing := self._take(tokens.SUBGRAPH_END):
            self._close_subgraph(self._cut(closing))
        elif command := self._take(tokens.COMMAND):
            self._command(command[1])
        elif tokens.SUBGRAPH.match(self._source, self.at):
            self._subgraph()
        elif tokens.SECOND_HEADER.match(self._source, self.at):
            advice = "a chart has one header. Remove this line, or give what follows a fence of its own."
            raise _Refused(Refusal(self._rest_of_line(), "header", advice))
        else:
            self._chain()
            self._take(tokens.SPACE_BEFORE_SEMICOLON)
            self._require_end()

    def _header(self) -> None:
        refusal = Refusal(self._rest_of_line(), "header", "its first line must be a header like `graph TD`.")
        if not self._take(tokens.HEADER_WORD):
            self._note(refusal)
            return self._statement()
        if not (self._take(tokens.HEADER_DIRECTION) or tokens.COMMENT.match(self._source, self.at)):
            raise _Refused(refusal)
        if (space := self._take(tokens.SPACE)) and space[0] and self._source.startswith(";", self.at):
            self._note(remedies.rewriting(self._cut(space), "header", "remove the space before `;`.", ""))
        return self._require_end()

    def _takes_direction(self) -> bool:
        """Mermaid takes all that is left of a line that holds a direction for that one statement."""
        index = bisect_left(self._directions, self.at)
        if index == len(self._directions) or self._directions[index] > (end := self._line_end()):
            return False
        if self._source[self.at - 1] not in " \t" and tokens.KEYWORD.match(self._source, self.at):
            place = self._text.slice(self._directions[index], self._directions[index] + len("direction"))
            self._note(Refusal(place, "direction", "`direction` needs a line of its own."))
            return False
        self._loses_meaning = not tokens.DIRECTION.fullmatch(self._source[self.at : end].rstrip("; \t"))
        self.at = end
        return True

    def _require_end(self) -> None:
        if self._take(tokens.END):
            return
        if comment := self._take(tokens.COMMENT):
            line = self._text.slice(self._line_start, comment.end())
            self._note(remedies.moving_up(self._cut(comment), line))
            return
        rest = self._rest_of_line()
        advice = (
            f"`{shorten(rest.value, 30)}` cannot follow here. Write one statement a line, "
            'such as `A["text"]:::class --> B` or `direction TB`.'
        )
        raise _Refused(Refusal(rest, "statement", advice))

    def _subgraph(self) -> None:
        self._open_subgraphs.append(self._rest_of_line())
        start = self.at = self.at + len("subgraph")
        self._take(re.compile(tokens.SUBGRAPH_TITLE))
        if not tokens.END.match(self._source, self.at):
            title = _MEANT_TITLE.match(self._source, start)
            assert title  # it matches the empty string
            words = self._cut(title, title.lastgroup or 0)
            if (comment := words.value.find("%%")) >= 0 and title.lastgroup == "bare":
                self.at = title.start("bare") + len(words.value[:comment].rstrip())
            elif not tokens.COMMENT.match(self._source, self.at):
                self.at = title.end()
                refusal = remedies.quoting(words.strip() if title["bare"] else words, "this title")
                # A semicolon may end the title, or be part of it.
                self._note(refusal._replace(fix=None) if self._source[self.at] == ";" else refusal)
        self._require_end()

    def _close_subgraph(self, word: Text) -> None:
        if self._open_subgraphs:
            self._open_subgraphs.pop()
        else:
            advice = "this `end` closes no subgraph. Remove it, or give the node another name, such as `END`."
            self._note(Refusal(word, "end", advice))

    def _command(self, command: str) -> None:
        start = self.at
        arguments = self._take(re.compile(tokens.ARGUMENTS[command]))
        if arguments and tokens.END.match(self._source, self.at):
            if command == "class":
                self._assign(arguments["vertices"], arguments["classes"])
            elif command == "linkStyle":
                self._check_link_numbers(self._cut(arguments, "numbers"))
            return
        written = _ARGUMENTS.match(self._source, start)
        assert written  # it matches the empty string
        comment = written[0].find("%%")
        if arguments and 0 <= comment <= len(arguments[0]) + 1:
            self.at = start + len(written[0][:comment].rstrip())
            self._require_end()
        else:
            ends_line = self._source.startswith("\n", written.end())
            text = self._cut(written).strip()
            raise _Refused(remedies.command_form(command, text, self.at - start, ends_line))

    def _check_link_numbers(self, numbers: Text) -> None:
        count = self._link_count
        if self._is_link_count_sure and any(
            len(each) > 9 or int(each) >= count for each in re.findall("[0-9]+", numbers.value)
        ):
            advice = (
                f"it has {counted(count, 'link')} above this line, numbered from 0. "
                "Correct the number, or move the line below the link."
            )
            self._note(Refusal(numbers, "link number", advice))

    def _takes_ampersand(self) -> bool:
        if self._take(tokens.AMPERSAND):
            return True
        if written := self._take(lenient.AMPERSAND):
            advice = "`&` needs a space on each side, and both nodes on its line."
            is_sure = "\n" not in written[0]
            self._note(remedies.rewriting(self._cut(written), "ampersand", advice, " & ", safe=is_sure))
        return written is not None

    def _link(self) -> Link | None:
        start = self.at
        if self._has_ats and (name := self._take(tokens.LINK_NAME)):
            self.link_ids.add(name[1][:-1])
        if arrow := self._take(tokens.ARROW):
            link = Link(arrow["ending"], self._piped_text())
        elif arrow := self._take(tokens.ARROW_START):
            link = self._arrow_text(arrow["stroke"])
        else:
            self.at = start
            return None
        if arrow["head"] or not link.ending.endswith((">", "~")):
            self._loses_meaning = True
        return link

    def _piped_text(self) -> str:
        if piped := self._take(tokens.PIPED_TEXT):
            label = piped["label"]
        elif piped := self._take(_MEANT_PIPED_TEXT):
            label = piped[1]
            self._note(remedies.quoting(self._cut(piped, 1), "this link's text"))
        else:
            return ""
        if self._take(_LINE_BREAK):
            advice = "the node must follow this link's text on the same line. Join the two lines."
            self._note(Refusal(self._cut(piped).strip(), "line break", advice))
        return label

    def _arrow_text(self, stroke: str) -> Link:
        if text := self._take(re.compile(tokens.ARROW_TEXTS[stroke])):
            # `A -- B` above `C --> D` is drawn as one link from A to D.
            if "\n" in text["label"].strip() and not text["label"].startswith('"'):
                self._loses_meaning = True
            return Link(text["ending"], text["label"].strip())
        if text := self._take(_MEANT_ARROW_TEXTS[stroke]):
            self._note(remedies.quoting(self._cut(text, 1), "this link's text"))
            return Link(text[2], text[1])
        raise _Refused(Refusal(self._rest_of_line(), "link", "end this link with an arrow, such as `-->`."))

    def _vertex(self) -> Vertex:
        name = self._name()
        label = self._shape(name.value)
        suffix = self._class_suffix(name.value)
        properties = self._take(tokens.PROPERTIES)
        given = self._label_property(properties, name.value) if properties else None
        while extra := self._class_suffix(name.value):
            problem = "a node takes one `:::`" if suffix else "`:::` cannot follow `@{ … }`"
            advice = f"{problem}. Write `class {name.value} {extra.value[3:]}` on a line of its own."
            self._note(Refusal(extra, "class suffix", advice, name.value))
        return Vertex(name, label or given, label_yields=label is None and given is not None)

    def _name(self) -> Text:
        start = self.at
        is_link_id = self._has_ats and tokens.LINK_ID.match(self._source, start)
        name = None if is_link_id else self._take(tokens.ID)
        meant = lenient.NAME.match(self._source, start)
        if name and not (meant and meant.end() > name.end()):
            return self._cut(name)
        if not meant:
            advice = "a node's id is missing. Write one of plain letters and digits."
            raise _Refused(Refusal(self._rest_of_line(), "name", advice))
        keyword = tokens.KEYWORD.match(self._source, self.at)
        self._note(remedies.renaming(self._cut(meant), keyword[0] if keyword else ""))
        self.at = meant.end()
        return self._cut(meant)

    def _class_suffix(self, vertex: str) -> Text | None:
        start = self.at
        if not self._source.startswith(":::", start):
            return None
        self.at += 3
        self._assign(vertex, self._name().value)
        return self._text.slice(start, self.at)

    def _shape(self, vertex: str) -> Text | None:
        space = self._take(tokens.SHAPE_START)
        if not space:
            return None
        if space[0]:
            advice = f"a space parts {vertex} from its label. Remove it."
            self._note(remedies.rewriting(self._cut(space), "space", advice, "", vertex))
        for pattern in tokens.SHAPES:
            if shape := self._take(re.compile(pattern)):
                quoted = re.fullmatch(r'"([^"]*+)"\s*+', shape["label"])
                label = self._cut(shape, "label")
                return label.slice(*quoted.span(1)) if quoted else label
        meant = list(lenient.shapes_at(self._source, self.at))
        # `A[(a) or (b)]` is a box whose label has brackets, not a cylinder.
        nested = (each for each in meant if remedies.is_nested(each["bare"] or ""))
        if shape := next(chain(nested, meant), None):
            self.at = shape.end()
            self._note(remedies.quoting(self._cut(shape, "inside"), f"the label of {vertex}", vertex))
            return None
        advice = f'the label of {vertex} is not closed. Write it like `{vertex}["text"]`.'
        raise _Refused(Refusal(self._rest_of_line(), "label", advice, vertex))

    def _label_property(self, properties: re.Match[str], vertex: str) -> Text | None:
        inside = self._cut(properties, 1).reading(properties[1])
        if fault := properties_fault(inside.value):
            advice = (
                f"the properties of {vertex} cannot be read, as {fault}. "
                'Write them on one line, like `@{ shape: rect, label: "text" }`.'
            )
            self._note(Refusal(inside.strip(), "properties", advice, vertex))
        return label_property(inside)
