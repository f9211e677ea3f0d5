"""Standard output and standard error."""

import os
import sys
import time
from collections.abc import Iterable
from typing import TextIO

import click

from specplumb.errors import CannotCheck
from specplumb.report.escaping import for_terminal


def show(text: str | bytes) -> None:
    _write(sys.stdout, text)


def show_lines(lines: Iterable[str]) -> None:
    show("".join(line + "\n" for line in lines))


def show_patch(patch: bytes) -> None:
    """Byte for byte, so that `git apply` takes it, unless a terminal or GitHub's runner is reading."""
    if sys.stdout.isatty() or os.environ.get("GITHUB_ACTIONS"):
        show_lines(for_terminal(line.decode("utf-8", "replace")) for line in patch.splitlines())
    else:
        show(patch)


def show_error(line: str) -> None:
    _write(sys.stderr, for_terminal(line) + "\n")


def warn(label: str, message: str) -> None:
    colour = "red" if label == "error" else "yellow"
    _write(sys.stderr, f"{click.style(label, fg=colour, bold=True)}: {for_terminal(message)}\n")


class Progress:
    """Says how far a run is, once it has taken a second."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 1
        self._in_place = bool(sys.stderr and sys.stderr.isatty())

    def __call__(self, done: int, total: int) -> None:
        if done == total:
            _write(
                sys.stderr,
                "\r" + " " * 40 + "\r" if self._in_place and time.monotonic() > self._due - 0.1 else "",
            )
        elif time.monotonic() >= self._due:
            self._due = time.monotonic() + (0.1 if self._in_place else 10)
            _write(sys.stderr, f"Checked {done:,} of {total:,} units" + ("\r" if self._in_place else "\n"))


def _write(stream: TextIO | None, text: str | bytes) -> None:
    if stream is None:  # it was closed before we started
        return
    in_colour = not os.environ.get("NO_COLOR") and (stream.isatty() or os.environ.get("FORCE_COLOR"))
    encoding = stream.encoding or "utf-8"
    try:
        if isinstance(text, bytes):
            stream.buffer.write(text)
        else:
            stream.write(
                (text if in_colour else click.unstyle(text))
                .encode(encoding, "backslashreplace")
                .decode(encoding)
            )
        stream.flush()
    except OSError as error:
        # The flush at exit must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # If the reader has left, as `head` does, the verdict stands.
        if not isinstance(error, BrokenPipeError):
            raise CannotCheck(f"The output cannot be written: {error.strerror}.") from None
