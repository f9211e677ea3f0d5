"""Measurable bounds in a sentence, such as "within 2 seconds"."""

import re
from collections import Counter

from specplumb.syntax.inline import bare

_NUMBER = r"[$€£]?[0-9][0-9,]*+(?:\.[0-9]++)?"
_UNIT = r"""
    [ ]? (?: % | (?: ms|s|secs?|(?:milli)?seconds?|min(?:ute)?s?|h|hours?|days?
                   | [kmgt]i?b|bytes|px|fps|rps|characters|times )\b )
"""
_COMPARISON = r"""
      \b(?: within|under|over|below|above|exceeds?|between
          | at[ ](?:most|least) | (?:less|more|fewer)[ ]than | up[ ]to | m(?:ax|in)imum[ ]of )[ ]
    | [<>≤≥]=?[ ]?
"""
_BOUND = rf"(?xi) (?:{_COMPARISON}) {_NUMBER} (?:{_UNIT})? | (?<![\w.,]) {_NUMBER} {_UNIT}"
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve".split()
_SPELT = {word: str(number) for number, word in enumerate(_SMALL)} | {
    "once": "1",
    "twice": "2",
    "fifteen": "15",
    "twenty": "20",
    "thirty": "30",
    "fifty": "50",
    "sixty": "60",
    "ninety": "90",
    "hundred": "100",
    "thousand": "1000",
}


def bounds_in(text: str) -> list[str]:
    return re.findall(_BOUND, bare(text))


def numbers_in(text: str) -> Counter[str]:
    """Each as plain figures, however it is spelt."""
    words = re.findall(r"[0-9][0-9,]*+(?:\.[0-9]++)?|[a-z]+", text.lower())
    return Counter(
        _SPELT.get(each, each.replace(",", "")) for each in words if each[0].isdigit() or each in _SPELT
    )
