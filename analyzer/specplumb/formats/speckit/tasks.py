"""The tasks of `tasks.md`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.formats.speckit.spec import NUMBER
from specplumb.model.elements import Reference, Task
from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.readers.checklists import box_of, changed_files, extent_of, item_blocks, prose_of
from specplumb.readers.ranges import IdOrder
from specplumb.readers.translations import STORY
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import plain, without_link_targets
from specplumb.syntax.markdown import Document

_TASK = r"T[0-9]{1,5}(?:\.[0-9]+)?[A-Za-z]?(?:-(?!T?[0-9]{3})[A-Z0-9][A-Za-z0-9]{0,9})?"
_TAGS = r"(?:[*`]*+\[[^\[\]]{1,80}\][*`]*+\s*+)*+"
_LEAD = re.compile(
    rf"(?:[^\w\s~*`\[]++\s*+)?(?:\[(?!T[0-9])[^\[\]]{{1,12}}\]\s*+)*+(?P<open>[~*_`\[]*+)(?P<id>{_TASK})"
    rf"(?P<range>[-–]T[0-9]{{1,5}})?(?![^\W_])[~*_`\]:.]*+\s*+{_TAGS}"
)
_DASH = r"[*`]*+\s*+(?:[-–—~]|\.\.++|…|to|through)\s*+[*`]*+"
# In "T011 depends on this", the subject is another task.
_DEPENDS = re.compile(
    r"(?<!T[0-9]{3}\s)(?i:\bdepends(?:\s+on|:)|\bblocked\s+by|\bdependencies:)[*_:\s]*+(?:tasks?\s+)?"
    rf"((?:(?:[\s,;/&+*`\[\]]|and\b|{_DASH}(?=T[0-9])|\([^()]{{0,80}}\))*+"
    rf"(?>{_TASK})(?:[-–][0-9]{{3}})?(?!\s+depends))++)"
)
_STORY = re.compile(
    rf"(?i)(?<![A-Za-z])(?:{STORY}) *+(?P<first>[0-9]{{1,4}}[a-z]?)\b"
    r"(?:[-–](?:US)?(?P<last>[0-9]{1,2})\b|(?P<more>(?: *+(?:,|&|\+|and) *+[0-9]{1,4}\b(?! +(?!and)[a-z]))*))"
)
_OTHER_FEATURE_BEFORE = re.compile(
    r"(?i)(?:\b[0-9]{3}-[a-z][\w/.-]*|\b(?:feature|spec) #?[0-9]{3}"
    r"|\b[0-9]{3}'s)(?:'s)?[`\s:/,#]*(?:[A-Z]+-[0-9]+[\s,/]*)*$"
)
_OTHER_FEATURE_AFTER = re.compile(
    r"(?i)[`\s]*\(?(?:of|in|from) (?:the )?(?:(?:feature|spec) )?`?(?:specs/)?[0-9]{3}\b"
)
_NEEDS_NO_STORY = re.compile(r"(?i)set-?up|foundation|polish|cross-cutting|infrastructure|final")


class _Draft(NamedTuple):
    task: Task
    tags: Text
    headings: tuple[Block, ...]


def read_tasks(document: Document, requirement_ids: list[str], misses: list[NearMiss]) -> tuple[Task, ...]:
    drafts = list(_drafts(document, misses))
    task_ids = _Ids([each.task.id for each in drafts], _TASK)
    prefixes = {name.rpartition("-")[0] for name in requirement_ids if "-" in name} | {"FR", "NFR", "SC"}
    requirements = _Ids(requirement_ids, rf"(?:{'|'.join(sorted(prefixes))})-{NUMBER}")
    has_stories = any(name.startswith("US") for name in requirement_ids)
    tasks = []
    for task, tags, headings in drafts:
        phases = (list(_stories(each.text)) for each in reversed(headings) if each.level > 1)
        stories = list(_stories(tags)) or next(filter(None, phases), [])
        lists = [
            text.slice(*each.span(1))
            for text in (tags, *task.prose)
            for each in _DEPENDS.finditer(without_link_targets(text.value))
        ]
        is_parallel = "[P]" in tags.value
        tasks.append(
            task._replace(
                traces=(
                    *stories,
                    *(each for text in (tags, *task.prose) for each in requirements.cited(text)),
                ),
                depends=tuple(each for text in lists for each in task_ids.cited(text)),
                files=tuple(changed_files(task.prose[0])) if is_parallel else (),
                parallel_group=f"[P] in the section at line {headings[-1].line if headings else 1}"
                if is_parallel
                else "",
                needs_trace=has_stories
                and not any(_NEEDS_NO_STORY.search(each.text.value) for each in headings if each.level > 1),
            )
        )
    return tuple(tasks)


def _drafts(document: Document, misses: list[NearMiss]) -> Iterator[_Draft]:
    headings: list[Block] = []
    seen: set[str] = set()
    for index, block in enumerate(document.blocks):
        box = box_of(block)
        lead = _LEAD.match(without_link_targets(box.text.value[:500])) if box else None
        if box and lead:
            blocks = item_blocks(document.blocks, index)
            blocks = blocks[
                : next(
                    (
                        at
                        for at, each in enumerate(blocks)
                        if at and (inner := box_of(each)) and _LEAD.match(inner.text.value)
                    ),
                    None,
                )
            ]
            text = box.text.slice(lead.end())
            span, prose = box.text.span(*lead.span("id")), (text, *prose_of(blocks[1:]))
            task = Task(
                lead["id"],
                span,
                extent_of(document, blocks),
                plain(text.value),
                box.done,
                prose=prose,
                optional=box.optional,
                dropped="~~" in lead["open"],
            )
            for name in _ids_defined(lead, seen):
                seen.add(name)
                yield _Draft(task._replace(id=name), box.text.slice(0, lead.end()), tuple(headings))
        elif block.level:
            headings = [*(each for each in headings if each.level < block.level), block]
        elif nearly := (box and re.match(r"[*_`]*([Tt][-_ ]?[0-9]{3})(?![-–]T)", box.text.value)):
            message = f"{nearly[1]} was not read as a task. Write its id as T{nearly[1][-3:]}."
            misses.append(NearMiss(block.text.lines()[0].span(), message, nearly[1]))


def _stories(text: Text) -> Iterator[Reference]:
    for match in _STORY.finditer(text.value):
        yield Reference(f"US{match['first']}", text.span(match.start(), match.end("first")))
        if match["last"] and match["first"].isdigit():
            numbers = range(int(match["first"]) + 1, int(match["last"]) + 1)
            yield from (Reference(f"US{number}", text.span(*match.span())) for number in numbers)
        for more in re.compile("[0-9]+").finditer(text.value, *match.span("more")) if match["more"] else ():
            yield Reference(f"US{more[0]}", text.span(*more.span()))


def _ids_defined(lead: re.Match[str], seen: set[str]) -> list[str]:
    """`T003-T005 Add the models` defines three tasks; `T001-T002 complete`, further down, defines none."""
    digits = lead["id"][1:]
    if not (lead["range"] and digits.isdigit()):
        return [lead["id"]]
    numbers = range(int(digits), int(lead["range"][2:]) + 1)[:100]
    return [] if lead["id"] in seen else [f"T{number:0{len(digits)}}" for number in numbers]


class _Ids:
    """Finds one kind of id in prose, ranges included."""

    def __init__(self, defined: list[str], pattern: str) -> None:
        self._order = IdOrder(sorted(defined, key=_sort_key))
        self._spelling = {_sort_key(name): name for name in defined}
        self._pattern = re.compile(
            rf"(?<![^\W_])(?<![A-Za-z]-)({pattern})(?:{_DASH}({pattern})|[-–]([0-9]{{3}}))?(?![^\W_])"
        )

    def cited(self, text: Text) -> Iterator[Reference]:
        for match in self._pattern.finditer(without_link_targets(text.value)):
            before, after = (
                text.value[max(0, match.start() - 80) : match.start()],
                text.value[match.end() : match.end() + 60],
            )
            if _OTHER_FEATURE_BEFORE.search(before) or _OTHER_FEATURE_AFTER.match(after):
                continue
            first = self._reference(match[1], text, match, 1)
            if match.lastindex == 1:
                yield first
            else:
                written = match[2] or match[1].rstrip("0123456789") + match[3]
                yield from self._order.expand(
                    first,
                    self._reference(written, text, match, match.lastindex or 1),
                    text.span(*match.span()),
                )

    def _reference(self, written: str, text: Text, match: re.Match[str], group: int) -> Reference:
        # "T012-TEST" is an id if it is defined, and "T012-Related" only mentions one.
        name = self._spelling.get(_sort_key(written)) or self._spelling.get(
            _sort_key(re.sub(r"(?<=[0-9])-[A-Z]\w+$", "", written))
        )
        return Reference(name or written, text.span(*match.span(group)))


def _sort_key(name: str) -> str:
    """The same for FR-1 and FR-001."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(6), name)
