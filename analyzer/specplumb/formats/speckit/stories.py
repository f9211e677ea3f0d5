"""The user stories of `spec.md`, and the places in `tasks.md` that name them."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from specplumb.model.elements import Reference, Requirement
from specplumb.model.text import Text
from specplumb.readers.checklists import box_of
from specplumb.readers.ids import reference_at
from specplumb.readers.openings import Opening, openings
from specplumb.readers.ranges import RANGE_MARK, SHORT_RANGE_MARK, counted_up, members
from specplumb.readers.sections import extent_of, item_blocks, prose_of, up_to
from specplumb.readers.status import is_put_off
from specplumb.readers.translations import REQUIREMENT, STORY
from specplumb.readers.vocabulary import Vocabulary
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import folded, plain
from specplumb.syntax.markdown import Document

_STORY_WORD = re.compile(rf"(?xi) {STORY}")
_HAS_A_PRIORITY = re.compile(r"[(（\[][^()]{0,20}P[0-9]")
_UNNUMBERED = re.compile(r"(?i)^\W*(?:P[0-9]\W|user story(?:\W+\w|\W*$))|priority:? P[0-9]")
_ID_FIELD = re.compile(r"[*_]*+(?:(?:User )?Story )?IDs?[*_: ]++((?:US-[\w-]*[0-9](?:, ?)?)++)")
_LONGER_ID = re.compile(r"US-?[0-9]++(?:-[A-Z0-9]++){2,4}+")
_STORY_MAP = re.compile(r"(?i)\W*(?:(?:user )?stor(?:y|ies)|US)(?: map(?:ping)?| reference| index| key)?\W*")
_NO_TITLE = re.compile(r"[(（][^()（）]{0,20}?P[0-9][^()（）]*+[)）]|US-?[0-9]++|MVP|\W")
_NAME = r"[0-9]{1,4}[a-zA-Z]?(?:\.[0-9]{1,2}[a-z]?)?"


class Stories:
    def __init__(self, documents: list[Document], task_lists: list[Document]) -> None:
        self.requirements: list[Requirement] = []
        self.removals: list[Reference] = []
        self.words: set[str] = set()
        """What the document calls them, where we do not know the word."""
        self._phases = "\n".join(
            block.text.value.lower() for each in task_lists[:1] for block in each.blocks if block.level
        )
        for document in documents:
            self._read(document)
            if not self.requirements:
                self._read_unnumbered(document)
        has_text = any(len(each.blocks) > 1 for each in documents)
        if has_text and task_lists and not (self.requirements or self.removals):
            # The plan may spell out the stories of a spec that has none, before its tasks.
            plan = task_lists[0]
            self._read(plan._replace(blocks=up_to(plan.blocks, box_of)), learns_the_word=False)
            if len(self.requirements) == 1:  # it heads the first tasks, and the others head theirs
                self._read(plan, learns_the_word=False)
            firsts = {each.id: each._replace(needs_task=False) for each in reversed(self.requirements)}
            self.requirements = list(firsts.values())

    @property
    def aliases(self) -> dict[str, str]:
        """In prose, `US1-3` and `US1.3` are a story's third scenario. A field may give it a second id."""
        fields = (
            (_ID_FIELD.match(text.value), each) for each in self.requirements for text in each.prose[1:3]
        )
        named = ((name, each) for field, each in fields if field for name in re.findall(r"[\w-]+", field[1]))
        return {name: each.id for name, each in named} | {
            f"{each.id}{mark}{number}": each.id
            for each in self.requirements
            for mark in "-."
            for number in range(1, 16)
        }

    def _read_unnumbered(self, document: Document) -> None:
        """Tasks number the stories in their order, if their headings give only a priority."""
        for index, block in enumerate(document.blocks):
            section = document.section(index) if _is_unnumbered(block) else None
            if section is not None and not any(map(_is_unnumbered, section)):  # or else it groups them
                name = f"US{len(self.requirements) + 1}"
                extent = extent_of(document, [block, *section])
                self.requirements.append(
                    Requirement(
                        name,
                        block.text.span(),
                        extent,
                        plain(block.text.value),
                        block.text,
                        prose_of(section),
                        needs_task=False,
                    )
                )

    def _read(self, document: Document, learns_the_word: bool = True) -> None:
        found = [
            each for each in openings(document.blocks) if each.is_marked and each.lead.rest.value[:1] != ","
        ]
        headings = [each for each in found if each.form == "heading"]
        if learns_the_word and not any(map(self._is_story, headings)):
            # In any language, the template gives each story a priority.
            ranked = Counter(each.word for each in headings if _HAS_A_PRIORITY.search(each.lead.rest.value))
            ranked = ranked or Counter(each.word for each in headings if each.word.startswith("user "))
            ranked = ranked or Counter(each.word for each in headings if self._titles_a_phase(each))
            self.words |= {word for word, _ in ranked.most_common(1) if word}
        stories = list(filter(self._is_story, headings)) or [each for each in found if self._is_story(each)]
        # Beside "User Story 2 - Title", a heading "User Story 2 Completion" is about it.
        titled = {_name_of(each) for each in stories if each.lead.match["mark"]}
        stories = [each for each in stories if each.lead.match["mark"] or _name_of(each) not in titled]
        level = min((document.blocks[each.at].level for each in stories), default=0)
        seen = set()
        for each in _without_chapters_that_repeat(stories, document.blocks):
            name = _name_of(each)
            # A deeper heading, or a later line, may speak of a story again.
            if name in seen and (each.form != "heading" or document.blocks[each.at].level > level):
                continue
            seen.add(name)
            if each.lead.is_struck:
                self.removals.append(Reference(name, each.lead.span))
            else:
                self.requirements.append(_story(document, each, name))

    def _titles_a_phase(self, heading: Opening) -> bool:
        """As "Scenario 1: Lend" does in "Phase 3: Scenario 1", and in "User Story 1 - Lend"."""
        number, title = heading.lead.id, re.escape(heading.lead.rest.value.lower())
        by_name = rf"[0-9][^\w\n]+{re.escape(heading.word)} {number}\b"
        by_title = rf"|story {number}[^\w\n]+{title}" if title else ""
        return number.isdigit() and re.search(by_name + by_title, self._phases) is not None

    def _is_story(self, opening: Opening) -> bool:
        if opening.family:
            return opening.family == "US"
        # As in "Primary User Story 1".
        is_qualified = opening.form == "heading" and opening.word.partition(" ")[2] == "user story"
        return is_qualified or opening.word in self.words or _STORY_WORD.fullmatch(opening.word) is not None


