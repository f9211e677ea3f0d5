"""Where a unit is."""

from typing import NamedTuple


class Site(NamedTuple):
    """Where a unit is: its folder (or its one file) and the files that belong to it."""

    path: str
    format: str
    files: tuple[str, ...]

    @property
    def is_one_file(self) -> bool:
        return self.files == (self.path,)

    def relative(self, file: str) -> str:
        return file[len(self.path) + 1 :] if self.path else file
