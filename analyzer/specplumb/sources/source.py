"""A tree of files to read specs from."""

from bisect import bisect_left
from collections.abc import Collection
from functools import cached_property

from specplumb.errors import Unreadable
from specplumb.sources.hashing import blob_id


def larger_than(most_bytes: int) -> str:
    return f"it is larger than {most_bytes // 1024**2} MiB"


MAX_FILE_BYTES = 5 * 1024 * 1024
TOO_LARGE = larger_than(MAX_FILE_BYTES)
LEAVES_ROOT = "it is a symbolic link that leaves the project"


class Source:
    """The working tree, the index, a revision, or unsaved buffers over one. Paths are from the root."""

    not_checked_out: Collection[str] = ()
    """The listed files that lie outside a sparse checkout."""

    def __init__(self, listed: Collection[str], like: "Source | None" = None) -> None:
        """`like` lists the same files, and lends its order of them, so that an edit need not sort them."""
        self.listed = listed
        self._like: Source | None = like and (like._like or like)
        self._content_ids: dict[str, str] = {}
        self._saw_edit = False

    @property
    def saw_edit(self) -> bool:
        """A file changed between taking its id and reading it, so nothing more may be kept under the ids."""
        return self._saw_edit

    @cached_property
    def paths(self) -> list[str]:
        """Every listed file, sorted. In the working tree, some may have been deleted."""
        return self._like.paths if self._like else sorted(self.listed)

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        if self._like:
            return self._like.by_name
        by_name: dict[str, list[str]] = {}
        for path in self.paths:
            by_name.setdefault(path.rpartition("/")[2], []).append(path)
        return by_name

    def under(self, path: str) -> list[str]:
        """The listed files below a folder, or the file itself."""
        if not path:
            return self.paths
        if self.lists(path):
            return [path]
        return self.paths[bisect_left(self.paths, path + "/") : bisect_left(self.paths, path + "0")]

    def lists(self, path: str) -> bool:
        return path in self.listed

    def exists(self, path: str) -> bool:
        """Whether there is such a file."""
        return self.lists(path)

    def read(self, path: str) -> bytes:
        """Raises `Unreadable`."""
        raise Unreadable("no such file or directory")

    def peek(self, path: str) -> bytes:
        """The bytes, or none if they cannot be read: for telling what kind of file it is."""
        try:
            return self.read(path)
        except Unreadable:
            return b""

    def content_id(self, path: str) -> str:
        """Git's id for the file's bytes, or the reason why there are none."""
        if path not in self._content_ids:
            self._content_ids[path] = self._identify(path)
        return self._content_ids[path]

    def _identify(self, path: str) -> str:
        try:
            return blob_id(self.read(path))
        except Unreadable as error:
            return str(error)
