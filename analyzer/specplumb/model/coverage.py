"""What a report says of how much of each file the tests run."""

from collections.abc import Collection
from typing import NamedTuple


class Lines(NamedTuple):
    run: int
    total: int


class Coverage(NamedTuple):
    by_name: dict[str, dict[str, Lines]]
    """By the name of a file, and then by its path as the report has it."""

    def of(self, path: str, namesakes: Collection[str]) -> Lines | None:
        """`namesakes` are all the project's files of that name. None unless just one entry is surely its."""
        entries = self.by_name.get(path.rpartition("/")[2], {})
        own = [
            lines for written, lines in entries.items() if _meant_by(written, {path, *namesakes}) == [path]
        ]
        return own[0] if len(own) == 1 else None


def _meant_by(written: str, files: Collection[str]) -> list[str]:
    """A report may start its paths above the project's root, or below it."""
    if within := [each for each in files if f"/{written}".endswith(f"/{each}")]:
        return [max(within, key=len)]
    return [each for each in files if each.endswith(f"/{written}")]
