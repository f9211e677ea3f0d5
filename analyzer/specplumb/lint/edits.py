"""Applies edits to files, changing no other byte."""

import os
import re
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from specplumb.errors import Unreadable
from specplumb.model.finding import Edit, Finding
from specplumb.project.project import Project
from specplumb.sources.working_tree import WorkingTree
from specplumb.sources.writing import write_atomically
from specplumb.syntax.encoding import Decoded, decode


class Rewrite(NamedTuple):
    path: str
    before: Decoded
    after: str
    fixes: int

    def write(self, root: str) -> None:
        write_atomically(os.path.join(root, self.path), self.before.encode(self.after))

    def patch(self) -> bytes:
        """A unified diff. Git takes UTF-16 for binary, so that is shown as UTF-8, for reading only."""
        from difflib import diff_bytes, unified_diff

        encode = str.encode if self.before.encoding.startswith(("utf-16", "utf-32")) else self.before.encode
        old, new = (re.findall(rb"[^\n]*\n|[^\n]+", encode(text)) for text in (self.before.raw, self.after))
        name = os.fsencode(self.path)
        lines = diff_bytes(unified_diff, old, new, b"a/" + name, b"b/" + name)
        return b"".join(
            line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines
        )


def safe_fixes(findings: Iterable[Finding]) -> list[tuple[Edit, ...]]:
    return [each.fix.edits for each in findings if each.fix and each.fix.safe and each.fix.edits]


def plan(project: Project, fixes: Iterable[tuple[Edit, ...]], skipped: list[str]) -> list[Rewrite]:
    """Each fix edits one file, whole or not at all. One that overlaps another waits for the next run."""
    by_path: dict[str, list[tuple[Edit, ...]]] = {}
    for edits in dict.fromkeys(fixes):
        by_path.setdefault(edits[0].span.path, []).append(edits)
    disk = WorkingTree(project.root, by_path)
    rewrites = []
    for path, file_fixes in sorted(by_path.items()):
        try:
            before = decode(disk.read(path))
            if before.with_newlines() != decode(project.source.read(path)).with_newlines():
                raise Unreadable("it has unstaged edits")
            after, count = apply_edits(before.raw, file_fixes)
            before.encode(after)
        except (Unreadable, UnicodeEncodeError) as error:
            skipped.append(f"{path} was left alone: {error}.")
            continue
        rewrites += [Rewrite(path, before, after, count)] if after != before.raw else []
    return rewrites


def _lines(raw: str) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", raw)


def apply_edits(raw: str, fixes: list[tuple[Edit, ...]]) -> tuple[str, int]:
    """The new text, and how many of the fixes went in."""
    first_end = re.search(r"\r\n|\r|\n", raw)
    line_end = first_end[0] if first_end else "\n"
    # An edit may add or remove a last line, which is simplest while the file ends in a line end.
    lent = "" if raw.endswith(("\n", "\r")) else line_end
    text = raw + lent
    starts = list(accumulate(map(len, _lines(text)), initial=0))
    pieces, cursor, count = [], 0, 0
    placed = [
        sorted(
            (starts[span.line - 1] + span.column - 1, starts[span.end_line - 1] + span.end_column - 1, new)
            for span, new in edits
        )
        for edits in fixes
    ]
    taken: set[int] = set()
    accepted = []
    for edits in placed:
        touched = {
            offset
            for start, end, _ in edits
            for offset in range(2 * start + (start < end), 2 * end + (start == end))
        }
        if taken.isdisjoint(touched):
            taken |= touched
            accepted += edits
            count += 1
    for start, end, new in sorted(accepted):
        pieces += [text[cursor:start], new.replace("\n", line_end)]
        cursor = end
    return ("".join(pieces) + text[cursor:]).removesuffix(lent), count
