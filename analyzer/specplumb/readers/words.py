"""Counting and finding words in prose."""

import re
from collections.abc import Iterator
from functools import lru_cache

from specplumb.messages import shorten
from specplumb.model.text import Text
from specplumb.syntax.inline import without_code

# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han.
_UNSPACED_SCRIPTS = ((0x0E00, 0x109F), (0x1780, 0x17FF), (0x3040, 0x30FF), (0x3400, 0x9FFF))
_QUOTATION = r"""(?x)
      " (?<![0-9]") [^"]{0,200}+ "          # not after a number, where it means inches
    | “[^”]{0,200}+” | 「[^」]{0,200}+」
    | ' (?<!\w') [^'\n]{0,80}+ ' (?!\w)     # not an apostrophe
"""


def count_words(text: str) -> int | None:
    """Whitespace-separated words, or None if much of the text is in a script written without spaces."""
    if not text.isascii():
        wide = [ord(each) for each in text if each > "\u0dff"]
        unspaced = sum(low <= each <= high for each in wide for low, high in _UNSPACED_SCRIPTS)
        if unspaced * 5 > len(text):
            return None
    return len(text.split())


def find_words(text: Text, words: tuple[str, ...], in_code: bool = False) -> Iterator[Text]:
    """Each use of one of the words or phrases: whole, in any case, outside URLs."""
    return (
        text.slice(*place)
        for place in find_words_at(text.value if in_code else without_code(text.value), words)
    )


def find_words_at(text: str, words: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    first_words, pattern = _matcher(words)
    # Most texts hold none of the words, which a set tells faster than the pattern.
    if not first_words.isdisjoint(re.findall(r"\w+", text.lower())):
        yield from (match.span() for match in pattern.finditer(text) if match["word"])


@lru_cache(maxsize=4096)
def title_key(title: str) -> str:
    """The same whatever the case and the punctuation."""
    return " ".join(re.findall(r"[^\W_]+", title.casefold()))


def without_quotations(text: str) -> str:
    """The text with code spans and quoted words overwritten, so that offsets stay true."""
    masked = without_code(text, "#")
    # A sentence that is quoted whole still speaks.
    return re.sub(
        _QUOTATION, lambda match: match[0] if len(match[0]) + 1 >= len(text) else "#" * len(match[0]), masked
    )


@lru_cache(maxsize=32)
def _matcher(words: tuple[str, ...]) -> tuple[frozenset[str], re.Pattern[str]]:
    first_words = frozenset(first for word in words for first in re.findall(r"\w+", word.lower())[:1])
    longest_first = sorted(words, key=len, reverse=True)
    choices = "|".join(r"\s+".join(map(re.escape, word.split())) for word in longest_first if word.strip())
    return first_words, re.compile(rf"https?://\S+|(?<!\w)(?P<word>{choices})(?!\w)", re.IGNORECASE)


def changed_words(old: str, new: str) -> str:
    """How one wording differs from another, such as `"week" instead of "month"`."""
    from difflib import SequenceMatcher

    before, after = old.split(), new.split()
    changes = []
    for kind, old_start, old_end, start, end in SequenceMatcher(None, before, after).get_opcodes():
        gone, come = shorten(" ".join(before[old_start:old_end]), 60), shorten(" ".join(after[start:end]), 60)
        if kind == "replace":
            changes.append(f'"{come}" instead of "{gone}"')
        elif kind != "equal":
            changes.append(f'"{come}" added' if come else f'"{gone}" left out')
    return ", ".join(changes[:3]) + (", and more" if len(changes) > 3 else "")
