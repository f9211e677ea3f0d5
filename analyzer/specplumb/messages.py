"""Wording that messages share."""

from collections.abc import Sequence

FETCH_THE_HISTORY = "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."


def counted(number: int, noun: str) -> str:
    """`1 task`, `2 tasks`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 5) -> str:
    """`a, b, c and 4 more`."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def shorten(text: str, limit: int = 80) -> str:
    """The text on one line, cut to fit a message."""
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"
