"""The EARS grammar. A sentence is parsed once, and the rules read its clauses."""

import re
from typing import NamedTuple

from specplumb.model.sentence import PATTERN_OF_KEYWORD, Clause, Sentence
from specplumb.model.text import Span, Text
from specplumb.readers.language import is_english
from specplumb.readers.words import without_quotations
from specplumb.syntax.inline import EMPHASIS, bare, blanked, plain


def _words(choices: str) -> re.Pattern[str]:
    """Whole ASCII words, so that a keyword is found where Japanese leaves no space."""
    return re.compile(rf"(?<![\w/-])(?:{choices})(?![\w/-]|\.\w)", re.ASCII | re.IGNORECASE | re.VERBOSE)


_KEYWORD = _words("when|while|if|where")
_SHALL = _words("shall")
_WEAK_MODAL = _words("should|may|will|can(?:not|['’]t)?|must")
_THEN = _words("then")
_ARTICLE = _words("the|each|every|an?|all|it")
_SUBORDINATE = _words("that|which|who|so|because|until|before|after|when|if|where|whether|how|what")
_OTHER_OPENING = _words(
    """after|before|for|upon|on|during|given|once|as|until|unless|whenever|in|at|with|within|without|to|by
    |following|since|provided|because|regardless|throughout"""
)
_EMPHASIS = re.compile(EMPHASIS)
_ASIDE = re.compile(r"\([^()]*+\)")
_LABEL = re.compile(r"[\s\"“]*+(?:\[[^\]\n]{0,30}\]\s*+|[A-Z]+-?[0-9][0-9.]*+:\s*+)?")
_TITLE = re.compile(r".{1,120}?(?:[.:]|\s[-–—])\s++(?=(?i:when|while|if|where|the)\s)")
"""A name before the sentence, as in "Import: When …"."""
_INTRODUCES_NO_CLAUSE = re.compile(
    r"""
    \b(?: a|as|even|of|about                                        # "a while", "as if"
        | checks?|asks?|determines?|sees?|shows?|specif\w+|indicat\w+
    )\s+$
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SPELLINGS = {
    "ubiquitous": "ubiq",
    "event": "event",
    "state": "state",
    "unwanted": "unwanted",
    "optional": "option",
    "complex": "complex",
}


def parse_sentence(text: Text) -> Sentence:
    words = _grammatical_words(text.value)
    shalls = list(_SHALL.finditer(words))
    start = _start_of_sentence(words, shalls)
    other = _OTHER_OPENING.match(words, start)
    has_precondition = bool(other or _KEYWORD.match(words, start))
    modal = shalls[0] if shalls else _weak_modal(words, start, has_precondition)
    head = _read_head(text, words, range(start, modal.start() if modal else len(words)), has_precondition)
    return Sentence(
        pattern="none" if other or not shalls else _pattern_of(head.clauses),
        is_english=is_english(words),
        clauses=head.clauses,
        other_opening=other[0] if other else "",
        then=head.then,
        system=head.system if modal else "",
        modal=text.slice(*modal.span()) if modal else None,
        response=plain(text.value[modal.end() :]).strip(" .:,") if modal else "",
        shalls=tuple(text.span(*each.span()) for each in shalls),
    )


class _Head(NamedTuple):
    """What stands before the modal verb."""

    clauses: tuple[Clause, ...]
    then: Span | None
    system: str


def _start_of_sentence(words: str, shalls: list[re.Match[str]]) -> int:
    """After any label and title."""
    label = _LABEL.match(words)
    start = label.end() if label else 0
    if _KEYWORD.match(words, start) or _OTHER_OPENING.match(words, start):
        return start
    title = _TITLE.match(words, start, shalls[0].start() if shalls else start + 200)
    return title.end() if title else start


def _read_head(text: Text, words: str, place: range, has_precondition: bool) -> _Head:
    start, end = place.start, place.stop
    then = _last(_THEN, words, start, end) if has_precondition else None
    keywords = _keywords(words, start, then.start() if then else end)
    if then:
        clauses_end, system = then.start(), text.value[then.end() : end]
    elif has_precondition:
        clauses_end = _start_of_system(words, keywords[-1].end() if keywords else start + 1, end)
        system = text.value[clauses_end:end]
    else:  # "The system, while offline, shall"
        clauses_end, system = end, text.value[start : keywords[0].start() if keywords else end]
    clauses = []
    for keyword, stop in zip(keywords, [*(each.start() for each in keywords[1:]), clauses_end], strict=False):
        body = plain(text.value[keyword.end() : stop])
        clauses.append(Clause(text.slice(*keyword.span()), body.strip(", 、"), body.endswith((",", "、"))))
    name = re.sub(r"(?i)^(?:(?:the|every|an?)\b ?|each )", "", plain(system).strip(", "))
    return _Head(tuple(clauses), text.span(*then.span()) if then else None, name)


def _pattern_of(clauses: tuple[Clause, ...]) -> str:
    kinds = {PATTERN_OF_KEYWORD[each.keyword.value.lower()] for each in clauses}
    return "complex" if len(kinds) > 1 else min(kinds, default="ubiquitous")


def pattern_named(name: str) -> str | None:
    """The pattern that `event-driven`, `Unwanted Behaviour` and the like stand for."""
    name = bare(name).lower()
    if name.startswith(("combin", "compound", "hybrid")):
        return "complex"
    return next((pattern for pattern, stem in _SPELLINGS.items() if name.startswith(stem)), None)


def _grammatical_words(sentence: str) -> str:
    """The sentence with code, quotations and asides overwritten and emphasis blanked, offsets unchanged."""
    words = blanked(_EMPHASIS, without_quotations(sentence))
    return _ASIDE.sub(lambda match: "#" * len(match[0]), words)


def _last(pattern: re.Pattern[str], words: str, start: int, end: int) -> re.Match[str] | None:
    matches = list(pattern.finditer(words, start, end))
    return matches[-1] if matches else None


def _weak_modal(words: str, start: int, has_precondition: bool) -> re.Match[str] | None:
    """One that is the verb of the main clause, not "can" in "so that users can"."""
    if has_precondition:
        boundary = _THEN.search(words, start) or re.compile(r",|\bTHE\b").search(words, start + 12)
        start = boundary.end() if boundary else start + len(words[start:].partition(" ")[0])
    modal = _WEAK_MODAL.search(words, start)
    return None if modal is None or _SUBORDINATE.search(words, start, modal.start()) else modal


def _keywords(words: str, start: int, end: int) -> list[re.Match[str]]:
    """Those that open a real clause."""
    keywords: list[re.Match[str]] = []
    for match in _KEYWORD.finditer(words, start, end):
        before = words[max(start, match.start() - 30) : match.start()]
        after_comma = before.rstrip().endswith(",")
        if match.start() == start or match[0].isupper():
            opens = True
        elif match[0].lower() == "where":  # mostly relative: "a call where the tool is missing"
            opens = after_comma and not (keywords and keywords[0][0].isupper())
        else:
            opens = after_comma or (bool(keywords) and not _INTRODUCES_NO_CLAUSE.search(before))
        if opens:
            keywords.append(match)
    return keywords


def _start_of_system(words: str, start: int, end: int) -> int:
    """Where the last precondition ends, in a sentence with no THEN."""
    articles = list(_ARTICLE.finditer(words, start, end))
    comma = max(words.rfind(",", start, end), words.rfind("、", start, end))
    for article in reversed(articles):
        follows_comma = words[max(start, article.start() - 6) : article.start()].rstrip().endswith(",")
        # A later comma ends the precondition, unless it parts a list of systems.
        opens_condition = comma > article.end() and not words[start : article.start()].strip()
        if (article[0] == "THE" and not opens_condition) or (
            follows_comma and (comma < article.start() or " and " in words[comma:end])
        ):
            return article.start()
    if comma >= 0:
        return comma + 1
    if articles:
        return articles[-1].start()
    last_word = words[start:end].rstrip().rpartition(" ")[2]
    is_name = last_word == "system" or not last_word.islower()
    return words.rindex(last_word, start, end) if is_name else end
