"""Requirements and their acceptance criteria, whose ids are mostly their positions."""

import re
from collections import Counter
from itertools import pairwise

from specplumb.formats.kiro.criterion_lists import (
    Draft,
    drafts_in,
    is_label,
    joined,
    lines_with_ids,
    rows_with_ids,
    with_lists_below,
)
from specplumb.formats.kiro.headings import BACKGROUND, Heading, requirement_headings
from specplumb.model.elements import Element, Reference, Requirement, is_made_up
from specplumb.model.files import NearMiss
from specplumb.model.text import Span
from specplumb.readers.ids import family_of, loose_form
from specplumb.readers.sections import extent_of, first_line, list_below, up_to
from specplumb.readers.sentences import parse_sentence
from specplumb.readers.status import is_marked_as_built, is_put_off
from specplumb.readers.translations import ACCEPTANCE_CRITERIA, MUST, REQUIREMENT_WORD
from specplumb.readers.vocabulary import clauses_of
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import bare, plain
from specplumb.syntax.markdown import Document

_FIELD = re.compile(r"\*\*([^*\n0-9]{1,20})(?:[:：]\*\*|\*\*[:：])")
_OTHER_ID = re.compile(r"[(\[]([A-Z]{2,}-[0-9][0-9.]*)[)\]]$")
"""As in "Requirement 1: Hosting (US-6.1)"."""
_ANCHOR = re.compile(r"""<a (?:id|name)=["']([A-Z][A-Z-]*+[0-9]++)["']""")
_LINK_TO_A_TICKET = re.compile(r"\[.*\]\(https?://\S*\)")
_UNNUMBERED = {
    "AC": ACCEPTANCE_CRITERIA,
    "FR": r"functional[ ]requirements",
    "NFR": r"non[- ]?functional (?: [ ]requirements )? (?: [ ][/&(] .* )?"
    r"| 非機能要件 | 非功能性?需求 | 비기능적?[ ]?요구[ ]?사항 | requisitos[ ]n(?:ão|o)[ -]funciona(?:is|les)"
    r"| exigences[ ]non[ -]fonctionnelles | нефункциональные[ ]требования",
}


