"""Which text of a file speaks of the code: comments, docstrings, and the titles and tags of tests.

An id in any other string is most often test data. No language is parsed, so that none is left out.
"""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Literal

from specplumb.code.outline import Outline
from specplumb.model.text import Span
from specplumb.readers.code_files import is_test

Kind = Literal["comment", "docstring", "name", ""]

_COMMENT_LINE = re.compile(
    r"\s*(?://|\{?/?\*|#(?!define|if|include|pragma)|--|;|%|<!--|\(\*|\{[-#]|[!']\s|(?i:rem)\s)"
)
_STRING_OR_COMMENT = re.compile(
    r""" "(?:\\.|[^"\\])*+"? | (?<!\w)'(?:\\.|[^'\\])*+' | `[^`]*+`?
       | (?P<marker> (?<!:)// | /\* | <!-- | (?<!\S)\#(?!\w) | (?<!\S)--\s )""",
    re.VERBOSE,
)
_TAG_LINE = re.compile(
    r"(?i)\s*[@\[][\w.]*?(?:req|tag|trait|display|descr|categ|cover|spec|story|verif|propert)"
)
# Each branch opens with a plain character, so that the search passes quickly over all others.
_OPENS_A_PASSAGE = re.compile(
    r"""(?x) \n [ \t]*+ (?: (?P<comment> \{?/\* | <!-- ) | (?://|\#|\*) .* )
      | "["]" | '[']' | "(?:\\.|[^"\\\n])*+" | '(?:\\.|[^'\\\n])*+' | `"""
)
_TEMPLATE_END = re.compile(r"(?s)(?:\\.|[^`\\])*+`")
_HAS_TEMPLATES = (".js", ".jsx", ".ts", ".tsx", ".mjs", ".cjs", ".mts", ".go", ".vue", ".svelte")
LONGEST_LINE = 2_000
"""A longer one was written by a program."""


class CodeFile:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        # Rust keeps a module's tests at its end.
        self._tests_from = 0 if is_test(path) else text.find("#[cfg(test)]") % (len(text) + 1)

    @cached_property
    def outline(self) -> Outline:
        run_on = {
            line: kind != "comment"
            for start, end, kind in self._passages
            for line in range(self.line_at(start) + 1, self.line_at(end) + 1)
        }
        return Outline(self.path, self.text, run_on)

    def is_test_at(self, offset: int) -> bool:
        return offset >= self._tests_from

    def span(self, start: int, end: int) -> Span:
        """Of offsets on one line."""
        line = self.line_at(start)
        margin = self._line_starts[line - 1] - 1
        return Span(self.path, line, start - margin, line, end - margin)

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate((len(each) + 1 for each in self.text.split("\n")), initial=0))

    def lines_around(self, offset: int, count: int) -> str:
        """Its line, and so many on each side."""
        row, starts = self.line_at(offset) - 1, self._line_starts
        return self.text[starts[max(0, row - count)] : starts[min(row + count + 1, len(starts) - 1)]]

    def line_around(self, offset: int) -> tuple[int, int]:
        """Its start and end."""
        end = self.text.find("\n", offset)
        return self.text.rfind("\n", 0, offset) + 1, len(self.text) if end < 0 else end

    def kind_at(self, offset: int) -> Kind:
        """Empty for what is no remark."""
        start, end = self.line_around(offset)
        if end - start > LONGEST_LINE:
            return ""
        if self.is_test_at(offset) and self._passage_at(start) is None:
            line = self.text[start:end]
            if _TAG_LINE.match(line) or (self.path.endswith(".feature") and line.lstrip().startswith("@")):
                return "comment"
            if not _COMMENT_LINE.match(line) and self.outline.name_at(offset):
                return "name"
        if (passage := self._passage_at(offset)) is not None:
            return passage
        if _COMMENT_LINE.match(self.text, start, end):
            return "comment"
        markers = _STRING_OR_COMMENT.finditer(self.text, start, offset)
        return "comment" if any(each["marker"] for each in markers) else ""

    def _passage_at(self, offset: int) -> Kind | None:
        index = bisect_right(self._passages, offset, key=lambda each: each[0]) - 1
        return self._passages[index][2] if index >= 0 and offset < self._passages[index][1] else None

    @cached_property
    def _passages(self) -> list[tuple[int, int, Kind]]:
        """The comments and strings that can run over several lines, each with its start and end."""
        text, has_templates = "\n" + self.text, self.path.endswith(_HAS_TEMPLATES)
        passages: list[tuple[int, int, Kind]] = []
        if not any(each in text for each in ('"""', "'''", "/*", "<!--", *"`" * has_templates)):
            return passages
        at = 0
        while match := _OPENS_A_PASSAGE.search(text, at):
            start = at = match.end()
            kind: Kind = ""
            is_triple = match[0] in ('"""', "'''")
            if match["comment"]:
                kind, end = "comment", text.find("-->" if "<" in match["comment"] else "*/", start)
            elif is_triple:
                kind, end = (
                    "docstring" if _is_a_docstring(text, match.start()) else "",
                    text.find(match[0], start),
                )
            elif match[0] == "`" and has_templates and (rest := _TEMPLATE_END.match(text, start)):
                end = rest.end() - 1
            else:
                continue
            if end < 0:
                break
            passages.append((start - 1, end - 1, kind))
            at = end + (3 if is_triple else 1)
        return passages


def _is_a_docstring(text: str, start: int) -> bool:
    """It opens the file or a block, or follows a comment or `@doc`."""
    above = text[max(0, start - 200) : start].rstrip("rRu").rstrip()
    return not above or above.endswith((":", "doc")) or above.rpartition("\n")[2].lstrip().startswith("#")
