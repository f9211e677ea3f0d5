"""What a text is about. A place in code and an element of a spec are compared by it."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]?[a-z]{4,}+|[A-Z]{3,}+(?![a-z])|[^\W\x00-\x7f\u3000-\ud7ff]{4,}+")
_TWO_SIGNS = re.compile(r"(?=([\u30a1-\u30fa\u4e00-\u9fff\uac00-\ud7a3]{2}))")
_STEM = 5
_SAYS_NOTHING = frozenset(
    each[:_STEM]
    for each in """the when then shall must should system with that this from where while each have into only
    user users test tests requirements validates property implement create task value return returns const
    function string import export priority story 要件 需求 系统 系統""".split()
)


@lru_cache(maxsize=4096)
def topics_of(text: str) -> frozenset[str]:
    """Where a script has no spaces, each pair of signs stands for a word."""
    words = (*_WORD.findall(text), *_TWO_SIGNS.findall(text))
    return frozenset(each.lower()[:_STEM] for each in words) - _SAYS_NOTHING
