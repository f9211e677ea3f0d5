"""Keeps users' text inert wherever it is printed."""

import re
from itertools import groupby

from specplumb.model.stray_bytes import STRAY_BYTES

# Control characters, and those that reorder or break a line.
_UNSAFE = [*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_UNSAFE += STRAY_BYTES
_SHOWN_AS = dict.fromkeys(_UNSAFE, "\ufffd") | {0x09: " ", 0x0A: "␊", 0x0D: "␍", 0x1B: "␛"}


def for_terminal(text: str) -> str:
    """One line of the same length that neither a terminal nor GitHub's runner takes as a command."""
    if not text.isprintable():
        text = text.translate(_SHOWN_AS)
    text = text.replace("##[", "##［")
    return text.replace("::", "∶∶", 1) if text.lstrip().startswith("::") else text


def code_span(text: str) -> str:
    """Markdown that shows the text as it is, with no mention, link or tag in it."""
    text = for_terminal(text)
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{ticks} {text} {ticks}" if "`" in text or not text else f"`{text}`"


def for_markdown(text: str) -> str:
    """One line in which each word that GitHub could take for markup, a link or a mention is a code span."""
    is_harmless = re.compile(
        r"(?!.*(?:www\.|://|:\w+:|\bGH-[0-9]))(?:[^\W_]|[-.,;:'\"()?/…→%+=“”’–—])*", re.IGNORECASE
    ).fullmatch
    words = for_terminal(text).split()
    runs = [
        (harmless, " ".join(run)) for harmless, run in groupby(words, lambda word: bool(is_harmless(word)))
    ]
    return " ".join(run if harmless else code_span(run) for harmless, run in runs)


def notice_for_markdown(text: str) -> str:
    """Likewise for a sentence of ours, whose commands stand in backticks and stay in one piece."""
    pieces = re.split(r"(?<!\S)`([^`]+)`([.,]?)(?!\S)", text)
    parts = [for_markdown(pieces[0])]
    for command, stop, following in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        parts += [code_span(command) + stop, for_markdown(following)]
    return " ".join(filter(None, parts))
