"""The labelled values of a task, and the requirements that it traces."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.id_lists import Cited, IdListReader
from specplumb.readers.ids import family_of
from specplumb.readers.labels import Labelled, labelled_in_pairs, labelled_in_row, labelled_values
from specplumb.readers.lists import without_remarks
from specplumb.readers.mentions import is_another_features, mentions_in
from specplumb.readers.sections import item_blocks, prose_of
from specplumb.readers.tasks.draft import TaskDraft
from specplumb.readers.translations import DEPENDS, REQUIREMENT_WORD
from specplumb.readers.vocabulary import Vocabulary
from specplumb.syntax.blocks import Block

_OPENS_WITH_A_TASK = re.compile(r"(?:[^:\n]{0,20}:)?[\W_]*+T-?[0-9]")
_DEPENDS = re.compile(rf"(?xi) [ ] (?:{DEPENDS})")
_DONE_FIRST = re.compile(r"\((T-?[0-9][^()]{0,80}?) must be (?:complete|done|finished)\w*(?: first)?\)")
_IN_PASSING = ("after", "requires", "needs", "pending", "waits for", "requer", "requiere", "após", "après")
_IDS_FIRST = r"""(?x) (?<=.) (?: T[0-9]++ [-–〜,、・ ]{0,2}+ ){1,40}+
    (?= に?依存 | の?完了後 | [^()（）,。.T]{0,8}?確認後 | 完成[后後] | 에?[ ]?의존 | 완료[ ]?후 | 이후
      | [の의] [^()（）,。.T]{1,20}? (?: に依存 | 에[ ]?의존 ) )  # on a part of that task
