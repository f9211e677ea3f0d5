"""Starting git: the one command line and environment that every call has."""

import os
import subprocess
import weakref
from typing import IO, NamedTuple

from specplumb.errors import CannotCheck

# Git sets these for its hooks. They describe one repository and mislead in any other.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
SETTING = "core.fsmonitor=false"
"""A file system monitor is a command named by the repository."""
RAW_DIFF = ("--raw", "-z", "--no-abbrev", "--find-renames", "--relative")


Process = subprocess.Popen[bytes]


class Runner(NamedTuple):
    folder: str
    environment: dict[str, str]

    @staticmethod
    def at(folder: str) -> "Runner":
        inherited = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
        return Runner(
            folder, inherited | {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0"}
        )

    def start(self, *arguments: str, is_quiet: bool = False) -> Process:
        pipe = subprocess.PIPE
        command = ["git", "-c", SETTING, "--literal-pathspecs", *arguments]
        errors = subprocess.DEVNULL if is_quiet else pipe
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdin=pipe, stdout=pipe, stderr=errors
        )

    def run(self, *arguments: str, feed: str = "") -> str:
        return finish(self.start(*arguments), feed)

    def answer(self, *arguments: str) -> str | None:
        """The output of a call that may well fail; None if there is none."""
        return os.fsdecode(self.start(*arguments).communicate()[0]).strip() or None


def finish(process: Process, feed: str = "") -> str:
    """The output of a started call."""
    output, errors = process.communicate(os.fsencode(feed))
    if process.returncode:
        raise CannotCheck(f"git failed: {os.fsdecode(errors).strip()}")
    return os.fsdecode(output)


def records(output: str) -> list[str]:
    """The parts of an output that was asked for with `-z`."""
    return output.split("\0")[:-1]


def with_git_setting(environment: dict[str, str], key: str, value: str) -> dict[str, str]:
    """Through the environment, so that it is neither stored nor shown among a process's arguments."""
    count = int(environment.get("GIT_CONFIG_COUNT") or 0)
    return environment | {
        "GIT_CONFIG_COUNT": str(count + 1),
        f"GIT_CONFIG_KEY_{count}": key,
        f"GIT_CONFIG_VALUE_{count}": value,
    }


class Conversation:
    """One git process for any number of questions. After a fork, the child starts its own."""

    def __init__(self, git: Runner, *arguments: str) -> None:
        self._git = git
        self._arguments = arguments
        self._process: Process | None = None
        self._owner = 0

    def ask(self, question: bytes) -> IO[bytes]:
        """Gives what the answer is to be read from."""
        if self._process is None or self._owner != os.getpid():
            # Nobody reads its complaints, which would fill a pipe.
            self._process = self._git.start(*self._arguments, is_quiet=True)
            self._owner = os.getpid()
            self._stop = weakref.finalize(self, _stop, self._process, self._owner)
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(question)
        self._process.stdin.flush()
        return self._process.stdout

    def end(self) -> None:
        """The next question starts afresh."""
        self._stop()
        self._process = None


def _stop(process: Process, owner: int) -> None:
    if owner == os.getpid():
        with process:
            process.kill()
