"""Which of the boxes, headings, items and rows that open with an id define a task."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from specplumb.readers.checklists import box_of, heading_has_a_box
from specplumb.readers.ids import loose_form
from specplumb.readers.labels import has_links
from specplumb.readers.openings import Opening, openings
from specplumb.readers.tasks.links import Tracer
from specplumb.readers.translations import TASK
from specplumb.sources.paths import basename
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import bare
from specplumb.syntax.markdown import Document

_TASK_WORD = re.compile(rf"(?x){TASK}")
_TASK_FAMILIES = ("T", "TASK")
_NO_TASKS = ("AC", "FR", "NFR", "SC", "US")
_SIGNS = tuple("✅✔☑⬜🔲⏳🔄🚧❌⚠")
_DATE = re.compile(r"\D{0,30}?20[0-9]{2} ?[-/.年년] ?[01]?[0-9] ?[-/.月월]")
_NUMBER = re.compile(r"[0-9]{1,4}[A-Za-z]?(?:\.[0-9A-Za-z]{1,4}|-[0-9]{1,2}){0,5}")


class Selection:
    def __init__(self, document: Document, tracer: Tracer, every_box: bool) -> None:
        self._document = document
        self._traces = tracer.is_trace
        is_a_requirement = tracer.vocabulary.has_the_shape_of
        found = [
            each
            for each in openings(document.blocks)
            if (each.family in ("", "T") or not is_a_requirement(each.lead.id))
            and not (_is_a_date(each) or _is_a_banner(each, document.blocks))
        ]
        if found and _is_the_title(found[0], document):
            del found[0]
        found = _without_issue_numbers(found)
        self._families = _task_families(found)
        named = [each for each in found if self._is_named(each)]
        named = sorted(
            [*named, *_rows_of_a_plan(found, named, document.blocks), *_marked_parts(found, named)],
            key=lambda each: each.lead.span,
        )
        self.every_box = every_box or not any(
            each.form in ("box", "heading") or each.family for each in named
        )
        self.with_steps = {each.lead.span.line for each in named if each.form == "heading"}
        """The lines of the headings whose boxes are steps, and not tasks."""
        self.openings = self._defining(found, named)

    def _is_named(self, opening: Opening) -> bool:
        """Its id, or the word before it, says that it is a task."""
        if opening.word:
            is_late = (
                opening.form != "heading" and not opening.is_marked and opening.lead.rest.value[:1].islower()
            )
            return _TASK_WORD.fullmatch(opening.word) is not None and not is_late
        return opening.family in self._families

    def _defining(self, found: list[Opening], named: list[Opening]) -> list[Opening]:
        """Boxes and headings define. Items, lines and rows do so where they do not just list those again."""
        strong = [each for each in named if each.form in ("box", "heading")]
        if self.every_box or not self._families:
            strong += [each for each in found if each.form == "box" and not each.word and _is_number(each)]
        blocks = self._document.blocks
        ticked = [
            each
            for each in found
            if heading_has_a_box(blocks[each.at]) and each not in strong and not each.word
        ]
        self.with_steps.update(each.lead.span.line for each in ticked)
        strong += ticked
        defined = {loose_form(each.lead.id) for each in strong}
        weak = [each for each in named if each.form not in ("box", "heading") and _has_a_title(each, blocks)]
        if defined:  # "Tasks 1-2 come first"
            weak = [each for each in weak if each.family or _is_set_off(each)]
            families = Counter(each.family for each in weak + strong)
            weak = [each for each in weak if each.word or families[each.family] > 1]  # not a lone T-04
        # Where the rows are the plan, a heading with one of their ids is a note on it.
        rows = {loose_form(each.lead.id) for each in weak if each.row}
        are_rows_the_plan = len(rows - defined) > len(defined) > 0
        for group in _by_list(weak, self._document.blocks):
            new = [each for each in group if loose_form(each.lead.id) not in defined]
            if are_rows_the_plan and group[0].row and new:
                strong += group
                defined.update(loose_form(each.lead.id) for each in new)
            elif len(new) * 2 > len(group) and not (
                defined and sum(map(_is_about_order, new)) * 2 >= len(new)
            ):
                strong += new
                defined.update(loose_form(each.lead.id) for each in new)
        return strong + self._numbered_headings(found, strong)

    def _numbered_headings(self, found: list[Opening], tasks: list[Opening]) -> list[Opening]:
        """`### 1. Title` or `### Step 1:` is a task if it has links, or if nothing else in the file is."""
        taken, ids = {each.at for each in tasks}, {each.lead.id for each in tasks}
        headings = [each for each in found if each.form == "heading" and each.at not in taken]
        if not tasks and (steps := self._deepest_without_boxes(headings)):
            return steps
        if not self.every_box:
            return []
        headings = [each for each in headings if each.lead.id not in ids]
        if not any(each.box for each in tasks):
            self.with_steps.update(each.lead.span.line for each in headings if self._has_steps(each))
        return [
            each for each in headings if each.lead.span.line in self.with_steps or self.has_own_links(each.at)
        ]

    def _deepest_without_boxes(self, headings: list[Opening]) -> list[Opening]:
        """The file's boxes, if it has any, come after them all and say when the whole is done."""
        blocks = self._document.blocks
        level = max((blocks[each.at].level for each in headings), default=0)
        deepest = [each for each in headings if blocks[each.at].level == level]
        boxes = [index for index, block in enumerate(blocks) if box_of(block)]
        if not (boxes and deepest):
            return deepest
        end = deepest[-1].at + len(self._document.section(deepest[-1].at))
        return deepest if len(deepest) > 2 and boxes[0] > end else []

    def _has_steps(self, heading: Opening) -> bool:
        """Its boxes have no numbers, and it has a sub-task's number or one line of traces for them all."""
        section = self._document.section(heading.at)
        boxes = sum(box_of(each) is not None for each in section)
        if heading.word or not boxes or any(each.level for each in section):
            return False
        traces = sum(self._traces(each.text) for each in section if each.kind == "paragraph")
        return (traces <= 1 and "." in heading.lead.id) or (traces == 1 and boxes > 1)

    def has_own_links(self, index: int, only_traces: bool = False) -> bool:
        """Between a heading and its first box."""
        for block in self._document.blocks[index + 1 : index + 40]:
            if block.level or box_of(block):
                break
            if block.kind == "paragraph" and (
                self._traces(block.text) or (not only_traces and has_links(block.text))
            ):
                return True
        return False