"""
_NUMBERS_FIRST = (
    r"((?:(?:Task|タスク|任务) ?[0-9]|[0-9]++\.[0-9])[-–〜,、・0-9. ]{0,60}+)"
    r"(?:[(（][^()（）]*+[)）])? ?(?:の?完了後|完成[后後])"
)
_LIKE_A_REQUIREMENT = re.compile(r"(?:N?FR|REQ|AC)(?![A-Za-z])|[A-Z]{1,2}R-?[0-9]++\.[0-9]")
_MARKUP = 10
"""The most characters that may stand around a label that opens its line."""
_GOES_ON_IN_WORDS = re.compile(r"[ 0-9.,、]++(?<=[,、] |.、)[^\W\dA-Z][^()（）\n]{8}")
_FIGURE = re.compile("0+|[0-9]{3,}")
_SENTENCE = re.compile(r"^.*[0-9](?: [a-z]{2,}){3}")
_TITLE_BEFORE_IDS = re.compile(r"[^0-9\n(（§]{2,60}[ ](?=[A-Z]++-?[0-9]|[0-9]++\.[0-9])")
_ANOTHER_PART = re.compile(
    r"(?i)design|propert|sec[tcç]|task|phase|spec|\.md|version|wcag|oauth|[設设][計计]|[属屬]性|설계|タスク"
)
_ID_IN_PROSE = re.compile(r"[A-ZＡ-Ｚ][-_.\\]{0,2}[0-9０-９]|[a-z][-_][0-9]")


class Tracer:
    """Reads the references to one unit's requirements."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        words: frozenset[str] = frozenset(),
        usual: Iterable[str] = (),
        text: str = "",
        is_in_doubt: Callable[[Reference], bool] = lambda reference: False,
    ) -> None:
        """`words` stand before the requirements' numbers. `usual` series are ids even if none is defined.

        `text` is that of the requirements. `is_in_doubt` tells a missing id that they may mean all the same.
        """
        self._text, self._is_in_doubt = text, is_in_doubt
        self.vocabulary = vocabulary
        learnt = "".join(rf"| {re.escape(word)}[^\W\d]{{0,4}}" for word in sorted(words))
        self._list = IdListReader(
            vocabulary, rf"req\. | {REQUIREMENT_WORD} (?:[ ]ACs?)? | ACs? | criteri(?:a|on) {learnt}"
        )
        self._words = tuple(words)
        self._usual = frozenset(usual)
        self._usual_in_titles = self._usual | (vocabulary.families & {"FR", "NFR", "REQ", "US"})
        self._reads_prose = bool(self._usual or vocabulary.families - {""})
        self._learnt: dict[str, bool] = {}
        """The labels that are traces in this unit, and whether that is sure."""

    def learn(self, blocks: Iterable[Block]) -> None:
        """A label that no list has is a trace if its ids mostly resolve, so `Versions: 3.11` is none."""
        resolved: Counter[str] = Counter()
        written: Counter[str] = Counter()
        in_italics: Counter[str] = Counter()
        for block in blocks:
            for each in labelled_values(block.text) if block.kind == "paragraph" else ():
                if each.kind == "unknown" and not _SENTENCE.search(without_remarks(each.value.value[:200])):
                    # Any small number resolves, be it a priority or a wave.
                    is_named = each.value.value.lstrip().startswith("REQ")
                    ids = [
                        one for one in self._list(each.value).traces if is_named or not is_a_bare_number(one)
                    ]
                    written[each.name] += len(ids)
                    resolved[each.name] += sum(one.id in self.vocabulary for one in ids)
                    in_italics[each.name] += block.text.value.startswith("_") and len(ids) > 0
        for name, count in written.items():
            if count and resolved[name] * 2 >= count:
                self._learnt[name] = resolved[name] >= 3 and resolved[name] * 4 >= count * 3
            elif in_italics[name] >= 3 and not self.vocabulary.families:
                self._learnt[name] = False  # nothing can resolve, and it stands as the template's traces do

    def is_trace(self, text: Text) -> bool:
        return any(
            self.names_requirements(each) and self._list(each.value).traces for each in labelled_values(text)
        )

    def cited(self, values: list[Labelled], prose: Iterable[Text] = ()) -> Cited:
        """What the labels give, and then the ids elsewhere in the text, whose title comes first."""
        cited = Cited([], [])
        has_known_label = any(each.kind == "traces" for each in values)
        has_a_line = any(each.kind == "traces" and opens_its_line(each) for each in values)
        for each in values:
            if has_a_line and each.kind == "traces" and _is_in_a_remark(each):
                each = each._replace(kind="mentions")
            # Beside "Requirements: 1.1", the numbers of "Design: 2.1" are another document's.
            if each.kind == "mentions" or (
                self.names_requirements(each) and not (has_known_label and each.kind == "unknown")
            ):
                self._add_list(each, cited)
        taken = {each.span for each in cited.traces}
        for index, text in enumerate(prose if self._reads_prose else ()):
            if _ID_IN_PROSE.search(text.value):
                found = mentions_in(text, self.vocabulary, self._usual if index else self._usual_in_titles)
                cited.traces.extend(
                    self._earned(
                        each, not (self._is_a_missing_clause(each) and (index or each.span.line > text.line))
                    )
                    for each in found.traces
                    if each.span not in taken
                )
                cited.ranges.extend(each for each in found.ranges if each not in cited.ranges)
        return cited

    def names_requirements(self, value: Labelled) -> bool:
        if value.kind != "unknown":
            return value.kind in ("traces", "validates")
        return value.name in self._learnt or value.name.startswith(self._words)

    def _add_list(self, value: Labelled, cited: Cited) -> None:
        is_sure = (value.kind != "mentions" and self._learnt.get(value.name, True)) or value.name.startswith(
            self._words
        )
        found = self._list(value.value)
        if not found.traces and value.kind == "traces" and opens_its_line(value):
            found = self._after_a_title(value.value)
        is_a_phrase = " " in value.name or (value.kind == "validates" and not value.name.isascii())
        if is_a_phrase and any(_FIGURE.fullmatch(each.written or each.id) for each in found.traces):
            return  # as in "Set the points requirements: 0, 500, 1000"
        for each in found.traces:
            if (
                is_a_bare_number(each)
                and family_of(each.id)
                and (value.name in self._learnt or value.kind == "mentions")
            ):
                continue  # "5,268 lines" is not FR-005
            if (
                " " in value.name
                and "." in each.id
                and not family_of(each.id)
                and not self.vocabulary.has_dots
            ):
                continue  # as in "Check the Go version requirement: 1.25"
            is_ours = family_of(each.id) in self.vocabulary.families or self.vocabulary.knows(each)
            is_ours = is_ours or (is_sure and value.kind != "unknown" and self._may_be_ours(each))
            is_ours = is_ours or (value.name in self._learnt and not self.vocabulary.families)
            if not is_ours and value.kind == "traces" and _LIKE_A_REQUIREMENT.match(each.id):
                is_ours, each = True, each._replace(is_sure=False)  # so that its definition is missed
            if is_ours and not is_of_another_feature(each, value.value):
                cited.traces.append(self._earned(each, is_sure and not self._is_a_figure(each, value)))
        cited.ranges.extend(found.ranges)

    def _after_a_title(self, value: Text) -> Cited:
        """As in "Requirements: Lending 1.1, 1.3". The words may name another document, so none is sure."""
        title = _TITLE_BEFORE_IDS.match(value.value)
        if title is None or _ANOTHER_PART.search(title[0]):
            return Cited([], [])
        found = self._list(value.slice(title.end()))
        if not all(each.id in self.vocabulary and not is_a_bare_number(each) for each in found.traces):
            return Cited([], [])
        return Cited([each._replace(is_sure=False) for each in found.traces], found.ranges)

    def _earned(self, reference: Reference, is_sure: bool = True) -> Reference:
        is_sure = is_sure and (
            reference.id in self.vocabulary
            or not (self._is_in_doubt(reference) or self.vocabulary.is_of_another_series(reference.id))
        )
        return reference if is_sure else reference._replace(is_sure=False)

    def _is_a_figure(self, reference: Reference, value: Labelled) -> bool:
        """Beside ids such as 1.2, the code in "Requirements: 401", or the count in "Validates: 23/23"."""
        if not (self.vocabulary.has_dots and reference.id.isdigit()) or reference.id in self.vocabulary:
            return False
        is_a_report = value.kind == "validates" and value.value.value.lstrip()[:1].isdigit()
        return is_a_report or _FIGURE.fullmatch(reference.id) is not None

    def _is_a_missing_clause(self, reference: Reference) -> bool:
        """As FR-009a beside FR-009. In a task's details, it may be what another feature inserted."""
        return reference.id not in self.vocabulary and reference.id.rstrip("abcdefgh") in self.vocabulary

    def _may_be_ours(self, reference: Reference) -> bool:
        """Of a series that no requirement has, only a usual one is: ES2022 and ADR-3 are not."""
        if family_of(reference.id) and re.search(
            rf"(?<![A-Za-z]){re.escape(reference.id)}(?![0-9])", self._text
        ):
            return False  # a label that the requirements use, though they define nothing with it
        return family_of(reference.id) in ("", "R", "REQ", "FR", "NFR", "AC", "US", *self._usual)


