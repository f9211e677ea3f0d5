"""The hash by which GitHub's code scanning knows a line again.

Its upload action warns of each value that is not its own, so this is that action's definition: a polynomial
over the 100 UTF-16 units from the line's start, without spaces and tabs, and a count of repeats.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import groupby

from specplumb.sources.source import Source

_WINDOW_BYTES = 200
_BASE = 37
_END_OF_FILE = "\uffff"


def line_hashes(source: Source, places: Iterable[tuple[str, int]]) -> dict[tuple[str, int], str]:
    hashes = {}
    for path, in_file in groupby(sorted(places), lambda place: place[0]):
        wanted = {line for _, line in in_file}
        seen: Counter[bytes] = Counter()
        for line, window in enumerate(_windows(source.peek(path)), 1):
            seen[window] += 1
            if line in wanted:
                hashes[path, line] = f"{_polynomial(window):x}:{seen[window]}"
    return hashes


def _windows(data: bytes) -> Iterator[bytes]:
    # That action takes every file for UTF-8, and keeps a byte order mark.
    text = re.sub(r"\r\n?", "\n", data.decode("utf-8", "replace")).replace(" ", "").replace("\t", "")
    units, start = (text + _END_OF_FILE).encode("utf-16-be"), 0
    for line in text.split("\n"):
        yield units[start : start + _WINDOW_BYTES].ljust(_WINDOW_BYTES, b"\0")
        start += len(line.encode("utf-16-be")) + 2


def _polynomial(window: bytes) -> int:
    units = (high << 8 | low for high, low in zip(window[::2], window[1::2], strict=True))
    return reduce(lambda total, unit: (total * _BASE + unit) % 2**64, units, 0)
