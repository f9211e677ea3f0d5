"""What fixes would do to the files on disk, and doing it."""

import os
import re
from collections.abc import Iterable, Mapping
from difflib import diff_bytes, unified_diff
from typing import NamedTuple

from specplumb.errors import Unreadable
from specplumb.lint.edits import Edits, apply_edits
from specplumb.model.finding import Finding
from specplumb.project.opening import Project
from specplumb.sources.working_tree import WorkingTree
from specplumb.sources.writing import is_read_only, write_files
from specplumb.syntax.encoding import Decoded, decode


class Rewrite(NamedTuple):
    path: str
    before: Decoded
    after: str

    def patch(self, moves: Mapping[str, str] | None = None) -> bytes:
        """A unified diff. Git takes UTF-16 for binary, so that is shown as UTF-8, for reading only."""
        encode = self.before.encode if self.before.encoding == "utf-8" else str.encode
        old, new = (re.findall(rb"[^\n]*\n|[^\n]+", encode(text)) for text in (self.before.raw, self.after))
        name, moved = (os.fsencode(each) for each in (self.path, (moves or {}).get(self.path, self.path)))
        lines = diff_bytes(unified_diff, old, new, b"a/" + name, b"b/" + moved)
        # Only git's own header can say that a file moves, and then every file needs one.
        header = b"diff --git a/%s b/%s\n" % (name, moved) if moves else b""
        header += b"rename from %s\nrename to %s\n" % (name, moved) if moved != name else b""
        return header + b"".join(
            line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines
        )


class Plan(NamedTuple):
    root: str
    rewrites: list[Rewrite]
    fixes: int

    def contents(self) -> dict[str, bytes]:
        return {os.path.join(self.root, path): before.encode(after) for path, before, after in self.rewrites}

    def write(self) -> None:
        """Every file, or none."""
        write_files(self.contents())


def safe_fixes(findings: Iterable[Finding]) -> list[Edits]:
    return [each.fix.edits for each in findings if each.fix and each.fix.safe and each.fix.edits]


def plan(project: Project, fixes: Iterable[Edits], skipped: list[str]) -> Plan:
    """A fix that needs a file which must be left alone edits no other either."""
    fixes = list(dict.fromkeys(fixes))
    files: dict[str, Decoded] = {}
    disk = WorkingTree(project.root, {edit.span.path for edits in fixes for edit in edits})
    for path in disk.paths:
        try:
            files[path] = _editable(project, disk, path)
        except (Unreadable, UnicodeEncodeError) as error:
            skipped.append(f"{path} was left alone: {error}.")
    texts, applied = apply_edits({path: file.raw for path, file in files.items()}, fixes)
    changed = {
        path: Rewrite(path, file, texts[path]) for path, file in files.items() if texts[path] != file.raw
    }
    count = sum(any(edit.span.path in changed for edit in edits) for edits in applied)
    return Plan(project.root, list(changed.values()), count)


def _editable(project: Project, disk: WorkingTree, path: str) -> Decoded:
    if not project.source.lists(path):
        raise Unreadable("it is not among the files that were checked")
    file = decode(disk.read(path))
    if file.with_newlines() != decode(project.source.read(path)).with_newlines():
        raise Unreadable("it has unstaged edits")
    if is_read_only(os.path.join(project.root, path)):
        raise Unreadable("it is read-only")
    file.encode(file.raw)  # UTF-16 that was cut short can be read, but not written
    return file
