"""Markers of text that is still to be written."""

import re
from collections.abc import Iterator

from specplumb.model.text import Text
from specplumb.syntax.inline import without_code

_QUOTED = r'"[^"\n]{0,80}"|“[^”\n]{0,80}”'
_TEMPLATE = r"""(?x:
      (?<!\$) \{\{[ ]?\w[^{}\n]{0,60}\}\}                          # not the ${{ … }} of a workflow
    | [\[［] NEEDS\s+CLARIFICATION \s*[:：] (?!\s*specific[ ]question) [^\]］]{0,300} [\]］]?
    | \[FEATURE(?:[ ]NAME)?\] )"""
_ABOUT_MARKERS = r"""(?xi)
      \b(?:markers?|placeholders?|syntax|templates?|tokens?|interpolat\w+|variables?)\b
    | \b(?:no|any|all|every|remaining|previously|formerly)\s+$
"""


def may_hold_placeholder(text: Text, placeholders: tuple[str, ...]) -> bool:
    value = text.value
    return (
        "{{" in value or "NEEDS" in value or "[FEATURE" in value or any(map(value.__contains__, placeholders))
    )


def placeholders_in(text: Text, words: tuple[str, ...]) -> Iterator[Text]:
    """Those that are used, and not those that are quoted or talked about."""
    if not may_hold_placeholder(text, words):
        return
    prose = without_code(text.value)
    choices = "".join(rf"|(?<![\w/-]){re.escape(word)}(?![\w/-])" for word in words)
    for match in re.finditer(f"(?P<quoted>{_QUOTED})|{_TEMPLATE}{choices}", prose):
        # Only the same sentence can make it a mention of the marker.
        before = re.split(r"[.!?]\s", prose[max(0, match.start() - 40) : match.start()])[-1]
        after = re.split(r"[.!?]\s|\s[-–—]", prose[match.end() : match.end() + 25])[0]
        is_question = match[0][1:].startswith("NEEDS") and len(match[0]) > len("[NEEDS CLARIFICATION: ...]")
        if not match["quoted"] and (is_question or not _is_mention(match[0], before, after)):
            yield text.slice(*match.span())


def _is_mention(marker: str, before: str, after: str) -> bool:
    if not marker.startswith("{{"):
        # "The token lifetime is TBD" is about tokens; "TBD tokens" is about the marker.
        before, after = " ".join(before.split(" ")[-2:]), " ".join(after.split()[:1])
    return any(re.search(_ABOUT_MARKERS, side) for side in (before, after + "."))