class Criteria:
    def __init__(self, parses_sentences: bool) -> None:
        """No rule judges the wording of a past version."""
        self._parses_sentences = parses_sentences
        self.requirements: list[Requirement] = []
        self.groups: list[Element] = []
        self.removals: list[Reference] = []
        self.near_misses: list[NearMiss] = []
        self.aliases: dict[str, str] = {}
        self.words: frozenset[str] = frozenset()
        """Those that stand before the numbers of its headings, and that we do not know."""
        self.uncounted: set[str] = set()
        """The requirements whose criteria have no written numbers, which their author may count otherwise."""
        self.miscounted: set[str] = set()
        self._loose: dict[str, str] = {}
        """The group of each criterion that stands under no requirement's heading."""
        self.chapters: set[Span] = set()
        """The headings that have only a number, and may as well count the chapters."""
        self.addenda: list[str] = []
        """The text of each section that obliges, but is under no requirement's number."""
        self.counts_headings = False
        """A requirement's heading has no number, so that its author may count it."""
        self._written: set[str] = set()
        self._numbered: set[str] = set()
        """Such as 2.6, if an item "6." with SHALL stands below requirement 2, under a heading of its own."""

    def read(self, document: Document) -> None:
        """Each step reads the blocks that those before it left."""
        taken = self._read_groups(document)
        taken |= self._read_general_lists(document, taken)
        taken |= self._read_loose(document, taken)
        self._read_unnumbered_sections(document, taken)

    def may_be_added(self, name: str) -> bool:
        """Whether requirement 2, or an addendum that names it, has a line "6.", if the name is 2.6."""
        if name in self._numbered:
            return True
        group, _, number = map(re.escape, name.rpartition("."))
        names_it = rf"(?xi) (?:{REQUIREMENT_WORD}) [ ]* {group} (?![0-9])"
        return bool(group) and any(
            re.search(names_it, each) and re.search(rf"(?m)^ *{number}[.)] ", each) for each in self.addenda
        )

    def _read_groups(self, document: Document) -> set[int]:
        headings, self.words = requirement_headings(document)
        members = _with_forms_joined([_drafts_of(each) for each in headings])
        headings = _without_other_matter(headings, members)
        written = Counter(draft.explicit_id for drafts in members for draft in drafts)
        self._written = {each.id for each in headings}
        written.update(self._written)
        # AC1 under each requirement is a position there, and no id of the file. R4.3 under R4 is an id.
        repeated = (name for name in written if name and written[name] > 1)
        local = {family_of(name) for name in repeated if name.partition(".")[0] not in self._written - {name}}
        local.discard("")
        taken: set[int] = set()
        for heading, drafts in zip(headings, members, strict=True):
            extent = extent_of(document, [document.blocks[heading.at], *heading.own])
            title = plain(heading.title.value)
            self.groups.append(
                Element(heading.id, heading.span, extent, "requirement", title, group=heading.parent)
            )
            if heading.is_bare and not any(each.obliges for each in drafts):
                self.chapters.add(heading.span)
            if not heading.has_criteria:
                self._numbered.update(
                    f"{heading.id}.{each.item.number}"
                    for each in document.section(heading.at)
                    if each.item and not each.item.depth and "SHALL" in each.text.value
                )
            if other := _OTHER_ID.search(title):
                self.aliases[other[1]] = heading.id
            if anchor := _ANCHOR.search(document.lines[heading.span.line - 1]):
                self.aliases[anchor[1]] = heading.id
            if not heading.has_criteria and any(each.item for each in heading.own):
                self.uncounted.add(heading.id)  # a task may count its items all the same
            if heading.has_criteria:
                taken.update(range(heading.at, heading.at + 1 + len(heading.own)))
                beside = _named_beside(heading, drafts)
                self._written.update(each.explicit_id for each in beside)
                self._read_members(document, heading, drafts, local)
                for each in beside:
                    if each.explicit_id not in written:
                        written[each.explicit_id] += 1
                        self._add(document, each, each.explicit_id, "", informal=True)
        return taken

    def _read_members(self, document: Document, group: Heading, drafts: list[Draft], local: set[str]) -> None:
        if any(
            each.number is not None for each in drafts
        ):  # a table of test data beside the list is none of it
            drafts = [
                each
                for each in drafts
                if each.number is not None or not family_of(each.explicit_id) or each.obliges
            ]
        counted = [each for each in drafts if each.number is not None] or drafts
        numbers = [each.number for each in counted if each.number is not None]
        written = Counter(numbers)
        # A "1." that is put in above the others leaves the counting to Markdown, as a list of them does.
        is_out_of_order = any(one >= other and (one, other) != (1, 1) for one, other in pairwise(numbers))
        if len(numbers) < len(counted) or any(one >= other for one, other in pairwise(numbers)):
            numbers = list(range(1, len(counted) + 1))
        places = {id(each): f"{group.id}.{number}" for each, number in zip(counted, numbers, strict=True)}
        if is_out_of_order and len(written) > 1:
            for each, number in zip(counted, numbers, strict=True):
                if each.number != number or written[number] > 1:
                    self.miscounted.add(places[id(each)])
                    self._numbered.add(f"{group.id}.{each.number}")
        title = group.title.value
        is_struck = document.blocks[group.at].text.value.startswith("~~")
        needs_task = not (group.is_made_up or is_struck or is_put_off(title) or is_marked_as_built(title))
        for position, draft in enumerate(drafts, 1):
            place, own = places.get(id(draft), ""), _own_id(draft, group.id, local)
            name = place if draft.number is not None or not own else own
            if name in self._written and not own:  # that id is written out, and a position gives way
                self._add(document, draft, f"{name}#", group.id, needs_task=False)
                continue
            self._add(document, draft, name or f"{group.id}.{position}", group.id, needs_task=needs_task)
            # It may be cited by its id or its number, and by its position if the list does not start at 1.
            others = (own, place, f"{group.id}.{position}" if numbers[0] > 1 else "")
            self.aliases |= {other: name for other in others if other and name and other != name}
        if not any(each.number is not None or each.explicit_id for each in drafts):
            self.uncounted.add(group.id)
        if not group.own and not group.title.value:
            message = (
                f"Requirement {group.id} has no criteria. Add a numbered list under Acceptance Criteria."
            )
            self.near_misses.append(NearMiss(group.span, message, group.id))

    def _read_general_lists(self, document: Document, taken: set[int]) -> set[int]:
        """Those under a heading such as Functional Requirements."""
        read: set[int] = set()
        for index, block in enumerate(document.blocks):
            if 0 < block.level <= 2 and (name := _general_name(block)):
                section = document.section(index)
                indexes = range(index, index + 1 + len(section))
                is_free = taken.isdisjoint(indexes) and read.isdisjoint(indexes)
                if is_free and self._read_unnumbered(document, name, section):
                    read.update(indexes)
        return read

    def _read_unnumbered(self, document: Document, name: str, blocks: list[Block]) -> bool:
        """No task can cite such a list, so none has to, but its sentences are checked."""
        drafts = drafts_in(blocks) if any(block.item for block in blocks) else []
        is_first = not any(each.group == name for each in self.requirements)
        if not is_first or any(each.explicit_id for each in drafts):
            return False
        for position, draft in enumerate(drafts, 1):
            self._add(document, draft, f"{name}.{position}", name, informal=True)
        return bool(drafts)

    def _read_loose(self, document: Document, taken: set[int]) -> set[int]:
        """Outside any requirement heading: a bugfix's `2.1 WHEN …` lines, and items or rows with an id."""
        heading, read = "", set()
        groups = {group.id for group in self.groups}
        known = {
            loose_form(name) for name in (*groups, *self.aliases, *(each.id for each in self.requirements))
        }
        known |= {loose_form(f"REQ-{name}") for name in groups if name.isdigit()}
        for index, block in enumerate(document.blocks):
            heading = bare(block.text.value) if block.level else heading
            is_a_link = _LINK_TO_A_TICKET.fullmatch(block.text.value)
            if index in taken or is_a_link or is_label(block) or BACKGROUND.search(heading):
                continue
            drafts = lines_with_ids([block]) if block.kind == "paragraph" else rows_with_ids([block])
            if drafts and block.kind == "paragraph":
                drafts = with_lists_below(drafts, [block, *list_below(document.blocks, index)])
            # An index or a matrix names the requirements again.
            is_summary = any(loose_form(each.explicit_id) in known and not each.obliges for each in drafts)
            for draft in (each for each in drafts if each.explicit_id and not is_summary):
                is_said_again = loose_form(draft.explicit_id) in known and not draft.obliges
                if draft.explicit_id not in groups and not (is_said_again and block.rows):
                    self._add_loose(document, draft, heading, groups)
                    known.add(loose_form(draft.explicit_id))
                    read.add(index)
        return read

    def _add_loose(self, document: Document, draft: Draft, heading: str, groups: set[str]) -> None:
        group = draft.explicit_id.rpartition(".")[0]
        if group not in groups and group in self._loose:  # 2.3.1 was put in after 2.3, and is its peer
            group = self._loose[group]
        self._loose[draft.explicit_id] = group
        if group and group not in groups:
            groups.add(group)
            self.groups.append(Element(group, draft.marker, draft.marker, "requirement", heading))
        # A bugfix's first section describes the defect, with no SHALL by design.
        is_defect = re.search(r"(?i)defect|current behaviou?r", heading)
        is_aside = (
            bool(family_of(draft.explicit_id))
            and not draft.obliges
            and family_of(draft.explicit_id) not in ("FR", "REQ", "AC")
        )
        self._add(document, draft, draft.explicit_id, group, informal=bool(is_defect) or is_aside)

    def _read_unnumbered_sections(self, document: Document, taken: set[int]) -> None:
        """Sentences with SHALL under a heading with no number. If none has one, tasks count the headings."""
        blocks, count = document.blocks, 0
        is_counted = not self.groups and not self.requirements
        for index, heading in enumerate(blocks):
            if (
                not heading.level
                or index in taken
                or is_label(heading)
                or BACKGROUND.search(heading.text.value)
            ):
                continue
            own = up_to(document.section(index), lambda block: block.level and not is_label(block))
            is_free = taken.isdisjoint(range(index, index + 1 + len(own)))
            drafts = drafts_in(own) if is_free else []
            is_labelled = bool(drafts) and any(map(is_label, own))
            has_lost_number = not is_counted and is_labelled and self._follows_a_requirement(blocks, index)
            if not (any(each.obliges for each in drafts) or (is_counted and is_labelled) or has_lost_number):
                continue
            count += 1
            is_the_first = is_labelled and count == 1 and self._lacks_its_first(document.section(index))
            has_a_number = is_counted or is_the_first
            name = str(count) if has_a_number else f"#{count}"
            extent = extent_of(document, [heading, *own])
            self.groups.append(
                Element(name, first_line(heading.text), extent, "requirement", plain(heading.text.value))
            )
            self.counts_headings |= is_counted or has_lost_number
            self.uncounted.add(name)
            if not has_a_number:
                self.addenda.append("\n".join(map(_with_number, own)))
            is_torn = "Requiremen".startswith(heading.text.value or "-")  # DOC3 tells of that
            if has_lost_number and not is_torn:
                message = (
                    'This requirement has no number for tasks to cite. Write "### Requirement 1: Title".'
                )
                self.near_misses.append(NearMiss(first_line(heading.text), message, bare(heading.text.value)))
            for position, draft in enumerate(drafts, 1):
                self._add(document, draft, f"{name}.{position}", name, informal=not has_a_number)

    def _lacks_its_first(self, chapter: list[Block]) -> bool:
        """It holds the numbered requirements, and they start at 2."""
        first = min(self.groups, key=lambda each: each.span, default=None)
        has_one = any(each.id == "1" for each in self.groups)
        lines = {each.line for each in chapter}
        return first is not None and first.id == "2" and first.span.line in lines and not has_one

    def _follows_a_requirement(self, blocks: list[Block], index: int) -> bool:
        level = blocks[index].level
        before = next((blocks[at] for at in range(index - 1, -1, -1) if 0 < blocks[at].level <= level), None)
        return (
            before is not None
            and before.level == level
            and any(each.span.line == before.line and not is_made_up(each.id) for each in self.groups)
        )

    def _add(
        self,
        document: Document,
        draft: Draft,
        name: str,
        group: str,
        informal: bool = False,
        needs_task: bool = True,
    ) -> None:
        text = draft.text
        if _is_struck_out(text.value):
            self.removals.append(Reference(name, draft.marker, form="implied"))
            return
        is_whole_blocks = draft.blocks and not (draft.explicit_id and draft.number is None)
        extent = (
            extent_of(document, draft.blocks)
            if is_whole_blocks
            else document.extent(text.line, text.span().end_line)
        )
        self.aliases.update(clauses_of(name, text.value, draft.sub_items))
        self.requirements.append(
            Requirement(
                name,
                draft.marker,
                extent,
                plain(text.value),
                text,
                (text,),
                needs_task=needs_task and not (informal or is_put_off(text.value[:40])),
                informal=informal or any(each.rows for each in draft.blocks[:1]),
                group=group,
                known_by=bare(text.value),
                once_known_by=draft.once_read_as and bare(draft.once_read_as[:1000]),
                ears=parse_sentence(text) if self._parses_sentences else None,
            )
        )


