"""What was made of some files, for as long as they, the configuration and the tool stay the same."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from specplumb.repo.source import Source

if TYPE_CHECKING:
    from specplumb.cache.store import Cache

Value = TypeVar("Value")


class Memo:
    def __init__(self, cache: "Cache | None", source: Source, *circumstances: object) -> None:
        self._cache = cache
        self._source = source
        self._circumstances = cache.key(*circumstances) if cache else b""

    def recall(self, what: object, files: Sequence[str]) -> Any:
        """None if it is not known."""
        return self._cache.get(self._key(self._cache, what, files)) if self._cache else None

    def keep(self, what: object, files: Sequence[str], value: object) -> None:
        """Call `recall` first: it takes the ids that the files must still have."""
        if self._cache and self._source.is_unchanged(files):
            self._cache.put(self._key(self._cache, what, files), value)

    def through(self, what: object, files: Sequence[str], make: Callable[[], Value]) -> Value:
        """Also held for the rest of the run, since both sides of a change share most files."""
        if self._cache is None:
            return make()
        key = self._key(self._cache, what, files)
        value: Value | None = self._cache.held.get(key) or self._cache.get(key)
        if value is None:
            value = make()
            self.keep(what, files, value)
        self._cache.held[key] = value
        return value

    def _key(self, cache: "Cache", what: object, files: Sequence[str]) -> bytes:
        return cache.key(self._circumstances, what, files, [self._source.content_id(file) for file in files])
