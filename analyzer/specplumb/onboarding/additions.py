"""The files that are to be written, each saved as it was before."""

import os
from collections.abc import Callable
from typing import NamedTuple

from specplumb.errors import CannotCheck, Unreadable
from specplumb.sources.working_tree import WorkingTree, stays_inside
from specplumb.sources.writing import make_files
from specplumb.syntax.encoding import decode


class Addition(NamedTuple):
    path: str
    purpose: str
    is_new: bool
    data: bytes | None
    """None if the file has what it needs."""


class Additions:
    def __init__(self, root: str) -> None:
        self.root = root
        self.planned: list[Addition] = []

    def has(self, path: str) -> bool:
        return os.path.lexists(os.path.join(self.root, path))

    def text(self, path: str) -> str:
        """Empty if there is none to read."""
        try:
            return decode(WorkingTree(self.root, [path]).read(path)).raw
        except Unreadable:
            return ""

    def add(self, path: str, purpose: str, extend: Callable[[str], str]) -> None:
        """`extend` is given the text as it is, and writes its own line ends as the text does."""
        try:
            if not stays_inside(self.root, path):
                raise Unreadable("a symbolic link leads it out of the project")
            old = decode(WorkingTree(self.root, [path]).read(path) if self.has(path) else b"")
            text = extend(old.raw)
        except Unreadable as error:
            place = f"{path}:{error.line}" if error.line > 1 else path
            raise CannotCheck(f"{place} cannot be added to: {error}. Nothing was written.") from None
        self.planned.append(
            Addition(path, purpose, not self.has(path), None if text == old.raw else old.encode(text))
        )

    def write(self) -> None:
        """All, or none."""
        make_files({os.path.join(self.root, each.path): each.data for each in self.planned if each.data})


def inserted(text: str, offset: int, addition: str) -> str:
    """With the text's own line ends."""
    line_end = "\r\n" if "\r\n" in text else "\r" if "\r" in text else "\n"
    return text[:offset] + addition.replace("\n", line_end) + text[offset:]


def appended(text: str, addition: str) -> str:
    return inserted(text, len(text), ("" if text[-1:] in "\r\n" else "\n") + addition)
