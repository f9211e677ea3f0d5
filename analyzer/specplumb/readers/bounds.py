"""Measurable bounds in a sentence, such as "within 2 seconds"."""

import re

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


def bounds_in(text: str) -> list[str]:
    return re.findall(_BOUND, bare(text))
