"""What a task's status means."""

import re
from typing import Literal

from specplumb.settings import WordLists
from specplumb.syntax.inline import plain

State = Literal["done", "started", "waiting", "held", "dropped"]


def state_of(status: str, words: WordLists) -> State | None:
    """The meaning of the words that a status starts with; a remark may follow. None if it is unknown."""
    written = _spaced(plain(status))
    meanings: dict[State, tuple[str, ...]] = {
        "done": words.done,
        "started": words.started,
        "waiting": words.waiting,
        "held": words.held,
        "dropped": words.dropped,
    }
    for state, names in meanings.items():
        if any(written.startswith(_spaced(name)) for name in names):
            return state
    return None


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower())) + " "
