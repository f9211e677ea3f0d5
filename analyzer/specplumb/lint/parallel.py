"""Checks units in several processes. Threads would not help, since parsing holds the interpreter's lock."""

import os
import signal
import sys
from collections.abc import Callable, Iterator

from specplumb.lint.unit import UnitResult
from specplumb.model.site import Site

_FEWEST_UNITS = 40
"""Below this, starting the processes costs about what they save."""
_MOST_PROCESSES = 8

_check: Callable[[Site], UnitResult]


def is_worthwhile(sites: list[Site]) -> bool:
    # Only a fork starts quickly enough, and only Linux forks safely.
    return sys.platform == "linux" and len(sites) >= _FEWEST_UNITS and len(os.sched_getaffinity(0)) > 1


def check_all(check: Callable[[Site], UnitResult], sites: list[Site]) -> Iterator[UnitResult]:
    """In the order of the sites."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    processes = min(_MOST_PROCESSES, len(os.sched_getaffinity(0)))
    try:
        pool = ProcessPoolExecutor(processes, get_context("fork"), _start, (check, os.getpid()))
    except (OSError, NotImplementedError):  # a sandbox without semaphores
        yield from map(check, sites)
        return
    try:
        yield from pool.map(_check_one, sites, chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(check: Callable[[Site], UnitResult], parent: int) -> None:
    global _check
    _check = check
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    # A worker whose parent was killed would otherwise wait for work for ever.
    signal.signal(signal.SIGALRM, lambda *_: os.getppid() == parent or os._exit(1))
    signal.setitimer(signal.ITIMER_REAL, 1, 1)


def _check_one(site: Site) -> UnitResult:
    return _check(site)
