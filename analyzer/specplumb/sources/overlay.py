"""Text that is not saved yet, in front of another source."""

from collections.abc import Mapping

from specplumb.errors import Unreadable
from specplumb.sources.source import MAX_FILE_BYTES, TOO_LARGE, Source


class Overlay(Source):
    def __init__(self, base: Source, buffers: Mapping[str, bytes | None]) -> None:
        """A buffer may stand for a file that the base does not have. None takes a file away."""
        self._base = base
        self._buffers = {path: data for path, data in buffers.items() if data is not None}
        self.not_checked_out = base.not_checked_out
        if len(self._buffers) == len(buffers) and all(map(base.lists, buffers)):
            super().__init__(base.listed, like=base)
        else:
            super().__init__({*base.paths, *buffers} - (buffers.keys() - self._buffers.keys()))

    @property
    def saw_edit(self) -> bool:
        return self._base.saw_edit

    def exists(self, path: str) -> bool:
        return path in self._buffers or (self.lists(path) and self._base.exists(path))

    def read(self, path: str) -> bytes:
        if path not in self._buffers:
            return self._base.read(path)
        if len(self._buffers[path]) > MAX_FILE_BYTES:
            raise Unreadable(TOO_LARGE)
        return self._buffers[path]

    def _identify(self, path: str) -> str:
        return super()._identify(path) if path in self._buffers else self._base.content_id(path)
