"""One SQLite file in the git directory, whose transactions see to concurrent runs and to a kill in mid-write.

The cache is never worth an error: whatever goes wrong with it is a miss.
"""

import contextlib
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

import click

from specplumb import __version__
from specplumb.project.cache import codec

MAX_BYTES = 64 * 1024 * 1024
_BATCH_BYTES = 4 * 1024 * 1024
_KEYS_A_QUERY = 500
_BUSY_SECONDS = 0.5


class Cache:
    def __init__(self, git_dir: str, code_folders: Iterable[str]) -> None:
        self._path = os.path.join(git_dir, "specplumb", "cache.sqlite")
        self._tool = sha256(__version__.encode())
        self._pending: dict[bytes, bytes] = {}
        self._pending_bytes = 0
        self._connection: sqlite3.Connection | None = None
        with self._guarded():
            self._tool.update(ascii(list(_stamps(code_folders))).encode())
            os.makedirs(os.path.dirname(self._path), exist_ok=True)
            self._connection = sqlite3.connect(self._path, timeout=_BUSY_SECONDS)
            self._connection.execute("PRAGMA synchronous = OFF")  # after a power cut, the checksums tell
            self._connection.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE, value BLOB)")

    def key(self, name: str) -> bytes:
        digest = self._tool.copy()
        digest.update(name.encode("utf-8", "surrogatepass"))
        return digest.digest()

    def get(self, keys: list[bytes]) -> list[Any]:
        """The value of each key; None for a miss."""
        stored: dict[bytes, object] = {}
        with self._guarded():
            for start in range(0, len(keys), _KEYS_A_QUERY):
                batch = keys[start : start + _KEYS_A_QUERY]
                query = f"SELECT key, value FROM entries WHERE key IN ({','.join('?' * len(batch))})"
                stored.update(self._connection.execute(query, batch) if self._connection else ())
        return [_opened(key, stored.get(key)) for key in keys]

    def put(self, key: bytes, value: object) -> None:
        try:
            data = codec.encode(value)
        except TypeError:
            return
        if len(data) < MAX_BYTES // 8:
            self._pending[key] = _checksum(key, data) + data
            self._pending_bytes += len(data)
        if self._pending_bytes > _BATCH_BYTES:
            self._flush()

    def close(self) -> None:
        self._flush()
        if self._connection:
            self._connection.close()
        self._connection = None

    def _flush(self) -> None:
        pending, size, self._pending, self._pending_bytes = self._pending, self._pending_bytes, {}, 0
        if not (pending and self._connection):
            return
        with self._guarded(), self._connection as connection:
            # The older half goes. A hit is not recorded, so that a warm run writes nothing.
            while _used_bytes(connection) + size * 3 // 2 > MAX_BYTES:
                if not connection.execute(
                    "DELETE FROM entries WHERE rowid <= (SELECT (min(rowid) + max(rowid)) / 2 FROM entries)"
                ).rowcount:
                    break
            connection.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", pending.items())

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError, MemoryError) as error:
            self._connection = None
            is_busy = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))
            if not is_busy:  # it is damaged, so the next run starts afresh
                with contextlib.suppress(OSError):
                    os.unlink(self._path)


def _opened(key: bytes, stored: object) -> Any:
    if isinstance(stored, bytes) and stored[:4] == _checksum(key, data := stored[4:]):
        try:
            return codec.decode(data)
        except ValueError:
            return None
    return None


def _checksum(key: bytes, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(key)).to_bytes(4)


def _used_bytes(connection: sqlite3.Connection) -> int:
    pages, free, size = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)


def _stamps(folders: Iterable[str]) -> Iterator[object]:
    """Installed from a path or a git URL, two builds share a version, so their files are looked at."""
    # Installing or upgrading any library touches the folder that holds them.
    yield os.stat(os.path.dirname(os.path.dirname(click.__file__))).st_mtime_ns
    pending = list(folders)
    while pending:
        if os.path.isfile(path := pending.pop()):
            yield path, os.stat(path).st_size, os.stat(path).st_mtime_ns
            continue
        with os.scandir(path) as entries:
            for entry in entries:
                if entry.name.endswith((".py", ".json")):
                    yield entry.path, entry.stat().st_size, entry.stat().st_mtime_ns
                elif "." not in entry.name and entry.name != "__pycache__":
                    pending.append(entry.path)
