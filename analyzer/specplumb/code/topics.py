"""Whether a place in code and an element of a spec speak of the same thing, by the words that they share."""

import re

_WORD = re.compile(r"[A-Z]?[a-z]{4,}+|[A-Z]{3,}+(?![a-z])|[^\W\x00-\x7f\u3000-\ud7ff]{4,}+")
_TWO_SIGNS = re.compile(r"(?=([\u30a1-\u30fa\u4e00-\u9fff\uac00-\ud7a3]{2}))")
_STEM = 5
_SAYS_NOTHING = frozenset(
    each[:_STEM]
    for each in """the when then shall must should system with that this from where while each have into only
    user users test tests requirements validates property implement create task value return returns const
    function string import export priority story 要件 需求 系统 系統""".split()
)
_FEWEST_SHARED = 2


def share_a_topic(code: str, spec: str) -> bool:
    return len(_stems(code) & _stems(spec)) >= _FEWEST_SHARED


def _stems(text: str) -> set[str]:
    """Where a script has no spaces, each pair of signs stands for a word."""
    return {
        each.lower()[:_STEM] for each in (*_WORD.findall(text), *_TWO_SIGNS.findall(text))
    } - _SAYS_NOTHING
