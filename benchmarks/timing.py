"""Times whole processes in alternation, so that a busy machine slows both sides alike."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from repositories import Unavailable

BIN = Path(sys.executable).parent
# Every side runs with compiled bytecode, as an installed package does.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"} | {
    "DO_NOT_TRACK": "1"
}


class Command(NamedTuple):
    arguments: tuple[str, ...]
    folder: Path
    before: Callable[[], object] = lambda: None
    """Runs, untimed, before each measurement."""


class Measurement(NamedTuple):
    seconds: float
    megabytes: float


def specplumb(folder: Path, *arguments: str) -> Command:
    return Command((str(BIN / "specplumb"), *arguments), folder)


def program(name: str) -> str:
    if found := shutil.which(name) or shutil.which(name, path=BIN):
        return found
    raise Unavailable(f"{name} is not installed")


def floor(folder: Path, *paths: str) -> Command:
    return Command((sys.executable, str(Path(__file__).resolve().with_name("floor.py")), *paths), folder)


Timed = Command | Callable[[], Measurement]


def measure(command: Timed) -> Measurement:
    if not isinstance(command, Command):
        return command()
    command.before()
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            command.arguments, cwd=command.folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            errors.seek(0)
            raise RuntimeError(f"{command.arguments} exited {process.returncode}: {errors.read().decode()}")
    return Measurement(seconds, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024))


def compare(
    name: str, ours: Timed, other: Timed, limit: float, megabytes: int | None = None, runs: int = 21
) -> bool:
    """Print the median times and the median of each pair's ratio, and say whether it is within the limit."""
    pairs = [(measure(ours), measure(other)) for _ in range(runs + 1)][1:]  # the first pair warms up
    mine, theirs = (statistics.median(pair[side].seconds for pair in pairs) for side in (0, 1))
    memory = max(pair[0].megabytes for pair in pairs)
    ratio = statistics.median(first.seconds / second.seconds for first, second in pairs)
    met = ratio <= limit and memory <= (megabytes or memory)
    show_row(name, f"{mine * 1000:,.0f} ms", f"{theirs * 1000:,.0f} ms", ratio, limit, met, memory)
    return met


def show_row(name: str, ours: str, other: str, ratio: float, limit: float, met: bool, memory: float) -> None:
    verdict = f"{limit:g}{'' if met else ' MISSED'}"
    print(f"| {name} | {ours} | {other} | {ratio:.2f} | {verdict} | {memory:.0f} MB |", flush=True)
