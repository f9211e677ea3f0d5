"""Whether git ignores a path, which need not exist."""

import os
from io import BufferedReader
from typing import cast

from specplumb.sources.git.process import Conversation, Runner

_COMMAND = ("--no-literal-pathspecs", "check-ignore", "--no-index", "-z", "--stdin", "-v", "--non-matching")
_FIELDS = 4
"""Of an answer: the file, the line and the pattern that decide, and the path."""


class Ignores:
    """Answers any number of questions through one git process."""

    def __init__(self, git: Runner) -> None:
        self._git = Conversation(git._replace(environment=git.environment | {"GIT_FLUSH": "1"}), *_COMMAND)

    def __call__(self, path: str) -> bool:
        answers = cast(BufferedReader, self._git.ask(b"./" + os.fsencode(path) + b"\0"))
        answer = b""
        while answer.count(b"\0") < _FIELDS:
            if not (more := answers.read1()):  # git gives up on a path that it cannot look at
                self._git.end()
                return True
            answer += more
        pattern = answer.split(b"\0")[2]
        return bool(pattern) and not pattern.startswith(b"!")
