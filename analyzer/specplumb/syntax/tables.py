"""Pipe tables, split out of the lines of a paragraph."""

import re

from specplumb.model.text import Text
from specplumb.syntax.blocks import Row
from specplumb.syntax.inline import without_code

_DELIMITER_ROW = re.compile(r"(?=.*\|)(?=.*-)[-:| \t]+")


def is_delimiter_row(line: str) -> bool:
    return _DELIMITER_ROW.fullmatch(line) is not None


def split_row(line: Text) -> Row:
    """Escaped pipes and pipes in code spans do not split cells."""
    masked = without_code(line.value, "x").replace("\\|", "xx")
    _, number, column = line.anchors[0]
    cells = []
    start = 0
    for piece in masked.split("|"):
        value = line.value[start : start + len(piece)]
        content = value.strip()
        indent = len(value) - len(value.lstrip()) if content else 0
        cells.append(Text(content, line.path, ((0, number, column + start + indent),)))
        start += len(piece) + 1
    first = 1 if masked.startswith("|") else 0
    return Row(line, tuple(cells[first : -1 if masked.endswith("|") else None]))
