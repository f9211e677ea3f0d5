"""What was made of some files, for as long as they, the configuration and the tool stay the same."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from specplumb.sources.source import Source

if TYPE_CHECKING:
    from specplumb.project.cache.store import Cache

Value = TypeVar("Value")


class Memo:
    def __init__(self, cache: "Cache | None", source: Source, *circumstances: object) -> None:
        self._cache = cache
        self._source = source
        self._circumstances = cache.key(repr(circumstances)).hex() if cache else ""

    def recall(self, what: object, files: Sequence[str]) -> Any:
        """None if it is not known."""
        return self._cache.get([self._cache.key(self._name(what, files))])[0] if self._cache else None

    def keep(self, what: object, files: Sequence[str], value: object) -> None:
        """Call `recall` first: it takes the files' ids before they are read."""
        if self._cache and not self._source.saw_edit:
            self._cache.put(self._cache.key(self._name(what, files)), value)

    def for_each(
        self, what: object, paths: Sequence[str], shared_files: Sequence[str], make: Callable[[str], Value]
    ) -> list[Value]:
        """A value for each file.

        They are held in memory too, since both sides of a change share most files.
        """
        cache = self._cache
        if cache is None:
            return list(map(make, paths))
        stem = self._name(what, shared_files)
        names = [f"{stem}\0{path}\0{self._source.content_id(path)}" for path in paths]
        wanted = [
            (path, name, cache.key(name))
            for path, name in zip(paths, names, strict=True)
            if name not in cache.held
        ]
        for (path, name, key), value in zip(wanted, cache.get([key for _, _, key in wanted]), strict=True):
            cache.held[name] = make(path) if value is None else value
            if value is None and not self._source.saw_edit:
                cache.put(key, cache.held[name])
        return [cache.held[name] for name in names]

    def _name(self, what: object, files: Sequence[str]) -> str:
        return repr((self._circumstances, what, files, [self._source.content_id(file) for file in files]))