def sketched_in(plan: Document) -> tuple[Reference, ...]:
    """The stories that a task list sets out in a chapter of their own."""
    chapters = (
        at for at, each in enumerate(plan.blocks) if each.level and _STORY_MAP.fullmatch(each.text.value)
    )
    found = (each for at in chapters for each in openings(plan.section(at)))
    stories = (each for each in found if each.family == "US" and each.is_marked)
    return tuple(Reference(_name_of(each), each.lead.span) for each in stories)


def phase_titles_in(plan: Document, find_stories: "StoryFinder") -> Iterator[tuple[str, str]]:
    """As in "Phase 3: User Story 1 - Lend a packet (Priority: P1)"."""
    for heading in (each.text for each in plan.blocks if each.level > 1):
        for story in find_stories(heading)[:1]:
            after = heading.value.partition(story.written or story.id)[2]
            if title := _NO_TITLE.sub(" ", after).strip():
                yield story.id, title


def _name_of(story: Opening) -> str:
    return "US" + re.sub(r"^\D*0*(?=[0-9])", "", story.lead.id)


def _without_chapters_that_repeat(stories: list[Opening], blocks: list[Block]) -> Iterator[Opening]:
    """A chapter of requirements that brings no new story only sorts those by story."""
    breaks = [
        at for at, each in enumerate(blocks) if stories and 0 < each.level < blocks[stories[0].at].level
    ]
    seen: set[str] = set()
    for at, group in groupby(stories, lambda each: bisect_left(breaks, each.at)):
        chapter = list(group)
        numbers = set(map(_name_of, chapter))
        is_of_requirements = at and re.search(f"(?xi){REQUIREMENT}", blocks[breaks[at - 1]].text.value)
        if not (is_of_requirements and numbers <= seen):
            yield from chapter
        seen |= numbers