def _rows_of_a_plan(found: list[Opening], named: list[Opening], blocks: list[Block]) -> list[Opening]:
    """Those of a table whose second column is "Task", in a file that has no other kind of task."""
    if any(each.form != "row" for each in named) or any(each.box and _is_number(each) for each in found):
        return []
    taken = {each.lead.span for each in named}
    rows = [
        each
        for each in found
        if each.row
        and each.lead.span not in taken
        and not (each.word or each.lead.rest.value)
        and _TASK_WORD.fullmatch(_second_title(blocks[each.at]))
    ]
    return rows if len(rows) > sum(box_of(each) is not None for each in blocks) else []


def _second_title(table: Block) -> str:
    return "".join(bare(each.value).lower() for each in table.rows[0].cells[1:2])


def _marked_parts(found: list[Opening], named: list[Opening]) -> Iterator[Opening]:
    """Below "Task 1", an item such as "✅ 1.2 Title" has a sign in place of a box."""
    headings, parent = {each.at for each in named if each.form == "heading"}, ""
    for each in found:
        if each.form == "heading":
            parent = each.lead.id if each.at in headings else ""
        is_a_part = parent and not (each.word or each.family) and each.lead.id.rpartition(".")[0] == parent
        if is_a_part and each.form == "item" and each.lead.text.value.startswith(_SIGNS):
            yield each


def _is_a_date(opening: Opening) -> bool:
    """As in the headings of a log of progress."""
    return opening.form == "heading" and _DATE.match(opening.lead.text.value) is not None


def _is_a_banner(opening: Opening, blocks: list[Block]) -> bool:
    """A heading in a quotation, such as "> # T001 IS A GATE", has no section of the file below it."""
    return opening.form == "heading" and blocks[opening.at].quoted and not opening.lead.match["mark"]


def _is_the_title(first: Opening, document: Document) -> bool:
    """Whether it has the feature's own id, as "# SPEC-3: Export" and "# Tasks 003" do."""
    blocks = document.blocks
    # A quoted notice may stand above it.
    if blocks[first.at].level != 1 or not all(each.quoted for each in blocks[: first.at]):
        return False
    is_padded = first.lead.id.startswith("0") and sum(each.level == 1 for each in blocks) == 1
    is_padded &= not basename(document.path).startswith(first.lead.id)  # a file of its own for one task
    return (
        first.family not in ("", *_TASK_FAMILIES) or first.word == "tasks" or (is_padded and not first.family)
    )


def _without_issue_numbers(found: list[Opening]) -> list[Opening]:
    """`#12` numbers a task only where such numbers count up from the start."""
    hashed = {
        id(each): int(number[0])
        for each in found
        if not each.word
        and each.lead.text.value[: each.lead.match.start("id")].endswith("#")
        and (number := re.match("[0-9]{1,9}", each.lead.id))
    }
    return (
        found if min(hashed.values(), default=0) <= 1 else [each for each in found if id(each) not in hashed]
    )


