"""The tests, suites and functions of a file, in any language: known by their first lines and indentation."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

_STRING = r"""(?P<quote>['"`]) (?P<title> (?: \\. | (?!(?P=quote))[^\\\n] ){1,500}+ ) (?P=quote)"""
_CALL = rf"""
    (?: await[ ] | [A-Za-z]{{1,8}}\. | @ )?
    [xf]? (?: describe | context | suite | it | test | specify | scenario | feature | group | testWidgets
            | Run | Describe | Context | It | When | TEST_CASE | SECTION | SCENARIO | property | should )
    (?: \.\w{{1,20}}+ (?: \( (?: [^()] | \([^()]{{0,200}}+\) ){{0,2000}}+ \) (?=[(.]) )? ){{0,3}}
    (?: \( \s{{0,80}}+ | [ ] ) {_STRING}
"""
_FUNCTION = r"""
    (?: (?:@\w++|\[\w++\]|[a-z]{3,9}+) [ ] ){0,4}
    (?: (?: def | fn | fun | function | sub | void | Task | Property | bool | class | mod | module
          | func (?:[ ]\([^()\n]{1,80}\))? ) [ ]
        (?: (?P<name>\w++) | `(?P<quoted>[^`\n]{1,300})` )
      | TEST(?:_[FP])? \( \w++ , [ ]? (?P<macro>\w++) )
"""
_CODE = re.compile(rf"(?xm) ^ (?P<indent>[ \t]*+) (?: {_CALL} | {_FUNCTION} )")
_GHERKIN = re.compile(
    r"(?m)^(?P<indent>[ \t]*+)(?!Examples|Scenarios|Background)(?P<word>\w[\w '-]{0,25}): +(?P<title>\S.*)"
)
_GHERKIN_DEPTHS = {"Feature": 0, "Rule": 1}
_BEFORE_A_DEFINITION = re.compile(r"\s*(?:$|//|#|/?\*|--|;|@|\[)")
_CONTINUES = re.compile(r"""\s*(?:$|[)\]}{]|//|#|end\b)""")
_COMMENT_MARK = re.compile(r"^\s*(?://+|#+|--)")
_ANOTHER_SECTION = re.compile(r"(?m)^\s*(?://|#(?!\[)|/\*|--)")
_MOST_LEADING_LINES = 60


@dataclass(eq=False)
class Definition:
    name: str
    line: int
    end_line: int
    parent: "Definition | None"
    is_titled: bool
    """Its name is a string, and not an identifier."""
    has_children: bool = False

    def lineage(self) -> "Iterator[Definition]":
        """Itself, and then outwards."""
        found: Definition | None = self
        while found:
            yield found
            found = found.parent


class Name(NamedTuple):
    start: int
    end: int
    definition: Definition


class Outline:
    def __init__(self, path: str, text: str, run_on: dict[int, bool]) -> None:
        """`run_on` has the lines that go on with a string or a comment, and whether it is a string."""
        self._run_on = run_on
        self._lines = text.split("\n")
        self.names: list[Name] = []
        """Each with its offsets in the text, in order."""
        is_gherkin = path.endswith(".feature")
        open_ones: list[tuple[int, Definition]] = []
        line, counted_to = 1, 0
        for match in (_GHERKIN if is_gherkin else _CODE).finditer(text):
            line, counted_to = line + text.count("\n", counted_to, match.start()), match.start()
            if line in run_on:
                continue
            depth = len(match["indent"])
            if is_gherkin:  # its indentation means nothing
                depth = _GHERKIN_DEPTHS.get(match["word"], 2 if self.names else 0)
            while open_ones and (open_ones[-1][0] >= depth or open_ones[-1][1].end_line < line):
                closed = open_ones.pop()[1]
                closed.end_line = min(closed.end_line, line - 1)
            parent = open_ones[-1][1] if open_ones else None
            group = next(each for each in ("title", "name", "quoted", "macro") if match[each])
            last_line = line + match[0].count("\n")
            end_line = len(self._lines) if is_gherkin else self._end(last_line, depth)
            name = match[group].strip() + " …" * text.startswith((" +", "+"), match.end())
            found = Definition(name, line, end_line, parent, group in ("title", "quoted"))
            if parent:
                parent.has_children = True
            open_ones.append((depth, found))
            self.names.append(Name(*match.span(group), found))
        self._starts = [each.definition.line for each in self.names]

    def name_at(self, offset: int) -> Definition | None:
        """The definition in whose name an offset lies."""
        index = bisect_right(self.names, offset, key=lambda each: each.start) - 1
        return self.names[index].definition if index >= 0 and offset < self.names[index].end else None

    def around(self, line: int) -> Definition | None:
        index = bisect_right(self._starts, line) - 1
        outwards = self.names[index].definition.lineage() if index >= 0 else ()
        return next((each for each in outwards if line <= each.end_line), None)

    def below(self, line: int) -> list[Definition]:
        """The definition that a comment or an annotation leads up to. A banner heads all up to the next."""
        index = bisect_right(self._starts, line)
        if index == len(self.names) or self._starts[index] - line > _MOST_LEADING_LINES:
            return []
        first = self.names[index].definition
        between, margin = self._lines[line : first.line - 1], _indent(self._lines[first.line - 1])
        # What is indented further is the rest of an annotation.
        leads = all(
            _BEFORE_A_DEFINITION.match(each) or _is_annotation(each, margin, between) for each in between
        )
        is_level = _indent(self._lines[line - 1]) <= margin + 1 or self._lines[line - 1].lstrip()[:1] == "*"
        if not (leads and is_level):
            return []
        return [first] if first.has_children or all(map(str.strip, between)) else self._section_from(index)

    def _section_from(self, index: int) -> list[Definition]:
        section = [self.names[index].definition]
        for _, _, each in islice(self.names, index + 1, None):
            gap = "\n".join(self._lines[section[-1].end_line : each.line - 1])
            if each.parent is not section[0].parent or each.has_children or _ANOTHER_SECTION.search(gap):
                break
            section.append(each)
        return section

    def is_switched_off(self, line: int) -> bool:
        """Whether a comment stands on or above a test that is itself commented out."""
        comment = takewhile(_COMMENT_MARK.match, self._lines[line - 1 : line + _MOST_LEADING_LINES])
        texts = (_COMMENT_MARK.sub("", each) for each in comment)
        return any(_CODE.match(each) and each.rstrip().endswith((":", "{", "do", ");")) for each in texts)

    def is_in_header(self, line: int) -> bool:
        return not self._starts or line < self._starts[0]

    def introduces(self, line: int, first: Definition) -> bool:
        """Whether a comment above the file's first definition is about that, and not about the file."""
        above, between = self._lines[: line - 1], self._lines[line : first.line - 1]
        is_set_off = not all(map(str.strip, between)) and all(map(_BEFORE_A_DEFINITION.match, above))
        is_marked = any(each.lstrip().startswith(("@", "[", "#[")) for each in (*above[-1:], *between))
        return not is_set_off and (first.is_titled or is_marked or "test" in first.name.lower())

    def _end(self, line: int, indent: int) -> int:
        """The last line before the next that is indented no further."""
        last = line
        for row in range(line, len(self._lines)):
            text = self._lines[row]
            is_in_a_string = self._run_on.get(row + 1)
            if is_in_a_string is False or not (code := text.lstrip()):
                continue
            if (margin := len(text) - len(code)) > indent or is_in_a_string:
                last = row + 1
            elif not _CONTINUES.match(code):
                break
            elif code[0] in ")]}":
                last = row + 1
                if code[0] == "}" and margin == indent and "{" not in code:
                    break
        return last


def _is_annotation(line: str, margin: int, run: list[str]) -> bool:
    is_inside = _indent(line) > margin or line.lstrip().startswith(")")
    return is_inside and any(each.lstrip().startswith("@") for each in run)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
