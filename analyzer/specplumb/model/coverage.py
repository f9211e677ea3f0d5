"""What a report says of how much of each file the tests run."""

from typing import NamedTuple


class Lines(NamedTuple):
    run: int
    total: int


class Coverage(NamedTuple):
    by_name: dict[str, dict[str, Lines]]
    """By the name of a file, and then by its path as the report has it."""

    def of(self, path: str) -> Lines | None:
        """A report and a task may each start a path at another folder. None unless just one file fits."""
        named = self.by_name.get(path.rpartition("/")[2], {})
        if path in named:
            return named[path]
        longer = [lines for each, lines in named.items() if each.endswith(f"/{path}")]
        fitting = longer or [lines for each, lines in named.items() if path.endswith(f"/{each}")]
        return fitting[0] if len(fitting) == 1 else None
