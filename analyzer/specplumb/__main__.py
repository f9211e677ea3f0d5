"""The program: the command line, in a process that does no work which only a long-lived one needs."""

import atexit
import gc
import os
import sys

# The model has next to no reference cycles, so looking for them only costs time.
gc.set_threshold(10_000_000, 50, 100)
# `python -m` puts the current folder on the path, where it could stand in for a library or a plugin.
if sys.path and sys.path[0] == os.getcwd():
    del sys.path[0]

from specplumb.cli import main  # noqa: E402


def run() -> None:
    exit_codes: list[int] = []
    atexit.register(_leave, exit_codes)  # registered first, so that it runs after any library's
    try:
        main(prog_name="specplumb")
    except SystemExit as stop:
        if isinstance(stop.code, int):
            exit_codes.append(stop.code)
        raise


def _leave(exit_codes: list[int]) -> None:
    """Without taking every module and object apart, which is a tenth of a short run."""
    for code in exit_codes:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(code)


if __name__ == "__main__":
    run()
