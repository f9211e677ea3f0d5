"""Requirements that have a written id, such as `**FR-001**:`, in a heading, an item, a line or a row."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.model.elements import Element, Reference, Requirement
from specplumb.model.text import Span, Text
from specplumb.readers.checklists import box_of
from specplumb.readers.ids import Lead, family_of, loose_form, stem_of
from specplumb.readers.openings import is_marked, lead_of, openings
from specplumb.readers.ranges import counted_up
from specplumb.readers.sections import cut_at, item_blocks, prose_of, up_to
from specplumb.readers.sentences import parse_sentence
from specplumb.readers.translations import ACCEPTANCE_CRITERIA, MUST, REQUIREMENT, REQUIREMENT_WORD
from specplumb.readers.vocabulary import clauses_of
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import is_all_bold, plain
from specplumb.syntax.markdown import Document

USUAL_FAMILIES = ("FR", "NFR", "SC")
_NO_REQUIREMENTS = ("T", "TASK", "SHA", "UTF", "ISO", "AES", "RFC", "TLS", "CVE", "GPT")
_ASIDES = re.compile(
    r"(?i)assumption|out.of.scope|non-goal|decis|dependenc|risk|question|clarification|gr[ae]y area"
)
_CHAPTER_NUMBER = re.compile(r"[0-9][0-9.]*+ ++")
_WORD = re.compile(rf"(?xi) .* {REQUIREMENT_WORD}")
_OF_RULES = re.compile(
    rf"""(?xi) {REQUIREMENT} | {ACCEPTANCE_CRITERIA}
        | \b(?:rules|regras|reglas|règles|regeln)\b | 规则 | ルール"""
)
_OBLIGES = re.compile(r"\b(?:shall|SHALL|MUST)\b")
_OTHER_IDS = re.compile(r"(?:[A-Z]{2,}-[0-9]++[, /]*+)++")
"""A row with only these beside its criterion maps another document's to ours."""
_SEVERAL_IDS = re.compile(r"([A-Z]{2,}+)-?[0-9]++(?:[0-9.]*+, ?|\.[0-9]++ ?[-–] ?)\1-?[0-9]")
_MAY_OPEN_A_LINE = re.compile(r"\n[^\n0-9]{0,24}+[0-9]")


class _Place(NamedTuple):
    lead: Lead
    text: Text
    """From the id on."""
    rank: int
    """How plainly it is a definition: 2 for a heading or a bold label, 1 for any other mark, 0 for none."""
    chapter: int
    sub_items: int = 0
    is_row: bool = False
    form: str = ""


