"""Where on a pull request's diff a comment may stand."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from specplumb.lint.source_lines import SourceLines
from specplumb.project.opening import Project
from specplumb.sources.paths import join


class Anchor(NamedTuple):
    path: str
    first: int
    last: int


class Anchors:
    """The checked files are usually the trial merge's, whose lines differ from the head's
    where the base edited too.
    """

    def __init__(self, project: Project, head: str, changed_files: Iterable[dict[str, Any]]) -> None:
        self._prefix = project.prefix
        self._hunks = {each["filename"]: _hunks(each.get("patch") or "") for each in changed_files}
        self.checked = SourceLines(project.source)
        repository = project.repository
        self._head = repository.difference(head) if repository and repository.commit(head) else None
        self._line_maps: dict[str, dict[int, int]] = {}

    def find(self, path: str, first: int, last: int) -> Anchor | None:
        """The head's lines, if it has these very lines within one hunk.

        One bad anchor sinks a whole review.
        """
        if self._head is None:
            return None
        head_path = self._head.old_paths.get(path, path)
        name = join(self._prefix, head_path)
        if name not in self._hunks:
            return None
        if path not in self._line_maps:
            blocks = SequenceMatcher(
                None, self.checked.of(path), SourceLines(self._head.snapshot).of(head_path)
            ).get_matching_blocks()
            self._line_maps[path] = {
                ours + step + 1: theirs + step + 1 for ours, theirs, size in blocks for step in range(size)
            }
        start = self._line_maps[path].get(first, 0)
        end = start + last - first
        is_unbroken = all(
            self._line_maps[path].get(first + step) == start + step for step in range(last - first + 1)
        )
        return (
            Anchor(name, start, end)
            if is_unbroken and any(start in hunk and end in hunk for hunk in self._hunks[name])
            else None
        )


def _hunks(patch: str) -> list[range]:
    headers = re.findall(r"(?m)^@@ -\S+ \+([0-9]+)(?:,([0-9]+))? @@", patch)
    return [range(int(start), int(start) + int(length or 1)) for start, length in headers]