def _is_unnumbered(block: Block) -> bool:
    return block.level > 1 and _UNNUMBERED.search(block.text.value) is not None


def _story(document: Document, opening: Opening, name: str) -> Requirement:
    block, lead = document.blocks[opening.at], opening.lead
    below = document.section(opening.at) if block.level else []
    if opening.form in ("item", "box"):
        below = item_blocks(document.blocks, opening.at)[1:]
    told = [each for each in below if not re.match(r"(?i)\W*status\W*:", each.text.value[:30])]
    start = lead.match.start("word" if opening.word else "id")
    return Requirement(
        name,
        lead.text.span(start, lead.match.end("id")),
        extent_of(document, [block, *below]),
        plain(lead.rest.value),
        Text.join([lead.rest, *prose_of(told[:1])]),
        (lead.text, *prose_of(below)),
        needs_task=not is_put_off(lead.text.value) and "." not in name,
    )


class StoryFinder:
    """Finds "User Story 2", `[US1-US3]` and "Stories 1, 2 and 4"."""

    def __init__(self, vocabulary: Vocabulary, words: set[str]) -> None:
        self._vocabulary = vocabulary
        learnt = "|".join(map(re.escape, sorted(words))) or "(?!)"
        self._pattern = re.compile(
            rf"""
            (?<![A-Za-z]) (?: {STORY} | (?P<learnt>{learnt}) ) [ ]*+ (?P<first>{_NAME}) (?![A-Za-z0-9])
            (?: (?: {SHORT_RANGE_MARK} | {RANGE_MARK}US ) (?P<last>[0-9]{{1,2}})\b
              | (?P<more> (?: [ ]*+ (?:,|&|\+|/|and) [ ]*+ [0-9]{{1,2}} (?:\.[0-9]{{1,2}})?+ \b
                           (?![ ]+(?!and)[a-z]|/)
                         | /[0-9](?=/[0-9]\b) )* ) )
            """,
            re.VERBOSE | re.IGNORECASE,
        )

    def __call__(self, text: Text) -> list[Reference]:
        return list(self._find(text, folded(text.value)))

    def _find(self, text: Text, visible: str) -> Iterator[Reference]:
        for match in self._pattern.finditer(visible):
            longer = _LONGER_ID.match(visible, match.start())
            if longer and (name := self._vocabulary.meaning(longer[0])) and name.count("-") > 1:
                yield reference_at(text, *longer.span(), name)
                continue
            name = self._name(match["first"])
            is_sure = name in self._vocabulary or not match["learnt"]
            yield reference_at(text, match.start(), match.end("first"), name, is_sure=is_sure)
            if match["last"] and match["first"].isdigit():
                later = counted_up(f"US{int(match['first'])}", match["last"])[1:]
                yield from members(later, text.slice(*match.span()))
            elif match["more"]:
                for each in re.compile("[0-9.]+").finditer(visible, *match.span("more")):
                    yield reference_at(text, *each.span(), self._name(each[0]))

    def _name(self, number: str) -> str:
        """US1a and US1.2 are parts of US1, unless they are stories themselves."""
        whole = "US" + re.split("[^0-9]", number)[0]
        return self._vocabulary.meaning(f"US{number}") or self._vocabulary.meaning(whole) or f"US{number}"