class NamedRequirements:
    """Which series of ids are requirements is learnt from how the document writes them."""

    def __init__(
        self, documents: list[Document], but_not: tuple[str, ...] = (), rows_define: bool = False
    ) -> None:
        """`but_not` are series that the format reads itself. With `rows_define`, a row is a label too."""
        self.requirements: list[Requirement] = []
        self.elements: list[Element] = []
        """Questions, assumptions and the like: they can be cited, and say nothing that a test must decide."""
        self.removals: list[Reference] = []
        self.aliases: dict[str, str] = {}
        self.divisible: set[str] = set()
        """The ids whose criteria or clauses may stand anywhere."""
        self.in_ranges: set[str] = set()
        """The ids that a row sets aside in one stroke."""
        self.doubtful: set[Span] = set()
        """Second definitions, where one of the two may only explain the other."""
        for document in documents:
            series: dict[str, list[_Place]] = defaultdict(list)
            for place in _places(document):
                series[family_of(place.lead.id)].append(place)
            for family, places in series.items():
                if family not in (*but_not, *_NO_REQUIREMENTS):
                    self._read_series(document, family, places, rows_define)
        self.requirements.sort(key=lambda each: each.span)

    def _read_series(self, document: Document, family: str, places: list[_Place], rows_define: bool) -> None:
        struck = [Reference(each.lead.id, each.lead.span) for each in places if each.lead.is_struck]
        places = [each for each in places if not each.lead.is_struck]
        is_usual = family in USUAL_FAMILIES
        is_hyphenated = any(
            re.match(rf"{family}[0-9]?-(?!{family}[0-9])[A-Z-]*[0-9]", each.lead.id) for each in places
        )
        marked = {each.lead.id for each in places if each.rank}
        has_label = any(each.rank == 2 or (rows_define and each.is_row) for each in places)
        is_series = is_usual or len(marked) > 1 or (has_label and is_hyphenated)
        self.removals += struck if is_series or not places else []
        if not is_series:
            return
        is_bold = len(family) > 1 and any(each.lead.is_bold or each.form == "box" for each in places)
        are_requirements = is_usual or (is_hyphenated and (has_label or is_bold or family in ("REQ", "AC")))
        are_requirements |= rows_define and (family == "R" or (len(family) > 1 and len(marked) > 1))
        are_requirements |= len(family) > 1 and bool(_OF_RULES.search(_chapter(document, places[0])))
        are_requirements |= is_hyphenated and all(_OBLIGES.search(each.text.value) for each in places[:2])
        are_requirements &= is_usual or not all(_is_aside(document, each) for each in places)
        are_requirements &= family not in ("ADR", "CHK")  # decisions, and the items of a checklist
        gone = {each.id for each in struck}
        firsts: dict[str, _Place] = {}
        for name, place in self._definitions(
            places, is_usual, is_usual or (are_requirements and is_hyphenated)
        ):
            if place.rank < 2 and name in gone:
                continue
            first = firsts.setdefault(name, place)
            if first is not place and _is_aside(document, first) != _is_aside(document, place):
                self.doubtful.add(place.lead.span)
            extent = document.extent(place.text.line, place.text.span().end_line)
            sentence = place.text.strip(" -–—\n")
            self.aliases.update(clauses_of(name, sentence.value, place.sub_items))
            if rows_define or place.is_row or place.form == "heading":
                self.divisible.add(name)
            if place.lead.match["last"]:
                self.in_ranges.add(name)
            if are_requirements:
                self.requirements.append(_requirement(name, place.lead.span, extent, sentence))
            else:
                self.elements.append(Element(name, place.lead.span, extent, "element", plain(sentence.value)))

    def _definitions(
        self, places: list[_Place], is_usual: bool, can_repeat: bool
    ) -> Iterator[tuple[str, _Place]]:
        """Each id where it is most plainly defined, and again there unless the series starts anew."""
        firsts: dict[str, _Place] = {}
        restarts: dict[int, int] = {}
        # A chapter that brings no new id, such as a list of open questions, only speaks of them again.
        defining = {each.chapter for each in {each.lead.id: each for each in reversed(places)}.values()}
        for place in sorted(places, key=lambda each: -each.rank):
            if not place.rank and not (is_usual and len(places) > 1 and _opens_a_sentence(place.text)):
                continue
            for name in _spelt_out(place):
                first = firsts.setdefault(loose_form(name), place)
                if first is place:
                    yield name, place
                elif first.form == place.form and first.rank == place.rank and place.text.value:
                    is_a_list_of_them = place.is_row and "-" in name and family_of(name) != "AC"
                    is_anew = first.chapter != place.chapter and first is places[0]
                    if is_anew and not (is_usual or is_a_list_of_them):
                        restarts.setdefault(place.chapter, len(restarts) + 2)
                    if place.chapter in restarts:
                        yield f"{name}#{restarts[place.chapter]}", place
                    elif (
                        can_repeat
                        and place.rank == 2
                        and name == first.lead.id
                        and (place.chapter in defining or re.search(MUST, place.text.value, re.VERBOSE))
                    ):
                        yield name, place


def _opens_a_sentence(text: Text) -> bool:
    """With a capital, in a script that has them. In others a count may come first."""
    first = text.value.lstrip("0123456789")[:1]
    return first.isalpha() and not first.islower() and not (first.isascii() and text.value[0].isdigit())


def _is_aside(document: Document, place: _Place) -> bool:
    """Spec Kit writes assumptions and questions as it does requirements, so only their chapter tells."""
    chapter = _chapter(document, place)
    is_an_item = place.rank == 2 and place.form == "paragraph"
    obliges = is_an_item and (_OF_RULES.search(chapter) or re.search(MUST, place.text.value, re.VERBOSE))
    return not obliges and _ASIDES.search(chapter) is not None


def _chapter(document: Document, place: _Place) -> str:
    return document.lines[place.chapter - 1] if place.chapter else ""


def _requirement(name: str, span: Span, extent: Span, sentence: Text) -> Requirement:
    return Requirement(
        name,
        span,
        extent,
        plain(sentence.value),
        sentence,
        (sentence,),
        needs_task=False,
        ears=parse_sentence(sentence),
    )


def _spelt_out(place: _Place) -> list[str]:
    """A row such as `LOAN-01–04` defines each id that it passes over."""
    name = place.lead.id
    last = place.lead.match["last"]
    if last and stem_of(name) != name and stem_of(last) != last:
        return counted_up(name, last) if place.is_row else []
    return [name]


