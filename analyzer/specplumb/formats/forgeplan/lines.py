"""A body read line by line, as Forgeplan reads it, so that our results equal its own."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple


class Heading(NamedTuple):
    row: int
    level: int
    title: str
    """In lower case."""


class Lines:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.text = "\n".join(lines)
        self.headings = []
        for row, line in enumerate(lines):
            if "#" in line and (trimmed := line.strip()).startswith("#"):
                title = trimmed.lstrip("#")
                self.headings.append(Heading(row, len(trimmed) - len(title), title.strip().lower()))

    @cached_property
    def lower(self) -> str:
        return self.text.lower()

    def has(self, *names: str) -> bool:
        starts = tuple(name.lower() for name in names)
        return any(heading.title.startswith(starts) for heading in self.headings)

    def rows_under(self, index: int) -> range:
        heading = self.headings[index]
        ends = (
            self.headings[at].row
            for at in range(index + 1, len(self.headings))
            if self.headings[at].level <= heading.level
        )
        return range(heading.row + 1, next(ends, len(self.lines)))

    def section_rows(self, *names: str) -> range | None:
        """Under the first heading that starts with a name, trying each name in turn."""
        for name in names:
            for index, heading in enumerate(self.headings):
                if heading.title.startswith(name.lower()):
                    return self.rows_under(index)
        return None

    def section(self, *names: str) -> str | None:
        rows = self.section_rows(*names)
        return None if rows is None else self.joined(rows)

    def joined(self, rows: range) -> str:
        return "\n".join(self.lines[rows.start : rows.stop])

    def outside_comments(self) -> Iterator[tuple[int, str]]:
        """Rows and trimmed lines, less those from one that starts with `<!--` through the one with `-->`."""
        in_comment = False
        for row, line in enumerate(map(str.strip, self.lines)):
            if in_comment or line.startswith("<!--"):
                in_comment = "-->" not in line
            else:
                yield row, line

    @property
    def has_unclosed_comment(self) -> bool:
        return re.search(r"(?m)^[ \t]*<!--", self.text[max(0, self.text.rfind("-->")) :]) is not None


def prose_only(text: str) -> str:
    """Without HTML comments, then triple-backtick fences, then inline code."""
    for opening, closing in (("<!--", "-->"), ("```", "```")):
        pieces, cursor = [], 0
        while (start := text.find(opening, cursor)) >= 0 and (
            end := text.find(closing, start + len(opening))
        ) >= 0:
            pieces.append(text[cursor:start])
            cursor = end + len(closing)
        text = "".join(pieces) + text[cursor:]
    return re.sub(r"`[^`\n]++`", "", text)


def word_in(text: str, words: tuple[str, ...]) -> str | None:
    """The first of the words that the text has, whole and in any case."""
    lower = text.lower()
    return next(
        (
            word
            for word in words
            if word.lower() in lower and re.search(rf"\b{re.escape(word.lower())}\b", lower)
        ),
        None,
    )