def _task_families(found: list[Opening]) -> set[str]:
    """T001 and TASK-1 are tasks. So is any other series of several, in boxes, headings or bold labels."""
    ids: dict[str, set[str]] = defaultdict(set)
    families: set[str] = set()
    in_boxes: set[str] = set()
    for each in found:
        if each.family in _TASK_FAMILIES and not each.word:
            families.add(each.family)
        elif each.family and not each.word and each.form in ("box", "heading"):
            item = each.box.block.item if each.box else None
            if not (item and item.depth) and each.lead.id[: len(each.family)].isupper():
                ids[each.family].add(each.lead.id)
                in_boxes |= {each.family} if each.box else set()
    is_only_series = not families and not any(each.form == "box" and not each.family for each in found)
    # Beside T1, the heading F1 is a phase. P1 is a priority.
    boxed = sum(len(ids[name]) for name in in_boxes if name not in _NO_TASKS)
    ids = {
        name: ids[name]
        for name in ids
        if name in in_boxes or not (families or name == "P" or boxed > 2 * len(ids[name]))
    }
    if families:
        ids = {name: ids[name] for name in ids if name not in _NO_TASKS}
    if is_only_series and not ids:
        items = (each for each in found if each.form != "row" and each.lead.is_bold and not each.word)
        counts = Counter(each.family for each in items if f"{each.family}-" in each.lead.id)
        return {family for family, count in counts.most_common(1) if family and count > 2}
    families |= {family for family in ids if len(ids[family]) > (1 if is_only_series else 2)}
    # Where each group has a letter, one may hold a single task.
    letters = {family for family in in_boxes if len(family) == 1}
    return families | (letters if len(letters & families) > 1 else set())


def _is_number(opening: Opening) -> bool:
    """Not that of "4 pages load", "404 Not Found", "2FA" or a date."""
    lead = opening.lead
    is_bare = lead.id.isdigit() and not opening.is_marked
    is_count = is_bare and (lead.rest.value[:1].islower() or re.fullmatch("0|[2-5]0[0-9]", lead.id))
    is_plain = "." in lead.id or lead.id.isdigit() or opening.is_marked or lead.id[-1].islower()
    after = lead.text.value[lead.match.end("id") :][:1]
    is_count = is_count or lead.rest.value.startswith("%") or (is_bare and after.isalpha())
    return _NUMBER.fullmatch(lead.id) is not None and not is_count and is_plain and lead.id.count("-") < 2


def _is_set_off(opening: Opening) -> bool:
    return (opening.is_marked or opening.lead.text.value.startswith(_SIGNS)) and "-" not in opening.lead.id


def _has_a_title(opening: Opening, blocks: list[Block]) -> bool:
    is_a_range = opening.lead.match["last"] or re.search(
        rf"[0-9]-{opening.family or '#'}-?[0-9]|[.][0-9]+-[0-9]+[.]|[0-9]{{3}}-[0-9]{{3}}|[.]x$",
        opening.lead.id,
    )
    rest = opening.lead.rest.value
    # A sentence about a task goes on in lower case, and has no details below it.
    is_titled = opening.family in _TASK_FAMILIES and not opening.word
    is_titled &= not rest[:1].islower() or any(each.item for each in blocks[opening.at + 1 : opening.at + 2])
    is_set_off = opening.is_marked or rest.startswith("[") or is_titled
    is_a_wildcard = opening.lead.text.value.startswith(".*", opening.lead.match.end("id"))
    is_a_wildcard &= not opening.lead.is_bold
    if is_a_range or is_a_wildcard or (opening.form == "line" and not is_set_off):
        return False
    return opening.form == "row" or re.match(r"[\w\[`*~(✅✔⏳🔄⬜❌]", rest) is not None


def _is_about_order(opening: Opening) -> bool:
    """As in "T099 depends on T001" or "T005 blocks T006"."""
    words = opening.lead.rest.value
    names_another = re.match(rf"[^(]{{0,30}}{opening.family}-?[0-9]", words) is not None
    return opening.form != "row" and (names_another or (words[:1].islower() and not opening.is_marked))


def _by_list(found: list[Opening], blocks: list[Block]) -> list[list[Opening]]:
    """Those of one form, with no heading between them."""
    groups: list[list[Opening]] = []
    for each in found:
        last = groups[-1][-1] if groups else None
        if last and last.form == each.form and not any(block.level for block in blocks[last.at : each.at]):
            groups[-1].append(each)
        else:
            groups.append([each])
    return groups