def _general_name(heading: Block) -> str | None:
    title = bare(heading.text.value).lower()
    return next((name for name, words in _UNNUMBERED.items() if re.fullmatch(words, title, re.VERBOSE)), None)


def _with_number(block: Block) -> str:
    number = block.item.number if block.item and block.opens_item else None
    return block.text.value if number is None else f"{number}. {block.text.value}"


def _drafts_of(heading: Heading) -> list[Draft]:
    """With no text below it, or only code, a heading is the criterion itself."""
    if not heading.has_criteria:
        return []
    return drafts_in(heading.own) or ([Draft(heading.title, heading.span, [])] if heading.title.value else [])


def _named_beside(heading: Heading, criteria: list[Draft]) -> list[Draft]:
    """Lines such as "FR-1.1: …" above the criteria, which tasks may cite in their place."""
    first = min((each.marker.line for each in criteria), default=0)
    above = [each for each in heading.own if each.kind == "paragraph" and each.end_line < first]
    return [
        each for each in lines_with_ids(above) if family_of(each.explicit_id) in ("R", "FR", "NFR", "REQ")
    ]


def _without_other_matter(headings: list[Heading], members: list[list[Draft]]) -> list[Heading]:
    """Where most criteria have ids such as REQ-1, a numbered chapter with none lists something else."""

    def is_named(draft: Draft) -> bool:
        return family_of(draft.explicit_id) in ("REQ", "FR", "NFR")

    drafts = [each for group in members for each in group]
    if sum(map(is_named, drafts)) * 2 <= len(drafts):
        return headings
    return [
        heading._replace(has_criteria=False)
        if heading.is_bare and not any(each.explicit_id or each.obliges for each in group)
        else heading
        for heading, group in zip(headings, members, strict=True)
    ]


