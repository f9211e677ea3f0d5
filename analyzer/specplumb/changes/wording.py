"""What a text says, apart from how it is set down."""

import re
from functools import lru_cache

from specplumb.model.elements import Task
from specplumb.model.text import Span, Text
from specplumb.syntax.inline import blanked, without_link_targets

_WORD = re.compile(
    r"""
      [\u3040-\u9fff]                       # Han and kana one by one: re-wrapping may split them anywhere
    | [^\W_\u3040-\u9fff]+
    | <(?!-) | (?<!-)> | [=≤≥≠%±×÷$€£¥]     # signs are meaning, but an arrow is punctuation
    | !(?=[=\w(]) | && | \|\|
    | (?<![\w.)%-])[-−](?=[0-9]) | \+
    | (?<=\w\s)[*/^](?=\s\w)
    """,
    re.VERBOSE,
)
_ANNOTATION = re.compile(
    r"""
      \[[ xX]\](?!\()
    | [✅✔✓☑❌⏳🚧🎯] \ufe0f? [ *_]*+
      (?: \[[^\]\n]{0,60}\] | MVP | (?i: done | complete | implemented | verified | in[ ]progress ) \w*+ )?
    | [\[(（] [ *_]*+
      (?i: priority | status | needs[ ]clarification
         | (?:implemented|done|completed?|verified|updated|revised|amended|new|modified)(?![ ][a-z]) )
      \b [^\])）]{0,300}+ [\])）]
    """,
    re.VERBOSE,
)
"""A remark on a requirement's state, which asks for nothing."""
_FILLERS = frozenset({"a", "an", "the", "then"})


@lru_cache(maxsize=1024)  # each keystroke in an editor adds one
def words_of(text: str) -> tuple[str, ...]:
    """Whatever its wrapping, markup, punctuation, case or articles."""
    return tuple(word for word, _ in placed_words(text))


def placed_words(text: str) -> list[tuple[str, tuple[int, int]]]:
    """Each with its start and end."""
    return [
        (word, match.span())
        for match in _WORD.finditer(without_link_targets(text))
        if (word := match[0].lower()) not in _FILLERS or _is_a_name(match)
    ]


def whole_text(task: Task) -> str:
    return " ".join([task.title, *(each.value for each in task.prose)])


def without_annotations(text: str) -> str:
    """Blanked, so that offsets stay true."""
    return blanked(_ANNOTATION, text)


def asks_the_same(one: str, other: str) -> bool:
    return words_of(without_annotations(one)) == words_of(without_annotations(other))


def _is_a_name(match: re.Match[str]) -> bool:
    """As in "plan A"."""
    return match[0] == "A" and match.string[: match.start()].rstrip()[-1:].islower()


def first_difference(old: str, new: Text) -> Span:
    before, after = words_of(without_annotations(old)), placed_words(without_annotations(new.value))
    differing = (place for index, (word, place) in enumerate(after) if before[index : index + 1] != (word,))
    return new.span(*next(differing, after[-1][1])) if after else new.span()