def _places(document: Document) -> Iterator[_Place]:
    chapter = 0
    for index, block in enumerate(document.blocks):
        if block.rows:
            for each in () if _cites_only(block) else openings([block]):
                if (
                    each.row
                    and _is_an_id(each.lead)
                    and (
                        is_marked(each.lead)
                        or each.lead.rest.value[0] == "("
                        or each.family in USUAL_FAMILIES
                    )
                ):
                    cells = [cell for cell in each.row.cells if cell.span() > each.lead.span]
                    text = (
                        each.lead.rest if each.lead.rest.value or not cells else max(cells[:2], key=_length)
                    )
                    if not (each.family == "AC" and cells and _OTHER_IDS.fullmatch(cells[0].value)):
                        yield _Place(each.lead, text, 1, chapter, is_row=True)
        elif block.kind != "fence" and not (block.level == 1 and not index):  # the title names the feature
            yield from _places_in(document, index, chapter)
            chapter = block.line if block.level and not _is_a_definition(block) else chapter


def _cites_only(table: Block) -> bool:
    """Where a row opens with several ids, the table names requirements that stand elsewhere."""
    return any(row.cells and _SEVERAL_IDS.match(row.cells[0].value) for row in table.rows[1:])


def _length(text: Text) -> int:
    return len(text.value)


def _places_in(document: Document, index: int, chapter: int) -> Iterator[_Place]:
    block = document.blocks[index]
    box = box_of(block)
    text = box.text if box else block.text
    if block.level and (chapter_number := _CHAPTER_NUMBER.match(text.value)):
        text = text.slice(chapter_number.end())
    lines = text.lines() if _MAY_OPEN_A_LINE.search(text.value) else [text]
    lines = [line.slice(len(line.value) - len(line.value.lstrip("-+ "))) for line in lines]
    leads = {at: lead for at, line in enumerate(lines) if (lead := lead_of(line)) and _is_an_id(lead)}
    # A wrapped sentence may start a line with an id.
    starts = [at for at, lead in leads.items() if not at or _starts_anew(lead, 0 in leads)]
    below = up_to(_below(document, index), _defines) if starts else []
    for start, part in zip(starts, cut_at(lines, starts), strict=True):
        lead, is_last = leads[start], start == starts[-1]
        rest = Text.join([lead.rest, *part[1:], *(prose_of(below) if is_last else ())])
        is_a_quotation = re.fullmatch(r'["“][^"“”]{20,}["”]\.?', rest.value) is not None
        is_label = bool(block.level) or (lead.is_bold and lead.has_colon and not is_a_quotation)
        rank = 2 if is_label else int((is_marked(lead) and not _is_a_subject(lead)) or "MUST" in rest.value)
        yield _Place(
            lead,
            rest,
            rank,
            chapter,
            sum(each.opens_item for each in below),
            form="box" if box else "title" if _is_a_bold_line(block) else block.kind,
        )


def _is_a_subject(lead: Lead) -> bool:
    """As in "**FR-7 is met in part.**", where the bold type sets off a sentence and not the id."""
    return lead.is_bold and lead.match["closing"].isspace() and lead.rest.value[:1].islower()


def _starts_anew(lead: Lead, follows_another: bool) -> bool:
    """Two signs of three: a colon, bold type, and a first line that is a definition too."""
    return lead.has_colon + lead.is_bold + follows_another > 1 and (
        lead.has_colon or bool(lead.match["mark"]) or _opens_a_sentence(lead.rest)
    )


def _below(document: Document, index: int) -> list[Block]:
    block = document.blocks[index]
    if block.level:
        return up_to(document.section(index), lambda each: not each.level and _follows_a_rule(document, each))
    if block.item:
        return item_blocks(document.blocks, index)[1:] if block.opens_item else []
    introduces = block.text.value.rstrip("*").endswith((":", "：")) or _is_a_bold_line(block)
    return up_to(document.blocks[index + 1 : index + 50], lambda each: not each.item) if introduces else []


def _follows_a_rule(document: Document, block: Block) -> bool:
    """As the footer of a file does, which is no part of its last requirement."""
    return document.lines[max(0, block.line - 4) : block.line - 1] == ["", "---", ""]


def _is_a_bold_line(block: Block) -> bool:
    """It stands in place of a heading."""
    return not (block.level or block.item) and is_all_bold(block.text.value)


def _defines(block: Block) -> bool:
    lead = lead_of(block.text)
    return lead is not None and _is_an_id(lead) and "-" in lead.id


def _is_a_definition(heading: Block) -> bool:
    """And not a chapter of them, as a story's or a priority's is."""
    lead = lead_of(heading.text)
    if lead is None or not _is_an_id(lead) or family_of(lead.id) == "US":
        return False
    return "-" in lead.id or len(family_of(lead.id)) > 1


def _is_an_id(lead: Lead) -> bool:
    family, word = family_of(lead.id), lead.match["word"]
    return (
        bool(family)
        and lead.id.startswith(family)
        and (
            not word
            or _WORD.fullmatch(word) is not None
            or (lead.is_bold and lead.has_colon and family in USUAL_FAMILIES)
        )
    )