def _with_forms_joined(members: list[list[Draft]]) -> list[list[Draft]]:
    """Bullets such as "**Now**:" and "**Wanted**:" under each requirement are the fields of one criterion."""

    def labels(drafts: list[Draft]) -> list[str]:
        unnumbered = (each for each in drafts if each.number is None and not each.explicit_id)
        texts = (each.text.value for each in unnumbered if not each.obliges)
        found = (_FIELD.match(text) for text in texts if not re.search(MUST, text, re.VERBOSE))
        names = [each[1] for each in found if each]
        return names if len(names) == len(drafts) > 1 else []

    firsts = Counter(names[0] for names in map(labels, members) if names)
    return [
        [joined(drafts)] if (names := labels(drafts)) and firsts[names[0]] > 1 else drafts
        for drafts in members
    ]


def _own_id(draft: Draft, group: str, local: set[str]) -> str:
    """Under requirement 1, `1.2` is itself, `2a` is 1.2a, and `2.1` amid a numbered list is 1.2.1."""
    name = draft.explicit_id
    if not name or family_of(name):
        return "" if family_of(name) in local else name
    number = group[len(family_of(group)) :].lstrip("-")
    is_inserted = "." not in name or (not draft.blocks and not name.startswith(f"{number}."))
    return f"{group}.{name}" if is_inserted else name


def _is_struck_out(text: str) -> bool:
    """A short remark may follow, but no new wording."""
    return text.startswith("~~") and text.count("~~") == 2 and len(text.rpartition("~~")[2].split()) < 12
