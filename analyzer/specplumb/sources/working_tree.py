"""Files on disk, listed by git or by walking."""

import os
import stat
from collections.abc import Collection, Iterator

from specplumb.errors import Unreadable
from specplumb.sources.hashing import blob_id
from specplumb.sources.paths import join, parent
from specplumb.sources.source import LEAVES_ROOT, MAX_FILE_BYTES, Source, larger_than

_NOT_WALKED = frozenset(
    {".git", ".hg", ".svn", ".venv", ".tox", "node_modules", "__pycache__", "site-packages"}
)


def stays_inside(root: str, path: str) -> bool:
    """Whether no symbolic link leads a path out of the root, which must be a real path itself."""
    root = os.path.join(root, "")
    return os.path.join(os.path.realpath(root + path), "").startswith(root)


def read_bounded(path: str, most_bytes: int, status: os.stat_result | None = None) -> bytes:
    """Raises `Unreadable`, also for what is no regular file. `status` spares a look, if it is known."""
    try:
        status = status or os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("it is not a regular file")
        if status.st_size > most_bytes:
            raise Unreadable(larger_than(most_bytes))
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError as error:
        raise _unreadable(error) from None


def _unreadable(error: OSError) -> Unreadable:
    return Unreadable((error.strerror or str(error)).lower())


class WorkingTree(Source):
    def __init__(self, root: str, listed: Collection[str], like: Source | None = None) -> None:
        super().__init__(listed, like)
        self._root = os.path.join(root, "")
        self._statuses: dict[str, os.stat_result] = {}
        """From `exists`, for the `read` that usually follows."""
        self._folder_stays_inside: dict[str, bool] = {"": True}

    def exists(self, path: str) -> bool:
        if not self.lists(path):
            return False
        try:
            self._statuses[path] = os.lstat(self._root + path)
        except OSError as error:
            return not isinstance(error, FileNotFoundError | NotADirectoryError)
        return True

    def read(self, path: str) -> bytes:
        known = self._content_ids.get(path)
        try:
            data = self._read(path)
        except Unreadable as error:
            self._saw_edit |= known not in (None, str(error))
            raise
        self._saw_edit |= known is not None and known != blob_id(data)
        return data

    def _read(self, path: str) -> bytes:
        try:
            status = self._statuses.pop(path, None) or os.lstat(self._root + path)
            is_link = stat.S_ISLNK(status.st_mode)
            if not self._is_inside(parent(path)) or (is_link and not stays_inside(self._root, path)):
                raise Unreadable(LEAVES_ROOT)
        except OSError as error:
            raise _unreadable(error) from None
        return read_bounded(self._root + path, MAX_FILE_BYTES, None if is_link else status)

    def _is_inside(self, folder: str) -> bool:
        """Only a link can lead out, so most folders cost one look each."""
        pending = []
        while folder not in self._folder_stays_inside:
            pending.append(folder)
            folder = parent(folder)
        is_inside = self._folder_stays_inside[folder]
        for each in reversed(pending):
            is_inside = is_inside and (
                not os.path.islink(self._root + each) or stays_inside(self._root, each)
            )
            self._folder_stays_inside[each] = is_inside
        return is_inside


class TrackedFiles(WorkingTree):
    """What the index lists: from disk, or from the index where a sparse checkout has left it out."""

    def __init__(self, root: str, index: Source) -> None:
        super().__init__(root, index.listed)
        self._index = index

    def exists(self, path: str) -> bool:
        return self.lists(path)

    def _read(self, path: str) -> bytes:
        return super()._read(path) if super().exists(path) or not self.lists(path) else self._index.read(path)


def walk(root: str, start: str, unlisted: list[str]) -> Iterator[str]:
    """The files below a folder. Links count as files; folders that cannot be listed go to `unlisted`."""
    pending = [start]
    while pending:
        folder = pending.pop()
        try:
            with os.scandir(os.path.join(root, folder)) as entries:
                for entry in entries:
                    if not entry.is_dir(follow_symlinks=False):
                        yield join(folder, entry.name)
                    elif entry.name not in _NOT_WALKED:
                        pending.append(join(folder, entry.name))
        except OSError as error:
            unlisted.append(f"{folder or '.'} was not searched: {(error.strerror or str(error)).lower()}.")
