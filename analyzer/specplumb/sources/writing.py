"""Writing files, all or none, so that a failure loses nothing."""

import contextlib
import os
import stat
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from specplumb.errors import CannotCheck


def is_read_only(path: str) -> bool:
    """Replacing a file gets around its mode, and so does root; its owner's wish holds all the same."""
    return os.path.isfile(path) and not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK))


def write_file(path: str, data: bytes) -> None:
    """Its folder is made if need be."""
    if os.path.exists(path) and not os.path.isfile(path):
        # /dev/stdout or a pipe must not be replaced.
        with _failure_named(path), open(path, "wb") as device:
            device.write(data)
    else:
        make_files({path: data})


def make_files(contents: Mapping[str, bytes]) -> None:
    """As `write_files`, with any folders that they need."""
    for path in contents:
        with _failure_named(path):
            os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    write_files(contents)


def write_files(contents: Mapping[str, bytes], new_names: Mapping[str, str] | None = None) -> None:
    """Replace each file's content, keeping its mode, its owner and any symbolic link to it; then rename some.

    Each new content, and a copy of the old, is written beside its target before the first is put in place.
    """
    with contextlib.ExitStack() as drafts:
        moves = []
        for path, data in contents.items():
            with _failure_named(path):
                if is_read_only(path):
                    raise OSError("it is read-only")
                target = os.path.realpath(path)
                old = (
                    drafts.enter_context(_draft(target, _content(target))) if os.path.exists(target) else None
                )
                moves.append(_Move(path, target, drafts.enter_context(_draft(target, data)), old))
        with contextlib.ExitStack() as undo:
            for move in moves:
                with _failure_named(move.path):
                    os.replace(move.new, move.target)
                undo.callback(move.undo)
            for path, name in (new_names or {}).items():
                with _failure_named(name):
                    if os.path.lexists(name):
                        raise OSError("it exists")
                    os.rename(path, name)
                undo.callback(os.rename, name, path)
            undo.pop_all()


class _Move(NamedTuple):
    path: str
    target: str
    new: str
    old: str | None
    """A copy of what the target held."""

    def undo(self) -> None:
        if self.old:
            os.replace(self.old, self.target)
        else:
            os.unlink(self.target)


def _content(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


@contextlib.contextmanager
def _draft(target: str, data: bytes) -> Iterator[str]:
    """A file beside the target, and like it. It is removed unless it has been moved."""
    draft = os.path.join(os.path.dirname(target), f".specplumb-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(target):
                _make_like(draft, os.stat(target))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)


def _make_like(path: str, model: os.stat_result) -> None:
    if hasattr(os, "chown"):
        # Only root may give a file away, but a member may keep its group.
        for owner, group in ((-1, model.st_gid), (model.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(path, owner, group)
    os.chmod(path, stat.S_IMODE(model.st_mode))


@contextlib.contextmanager
def _failure_named(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotCheck(f"{path} cannot be written: {(error.strerror or str(error)).lower()}.") from None