def opens_its_line(value: Labelled) -> bool:
    return value.value.span().column <= len(value.name) + _MARKUP


def _is_in_a_remark(value: Labelled) -> bool:
    """In mid-line, and words follow its ids within the brackets."""
    return not opens_its_line(value) and _GOES_ON_IN_WORDS.match(value.value.value) is not None


def is_a_bare_number(reference: Reference) -> bool:
    """Or is within a range of such."""
    return not re.search(r"[A-Za-wyz]|[0-9][.．](?!0$)[0-9]", reference.written or reference.id)


def is_of_another_feature(reference: Reference, value: Text) -> bool:
    written = reference.written or reference.id
    start = value.value.find(written)
    return (
        start >= 0
        and bool(family_of(written))
        and is_another_features(value.value, start, start + len(written))
    )


def labelled_in(draft: TaskDraft) -> list[Labelled]:
    values = list(
        labelled_in_row(draft.blocks[0].rows[0], draft.row) if draft.row else _labelled(draft.blocks)
    )
    if not draft.row and draft.blocks[0].text.value.count(draft.id) + len(draft.blocks) > 2:
        values += _said_of_itself(draft)
    if any(each.kind == "depends" and opens_its_line(each) for each in values):
        values = [each for each in values if not _is_an_aside(each, draft)]
    return values + [value for each in draft.echoes for value in labelled_in(each)]


