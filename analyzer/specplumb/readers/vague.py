"""Words that no test can decide."""

import re
from collections.abc import Iterator

from specplumb.model.sentence import Sentence
from specplumb.model.text import Text
from specplumb.readers.language import is_english
from specplumb.readers.words import find_words_at, without_quotations

_SHORT = 12
_FILLERS = ("appropriate", "appropriately", "gracefully", "user-friendly")
"""These so often adorn something testable that they count only where the response ends on them."""
_PURPOSE = r"\bto[ ](?:ensure|maintain|allow|enable|provide|keep|support|handle)"
# What comes before a reason or a choice.
_ASIDE = re.compile(
    rf"""(?xi) \b (?: {_PURPOSE}
        | how | so[ ]that | because | since | as[ ]it | CONTINUE | for | while ) \b
    | \b (?:the|their|its|each) \s$                                 # "the appropriate page"
    | \b (?:use|select|choose|pick|call|where|when|as|if|about|using) \s$
    """
)
_SAYS_HOW = re.compile(r"(?: \w+)? (?:with|using|via|through|for [A-Z]\w+|and (?:include|contain|provide))\b")
_MESSAGE = re.compile(r"(?i)message|error|warning|feedback|notif|indicat|response|status|role|label|icon")
_SAYS_NOTHING = re.compile(
    r"(?i)\b(?:handl|manag|adjust|adapt|respond|react|behav|configur|scal|us(?:e|ed)\b)"
)
"""Verbs that leave it all to their adverb."""
_ALSO_VERBS = frozenset({"clear", "correct", "clean", "smooth"})
_BEFORE_AN_ADJECTIVE = r"""(?xi)
    (?: ^\W*
      | \b(?: an?|with|is|are|be|in
            | (?:provid|includ|us|giv|hav|generat|ensur) (?:e|es|ing)
            | (?:display|show|return|offer|maintain|present|print|emit|contain) (?:s|ing)? )\s+
    )$
"""
_GIVES_A_BOUND = re.compile(r"(?:\s\w+){0,3}\s\([^()]*[0-9]|,?\s(?:within|under|in under|in less than) [0-9]")
_EXPLANATION = re.compile(
    r"""(?xi)
    (?: \s+ [\w`'"-]+ ){0,5}? ,? \s*
    (?: [(:—–] | \s-\s
      | \b(?: such[ ]as | including | e\.g | i\.e | namely | based[ ]on | according[ ]to | as[ ]defined
            | by[ ]\w+ing | without | indicating | containing | explaining | per )\b )
    """
)


def vague_terms(text: Text, terms: tuple[str, ...]) -> Iterator[Text]:
    """Each use of a term as a judgement: not in code, a quotation or a name, and not with a
    bound beside it.
    """
    prose = without_quotations(text.value)
    if not is_english(prose):
        return
    for start, end in find_words_at(prose, terms):
        term, before, after = prose[start:end], prose[max(0, start - 30) : start], prose[end : end + 80]
        opens_sentence = not before.strip("*_ \n") or before.rstrip().endswith((".", ":"))
        if (
            before.endswith(("-", "/", "."))
            or re.match(r"[-/]\w|\.[a-z]", after)
            or _GIVES_A_BOUND.match(after)
        ):
            continue
        if term[0].isupper() and not opens_sentence and not prose.isupper():
            continue
        is_verb = not re.search(_BEFORE_AN_ADJECTIVE, before) or re.match(
            r" (?:the|all|any|an?|its)\b", after
        )
        if not (term.lower() in _ALSO_VERBS and is_verb):
            yield text.slice(start, end)


def is_the_demand(text: Text, term: Text) -> bool:
    """As in "shall be fast", where the term is all that is asked."""
    return (
        re.search(rf"(?i)(?:shall|must)\W+be\s+{re.escape(term.value)}\W*(?:$|and\b)", text.value) is not None
    )


def is_decisive(text: Text, sentence: Sentence, term: Text) -> bool:
    """It stands in a short response that gives a test little else to go by, and not in a reason for it."""
    word = " ".join(term.value.split())
    if re.search(rf"\([^()]*{re.escape(word)}", text.value):
        return False
    if word == "suitable" and "suitable for" in text.value:
        return False
    if sentence.modal is None:
        is_a_reason = re.search(_PURPOSE, text.value.partition(word)[0])
        return word.lower() not in _FILLERS and not (is_a_reason or re.search("[0-9]", text.value))
    response = sentence.response
    before, found, after = response.partition(word)
    if not found or len(response.split()) > _SHORT or re.search('[0-9"“]', response) or _ASIDE.search(before):
        return False
    if _SAYS_HOW.match(after):
        return False
    if word.lower() not in _FILLERS:
        # In "quickly load only the files in use" there is something to test, whatever the adverb adds.
        return len(after.split()) <= (2 if word.endswith("ly") else 4) or before.endswith("be ")
    # To skip or fall back can be seen, with or without grace, and so can a message.
    if word == "appropriate" and " and " in before:
        return False  # the first action tells which is meant
    is_observable = _MESSAGE.search(after) or (word == "gracefully" and "handl" not in response)
    is_observable = is_observable or (word == "appropriately" and not _SAYS_NOTHING.search(before))
    return len(after.split()) <= 1 and not (is_observable or before.endswith("with "))


def is_explained(text: Text, term: Text) -> bool:
    """The sentence goes on to say what the term means, as in "a suitable colour (green or red)"."""
    words = term.value
    after = text.value.partition(words)[2][:160]
    return (
        _EXPLANATION.match(after) is not None
        or re.search(rf"{re.escape(words)}\W+means\b", after) is not None
    )
