"""Where catalogs keep what they have made: in memory, and behind that on disk."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from specplumb.project.cache.store import Cache


class Memory:
    """Each value has a slot, which says what it is, and a stamp, which says what it was made from.

    A slot holds only its newest value, so memory grows with the project and not with the edits.
    """

    def __init__(self, is_lasting: bool = False) -> None:
        """One that is not lasting lets go after each unit, so that a run's memory does not grow at all."""
        self.is_lasting = is_lasting
        self._held: dict[str, tuple[str, Any]] = {}
        self._cache: Cache | None = None

    @property
    def is_in_use(self) -> bool:
        """If it is not, stamps need not be made."""
        return self.is_lasting or self._cache is not None

    @contextlib.contextmanager
    def backed_by(self, git_dir: str, code_paths: Iterable[str]) -> Iterator[None]:
        from specplumb.project.cache.store import Cache

        self._cache = cache = Cache(git_dir, code_paths)
        try:
            yield
        finally:
            self._cache = None
            cache.close()

    def get(self, stamps: dict[str, str]) -> dict[str, Any]:
        """The values that are known, by slot."""
        known = {
            slot: value for slot, stamp in stamps.items() if (value := self.held(slot, stamp)) is not None
        }
        if self._cache:
            wanted = [slot for slot in stamps if slot not in known]
            stored = self._cache.get([self._cache.key(f"{slot}\0{stamps[slot]}") for slot in wanted])
            for slot, value in zip(wanted, stored, strict=True):
                if value is not None:
                    known[slot] = value
                    self.hold(slot, stamps[slot], value)
        return known

    def put(self, slot: str, stamp: str, value: object) -> None:
        self.hold(slot, stamp, value)
        if self._cache:
            self._cache.put(self._cache.key(f"{slot}\0{stamp}"), value)

    def held(self, slot: str, stamp: str) -> Any:
        """From memory alone; None if it is not there."""
        kept_stamp, value = self._held.get(slot, (None, None))
        return value if kept_stamp == stamp else None

    def hold(self, slot: str, stamp: str, value: object) -> None:
        self._held[slot] = stamp, value

    def let_go(self) -> None:
        if not self.is_lasting:
            self._held.clear()