def _is_an_aside(value: Labelled, draft: TaskDraft) -> bool:
    """A "depends on" amid a line of details, which may speak of some part of the work."""
    line = value.value.line
    if value.kind != "depends" or line == draft.span.line or value.value.path != draft.document.path:
        return False
    before = draft.document.lines[line - 1][: value.value.span().column - 1]
    is_in_a_field = re.match(rf"(?xi) [\W_]*+ (?:{DEPENDS}) [*_ ]*+ [:：]", before)
    return not (opens_its_line(value) or is_in_a_field or before.rstrip("*_ ").endswith((":", "：")))


def _said_of_itself(draft: TaskDraft) -> Iterator[Labelled]:
    """As in "(T010 depends on T009)", within T010."""
    for index, text in enumerate(prose_of(draft.blocks)):
        start = text.value.find(draft.id + " ", 0 if index else len(draft.tags.value))
        if start >= 0 and (verb := _DEPENDS.match(text.value, start + len(draft.id))):
            yield Labelled("depends", "depends", text.slice(verb.end()))


def _labelled(blocks: list[Block]) -> Iterator[Labelled]:
    """A label with nothing after it may have its ids in the items below."""
    for index, block in enumerate(blocks):
        yield from labelled_in_pairs(block)
        if index and (end := block.text.value.find("に依存")) > 0:  # Japanese puts the verb last
            yield Labelled("depends", "依存", block.text.slice(0, end))
        first = None if block.text.value.isascii() else re.search(_IDS_FIRST, block.text.value)
        if first and (not index or first.string[first.start() - 1] in "(（"):
            yield Labelled("follows", "依存", block.text.slice(*first.span()))
        opening = "(?:^|[(（])" if index else "[(（]"
        if "完" in block.text.value and (first := re.search(opening + _NUMBERS_FIRST, block.text.value)):
            yield Labelled("follows", "完了後", block.text.slice(*first.span(1)))
        if "must be" in block.text.value and (done := _DONE_FIRST.search(block.text.value)):
            yield Labelled("depends", "must be", block.text.slice(*done.span(1)))
        values = labelled_values(block.text) if block.kind != "fence" else []
        for each in values:
            # In a step, "(after T3)" says when to take that step.
            is_a_field = each is not values[0] and values[0].kind == "depends"
            is_of_a_step = index and each.name in _IN_PASSING
            is_a_label = block.text.value.lower().lstrip("*_").startswith(each.name)
            is_of_another = index and each.kind == "depends" and _OPENS_WITH_A_TASK.match(block.text.value)
            goes_on = is_a_field and (is_of_a_step or values[0].value.line == each.value.line)
            if is_a_label or goes_on or not (is_of_a_step or is_of_another):
                yield each
            if index and not each.value.value.strip("*_ "):
                yield from (each._replace(value=text) for text in prose_of(_items_below(blocks, index)))


def _items_below(blocks: list[Block], index: int) -> list[Block]:
    if blocks[index].item:
        return item_blocks(blocks, index)[1:] if blocks[index].opens_item else []
    end = index + 1
    while end < len(blocks) and blocks[end].item:
        end += 1
    return blocks[index + 1 : end]
