"""Which headings are requirements, and their ids."""

import re
from collections import Counter
from typing import NamedTuple

from specplumb.formats.kiro.criterion_lists import is_label, opens_with_label
from specplumb.model.text import Span, Text
from specplumb.readers.ids import family_of
from specplumb.readers.openings import Opening, is_marked, openings
from specplumb.readers.sections import up_to
from specplumb.readers.translations import MUST, REQUIREMENT, REQUIREMENT_WORD, STORY
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import is_all_bold
from specplumb.syntax.markdown import Document

BACKGROUND = re.compile(
    r"""
    introduction | glossary | overview | purpose | scope(?!s) | out[ ]of[ ]scope | non-goals | assumptions
    | boundary[ ]context | definitions | references | background | risks
    | f(?:uer|or)a[ ]d\w{1,2}[ ](?:alcance|escopo) | hors[ ]périmètre | (?:实[现施])?优先级
    | 用語 | 概要 | はじめに | 導入 | 概述 | 背景 | 术语 | 风险 | 参考 | 假设
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LATER = re.compile(r"(?i)future|将来|今後|未来|향후|スコープ外|対象外")
_ABOUT_THE_PROJECT = re.compile(
    r"(?i)^(?!.*(?:requirement|criteria|stor[yi]))"
    r".*\b(?:risks?|dependencies|priorit(?:y|ies)|strategy|plan|metrics|timeline|roadmap|milestones)\b"
)
"""A chapter whose lettered headings, such as "D1" or "R2", are no requirements."""
_PROJECT_CHAPTER = re.compile(
    r"""(?xi) \W* (?: (?:executive|project|external|implementation|success) [ ] )?
    (?: summary | dependencies | timeline | milestones | roadmap | stakeholders | open[ ]questions
      | appendix | approvals? | next[ ]steps | problem[ ]statement ) (?: [ ](?:and|&)[ ]\w+ )? \W*"""
)
_BODY = rf"""(?xi) (?:[0-9]+\.?[ ])?
    (?: (?:functional[ ]|功能性?|機能|기능[ ]?)? (?:{REQUIREMENT}) | (?:{REQUIREMENT})[ ]funciona\w+
      | user[ ]stories | hist[oó]rias[ ]de[ ]usu[aá]rios?
      | 用户故事 | ユーザーストーリー | 사용자[ ]스토리 )"""
_NAMES_ONE = rf"(?xi) {REQUIREMENT} | feature | 功能 | 機能 | 기능"
_OBLIGES = rf"(?x) SHALL | {MUST}"
_LOOSE_CRITERION = re.compile(r"[0-9]++\.[0-9]++ .*SHALL")
"""As a bugfix spec writes them, under no requirement's heading."""
_A_SENTENCE = r"\n|SHALL|MUST|[.。]$"
_FAMILIES = ("", "R", "REQ", "FR", "NFR", "AC", "US")
_STANDARD = re.compile(r"(?!NFR|REQ)[A-Z]{3,}-?[1-9][0-9]{2,}|[Vv][0-9]+(?:\.[0-9]+)+")
_OUR_WORD = re.compile(rf"(?x) {REQUIREMENT_WORD} | (?:{STORY})")
_ENDS_IN_OUR_WORD = re.compile(rf"(?x) .* (?:{REQUIREMENT_WORD})")


class Heading(NamedTuple):
    id: str
    span: Span
    title: Text
    at: int
    own: list[Block]
    """Its blocks, up to the next requirement's heading."""
    parent: str
    has_criteria: bool
    """False for a chapter, and for a requirement that only holds others."""
    is_made_up: bool = False
    """Its number starts again from an earlier one's, so that no task can cite it."""
    is_bare: bool = False
    """Only its number makes it a requirement's: it has no word, no series and no label below it."""


def requirement_headings(document: Document) -> tuple[list[Heading], frozenset[str]]:
    """With the words that stand before their numbers."""
    blocks = document.blocks
    found = [
        each for each in openings(blocks) if _is_a_heading(each, blocks) and not is_label(blocks[each.at])
    ]
    if len(found) > 1 and blocks[found[0].at].level == 1 and sum(each.level == 1 for each in blocks) == 1:
        del found[0]  # the title, with the feature's own number
    singles = {each.lead.id for each in found if not each.lead.match["last"]}
    found = [each for each in found if not (each.lead.match["last"] and each.lead.id in singles)]  # a range
    # A bold line may speak of a requirement again.
    real = {(each.word, each.lead.id) for each in found if each.form == "heading"}
    found = [each for each in found if each.form == "heading" or (each.word, each.lead.id) not in real]
    found = _without_subjects(_without_inner_labels(_without_remarks(found, document), document))
    words = _requirement_words(document, found)
    found = [each for each in found if not each.word or each.word in words]
    has_names = any(each.word or each.family for each in found)
    found = _without_subchapters(_without_dividers(found, document), document) if has_names else found
    starts = {blocks[each.at].line for each in found}
    headings: list[Heading] = []
    above: list[tuple[int, str]] = []
    background: set[str] = set()
    numbering = _Numbering(blocks)
    body = 0 if has_names or not found else _start_of_body(blocks[: found[-1].at + 1])
    for each in found:
        level = blocks[each.at].level or 7
        section = document.section(each.at) if level < 7 else up_to(blocks[each.at + 1 :][:200], _ends_a_line)
        own = up_to(section, lambda block: block.line in starts)
        holds_others = level < 7 and len(own) < len(section)
        has_label = any(map(is_label, own))
        is_bare = not (each.word or each.family or has_label)
        above = [(depth, name) for depth, name in above if depth < level]
        # A bare number may as well count the chapters.
        is_a_part = bool(above) and each.lead.id.rpartition(".")[0] == above[-1][1] and _obliges(own)
        is_chapter = (
            is_bare
            and not (is_a_part and has_names)
            and bool(
                has_names
                or holds_others
                or BACKGROUND.match(each.lead.rest.value)
                or _LATER.match(each.lead.rest.value)
                or each.at < body
            )
        )
        if is_chapter and (has_names or not holds_others):
            continue
        name, is_made_up = numbering.name(each)
        parent = above[-1][1] if above else ""
        # Beside "Requirement 1", a heading such as "G1" can be cited, but is a goal or a property.
        may_be_aside = (words and each.family not in _FAMILIES) or (
            each.family and _ABOUT_THE_PROJECT.search(numbering.chapter_of(each))
        )
        is_aside = bool(may_be_aside) and not _obliges(own)
        is_aside = is_aside or (parent in background and not each.word)
        if is_bare and _PROJECT_CHAPTER.fullmatch(each.lead.rest.value):
            background.add(name)
            is_aside = True
        if is_chapter and BACKGROUND.search(each.lead.rest.value):
            background.add(name)
        has_label = has_label and not (holds_others and is_label(own[-1]))  # it only heads the parts
        has_criteria = not is_chapter and (has_label or not (holds_others or is_aside))
        headings.append(
            Heading(
                name, each.lead.span, each.lead.rest, each.at, own, parent, has_criteria, is_made_up, is_bare
            )
        )
        above.append((level, name))
    return headings, frozenset(word for word in words if not _ENDS_IN_OUR_WORD.fullmatch(word))


def _obliges(blocks: list[Block]) -> bool:
    return any("SHALL" in each.text.value for each in blocks)


def _start_of_body(blocks: list[Block]) -> int:
    """In any language, the chapters before the one of stories or requirements only introduce them."""
    for at, block in enumerate(blocks):
        if block.level == 2 and re.fullmatch(_BODY, block.text.value):
            return at
        if re.search(_OBLIGES, block.text.value) or (
            block.level == 2 and re.search(_NAMES_ONE, block.text.value)
        ):
            break
    return 0


def _is_a_heading(opening: Opening, blocks: list[Block]) -> bool:
    """A line such as `**Requirement 1: Title**` stands for one, and a plain one does above its criteria."""
    name = opening.lead.id
    if opening.form == "heading" and name[0].isdigit():
        return re.search("[A-Za-z]{2}", name) is None or bool(opening.word)  # not the 2FA of "2FA screen"
    if opening.form == "heading" and re.fullmatch("P[0-3]", name) and not opening.lead.has_colon:
        return False  # a priority
    if opening.form == "heading":
        return name[: len(opening.family)].isupper() or opening.lead.has_colon
    text = blocks[opening.at].text.value
    is_bold_line = opening.form == "line" and is_all_bold(text)
    if is_bold_line and not opening.word and opening.family in _FAMILIES[1:]:
        below = blocks[opening.at + 1 : opening.at + 2]
        return (
            opening.lead.has_colon and not re.search("SHALL|MUST", text) and any(each.item for each in below)
        )
    is_plain_line = opening.form == "line" and opening.lead.has_colon and not re.search(_A_SENTENCE, text)
    is_set_off = is_bold_line or (
        is_plain_line and any(map(opens_with_label, blocks[opening.at + 1 : opening.at + 3]))
    )
    return is_set_off and _OUR_WORD.fullmatch(opening.word) is not None


def _without_remarks(found: list[Opening], document: Document) -> list[Opening]:
    """After "Requirement 2: Title", a heading "Requirement 2 as measured" with no criteria speaks of it."""
    titled = {(each.word, each.lead.id): each.at for each in reversed(found) if is_marked(each.lead)}

    def is_a_remark(opening: Opening) -> bool:
        is_again = titled.get((opening.word, opening.lead.id), opening.at) < opening.at
        if not (is_again and opening.form == "heading" and not is_marked(opening.lead)):
            return False
        section = document.section(opening.at)
        return not (any(map(is_label, section)) or _obliges(section))

    return [each for each in found if not is_a_remark(each)]


def _without_inner_labels(found: list[Opening], document: Document) -> list[Opening]:
    """Below a requirement's heading, a bold `**AC-1: Title**` is one of its criteria."""
    if all(each.form == "heading" or each.word for each in found):
        return found
    named = (each for each in found if each.form == "heading" and (each.word or each.family))
    inside = {block.line for each in named for block in document.section(each.at)}
    return [
        each
        for each in found
        if each.form == "heading" or each.word or document.blocks[each.at].line not in inside
    ]


def _without_dividers(found: list[Opening], document: Document) -> list[Opening]:
    """Headings such as "2.1" and "2.2" only divide the criteria of requirement 2, if those count on."""
    wholes = {each.lead.id for each in found if each.word}
    parts = {
        each.at: whole
        for each in found
        if not each.word and (whole := each.lead.id.rpartition(".")[0]) in wholes
    }
    firsts = (
        (at, block) for at in parts for block in [each for each in document.section(at) if each.item][:1]
    )
    divided = {parts[at] for at, block in firsts if block.item and (block.item.number or 0) > 1}
    return [each for each in found if parts.get(each.at) not in divided]


def _without_subchapters(found: list[Opening], document: Document) -> list[Opening]:
    """In requirement 2, "4.2.1 Needs" is only a chapter, if a heading for the criteria stands beside it."""
    blocks, lines = document.blocks, set[int]()
    bare = {blocks[each.at].line: each.lead.id for each in found if not (each.word or each.family)}
    for whole in (each for each in found if bare and each.word and each.form == "heading"):
        parts = [each for each in document.section(whole.at) if each.level == blocks[whole.at].level + 1]
        if any(map(is_label, parts)):
            numbered = (each.line for each in parts if each.line in bare)
            lines.update(each for each in numbered if not bare[each].startswith(f"{whole.lead.id}."))
    return [each for each in found if blocks[each.at].line not in lines]


def _without_subjects(found: list[Opening]) -> list[Opening]:
    """Beside "REQ-1: Title", a heading such as "SCR-4 and its buttons" only speaks of a screen."""
    if any(each.word for each in found):  # or of a standard or a version, such as ERC-4626 or V4.0
        found = [each for each in found if is_marked(each.lead) or not _STANDARD.fullmatch(each.lead.id)]
    if not any(each.family in _FAMILIES[1:] and each.lead.match["mark"] for each in found):
        return found
    labelled = {each.family for each in found if is_marked(each.lead)}
    return [each for each in found if each.family in _FAMILIES or each.family in labelled]


def _ends_a_line(block: Block) -> bool:
    return block.level > 0 and not is_label(block)


def _requirement_words(document: Document, found: list[Opening]) -> set[str]:
    """`<word> <number>:` is a requirement's heading in any language, if criteria stand below it."""
    words = {
        each.word
        for each in found
        if _OUR_WORD.fullmatch(each.word) or _ENDS_IN_OUR_WORD.fullmatch(each.word)
    }
    ours = [each.at for each in found if each.word in words or each.family]
    lines = {document.blocks[at].line for at in ours}
    inside = {block.line for at in ours if document.blocks[at].level for block in document.section(at)}
    with_criteria: Counter[str] = Counter()
    items: Counter[str] = Counter()
    others = [each for each in found if each.word and each.word not in words]
    others = [each for each in others if not (ours and each.word == "property")]  # it restates criteria
    for each in others:
        section = document.section(each.at)
        if document.blocks[each.at].line in inside or any(block.line in lines for block in section):
            continue  # a scenario of a requirement, or a phase that holds several
        items[each.word] += sum(block.opens_item for block in section)
        with_criteria[each.word] += any(is_label(one) or "SHALL" in one.text.value for one in section)
    counts = Counter(each.word for each in others)
    # Mere lists do only if they are most of the document: "Option 1" and "Week 2" have some too.
    all_items = sum(block.opens_item for block in document.blocks)
    by_lists = {word for word in items if not ours and items[word] * 2 > all_items}
    if by_lists and any(_LOOSE_CRITERION.match(each.text.value) for each in document.blocks):
        by_lists.clear()
    return words | by_lists | {word for word in counts if with_criteria[word] * 2 > counts[word]}


class _Numbering:
    """Numbers that start again under another word, or in another chapter, are no duplicates."""

    def __init__(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._chapters: dict[int, int] = {}
        above: list[int] = []
        for index, block in enumerate(blocks):
            if block.level:
                above = [*(at for at in above if blocks[at].level < block.level), index]
            self._chapters[index] = next((at for at in reversed(above) if at != index), -1)
        self._series_of: dict[str, tuple[str, int]] = {}
        self._runs: dict[tuple[str, int], int] = {}

    def chapter_of(self, opening: Opening) -> str:
        """The title of the heading above it, unless that is the document's."""
        chapter = self._blocks[max(self._chapters[opening.at], 0)]
        return chapter.text.value if chapter.level > 1 and self._chapters[opening.at] >= 0 else ""

    def name(self, opening: Opening) -> tuple[str, bool]:
        name = opening.lead.id
        if (
            opening.word.isascii()
            and (opening.lead.match["word"] or "").isupper()
            and not _OUR_WORD.fullmatch(opening.word)
        ):
            name = f"{opening.word.upper()}-{name}" if len(opening.word) < 5 else name  # NFR 1
        series = opening.word + family_of(name), self._chapters[opening.at]
        first = self._series_of.setdefault(name, series)
        # A bare number in another chapter may count anything, as in "5 principles".
        starts_again = first[0] != series[0] or not series[0] or re.fullmatch(r"\D*0*1(?:\.1)?", name)
        if first != series and starts_again:
            self._runs.setdefault(series, len(self._runs) + 2)
        run = self._runs.get(series)
        return (f"{name}#{run}", True) if run else (name, False)
