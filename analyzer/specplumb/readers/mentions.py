"""Ids in running text, and how sure it is that each is meant as a link."""

import re
from collections.abc import Iterator

from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.id_lists import Cited, narrowed
from specplumb.readers.ids import ANY_ID, PREFIXED, family_of, reference_at
from specplumb.readers.ranges import RANGE_MARK, SAME_SERIES, SERIES, completed
from specplumb.readers.vocabulary import Vocabulary
from specplumb.readers.words import without_quotations
from specplumb.sources.paths import basename, parent
from specplumb.syntax.inline import folded

_MENTION = re.compile(
    rf"""
    (?<![A-Za-z0-9]) (?<![A-Za-z0-9][-_.]) {SERIES} (?P<first>{PREFIXED})
    (?: [*`]*+ \s*+ {RANGE_MARK} \s*+ [*`]*+ (?: {SAME_SERIES} | (?<![ ]) ) (?P<last>{PREFIXED})
      | (?:[–~〜…]|\.\.++) (?P<number>{ANY_ID}) )?
    (?P<more> (?: (?: [/,・] [ ]? 0 | /[1-9] ) [0-9]{{1,3}} (?![\w-]) )*+ )        # FR-022/023
    """,
    re.VERBOSE,
)
_NUMBER = re.compile("[0-9]+")
_BETWEEN_IDS = re.compile(r"(?x) (?: [\s,;/&+*`\[\]・]++ | and\b | \([^()]{0,80}+\) | [0-9]{3}\b )*+")
_INTRODUCES_A_LINK = re.compile(
    r"""
    (?: [(\[:|→] | \s[-–—]                                          # brackets, a label, a cell or a dash
      | \b(?: per | refs? | covers? | covering | implements? | implementing | satisf(?:y|ies|ying)
            | address(?:es|ing) | validat(?:es?|ing) | verif(?:y|ies|ying) | fulfill?s | meets | traces?
            | builds? | delivers? | enforces? )
    ) [\s*_`]*+ $
    | [(\[] [^()\[\]]*[,;/+] [\s*_`]*+ $                            # an entry of a list in brackets
    | ^[\s*_`]*+$
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ENDS_A_REMARK = re.compile(r"\([^()]*[a-z] [a-z]+ [a-z][^()]*(?:\s[-–—]|[,;])\s*$")
"""As in "(it stays offline — FR-016)", which may as well recall another feature's rule."""
_GOES_ON_IN_WORDS = re.compile(r" (?!and |or )[a-z]{2}")
"""As in "(FR-019 source)", where the id is no longer alone in its brackets."""
_OTHER_FEATURE_BEFORE = re.compile(
    r"""
    (?: \b[0-9]{3}-[a-z][\w/.-]* | \b(?:feature|spec)[ -]\#?[0-9]{2,4}
      | (?<![\w.-])(?<![0-9][/,–])0[0-9]{2} | \b[0-9]{3}'s )
    (?:'s)? [`\s:/\#§の的]* (?:spec(?:\.md)?[`\s]*)? $
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OTHER_FEATURE_AFTER = re.compile(
    r"(?i)[`\s]*\(?(?:of|in|from|de|do|da) (?:the )?(?:(?:feature|spec)[ -])?`?(?:specs/)?[0-9]{3}\b"
    r"|[`\s]*\((?:feature|spec)[ -][0-9]{3}\)"
)
_ANOTHER_DOCUMENT = re.compile(
    r"(?i)(?<![A-Z]-)\b0[0-9]{2}-[a-z]|\b(?:feature|spec)[ -]#?[0-9]{2}"
    r"|[a-z] 0[0-9]{2}(?![\w.-])|\b(?:PRD|SRS|ADR|parent|constitution\w*)\b"
)


def mentions_in(text: Text, vocabulary: Vocabulary, usual: frozenset[str]) -> Cited:
    """The vocabulary's ids, less those of other features; and those of a `usual` series that it lacks."""
    cited = Cited([], [])
    visible = folded(text.value)
    if len(own := basename(parent(text.path))) > len("001-"):  # a path to this spec names no other feature
        visible = visible.replace(f"{own}/spec.md", "spec.md".rjust(len(own) + 8))
    for run in _runs(visible):
        start, end = run[0].start(), run[-1].end()
        before = visible[max(0, start - 80) : start]
        ours = [
            each
            for each in run
            if (family := family_of(each["first"])) in usual or family in vocabulary.families
        ]
        if not ours or is_another_features(visible, start, end) or _is_sample(visible, start, end):
            continue
        is_sure = _INTRODUCES_A_LINK.search(before) is not None
        is_aside = is_sure and bool(
            _ENDS_A_REMARK.search(before)
            or (before.count("(") > before.count(")") and _GOES_ON_IN_WORDS.match(visible, end))
        )
        for match in ours:
            group = "number" if match["number"] else "last" if match["last"] else "first"
            is_range = group == "number" or (
                group == "last" and family_of(match["last"]) == family_of(match["first"])
            )
            references = vocabulary.references(
                text, visible, match.span("first"), match.span(group) if is_range else None
            )
            references = narrowed(references, vocabulary, text, match.end())
            is_doubted = is_aside and match is ours[-1]
            judged = (
                _judged(
                    each, vocabulary, usual, is_sure and (vocabulary.knows(each) or not is_doubted), visible
                )
                for each in references
            )
            cited.add(list(filter(None, judged)), text, match.start(), match.end(group))
            for number in _NUMBER.finditer(visible, *match.span("more")):
                if name := vocabulary.meaning(completed(match["first"], number[0])):
                    cited.traces.append(reference_at(text, *number.span(), name, is_sure=is_sure))
    return cited


def is_another_features(text: str, start: int, end: int) -> bool:
    before, after = text[max(0, start - 80) : start], text[end : end + 60]
    return bool(_OTHER_FEATURE_BEFORE.search(before) or _OTHER_FEATURE_AFTER.match(after))


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Ids with nothing but separators and remarks between them share what introduces the first."""
    run: list[re.Match[str]] = []
    for match in _MENTION.finditer(text):
        if run and not _BETWEEN_IDS.fullmatch(text, run[-1].end(), match.start()):
            yield run
            run = []
        run.append(match)
    if run:
        yield run


def _is_sample(text: str, start: int, end: int) -> bool:
    """It stands among other words in a quotation or in code."""
    if not any(mark in text for mark in "`\"'“「"):
        return False
    first, last = max(0, start - 200), end + 200
    masked = without_quotations(text) if len(text) < 4000 else text
    if masked[start] != "#":
        return False
    opening, closing = (
        len(masked[first:start].rstrip("#")) + first,
        last - len(masked[end:last].ljust(200).lstrip("#")),
    )
    return any(map(str.isalnum, text[opening:start] + text[end:closing]))


def _judged(
    reference: Reference, vocabulary: Vocabulary, usual: frozenset[str], is_sure: bool, text: str
) -> Reference | None:
    if re.search("-T-?[0-9]", reference.id) and not vocabulary.knows(reference):
        return None  # a task, named after its requirements
    if (family := family_of(reference.id)) not in usual:
        # AC9 may be another feature's. P2 and NET30 are words, even where the spec has a heading for them.
        is_an_id = "-" in reference.id or family in ("AC", "R", "RF", "RNF", "REQ", "FR", "NFR", "US", "T")
        is_an_id = is_an_id or (len(family) > 1 and vocabulary.sizes[family] > 2)
        return reference._replace(is_sure=False) if is_an_id and vocabulary.knows(reference) else None
    own = basename(parent(reference.span.path))
    is_sure = is_sure and (vocabulary.knows(reference) or not _ANOTHER_DOCUMENT.search(text.replace(own, "")))
    return reference._replace(is_sure=is_sure)
