"""What a task's status means."""

import re
from functools import lru_cache
from typing import Literal

from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.settings import WordLists
from specplumb.syntax.inline import plain

State = Literal["done", "started", "waiting", "held", "dropped"]


@lru_cache(maxsize=256)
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


def unknown_status(owner: str, status: Text) -> NearMiss:
    message = (
        f'{owner} has the unknown status "{plain(status.value)[:40]}", and counts as open. '
        "Use pending, in progress, blocked, deferred, skipped, cancelled or complete."
    )
    return NearMiss(status.lines()[0].span(), message, owner, "status")


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower())) + " "
