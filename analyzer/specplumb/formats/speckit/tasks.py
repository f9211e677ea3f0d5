"""The tasks of `tasks.md`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.formats.checklists import box_of, changed_files, extent_of, item_blocks, prose_of
from specplumb.formats.id_ranges import IdOrder
from specplumb.model.elements import Reference, Task
from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import plain, without_link_targets
from specplumb.syntax.markdown import Document

_TASK = r"T[0-9]{1,5}(?:\.[0-9]+)?[a-z]?"
_LEAD = re.compile(
    rf"(?P<open>[~*_`\[]*+)(?:P\] +)?(?P<id>{_TASK})(?![^\W_])[~*_`\]:.]*+\s*+"
    r"(?P<tags>(?:[*`]*+\[[^\[\]]{1,40}\][*`]*+\s*+)*+)"
)
_DASH = r"[*`]*+\s*+(?:[-–—~]|\.\.++|…|to|through)\s*+[*`]*+"
_DEPENDS = re.compile(
    r"(?i:\bdepends(?:\s+on|:)|\bblocked\s+by"
    rf"|\bdependencies:)[*_:\s]*+(?:tasks?\s+)?((?:(?:[\s,;/&+*`\[\]]|and\b|{_DASH}(?=T[0-9])"
    rf"|(?<=[0-9])[-–][0-9]++|\([^()]{{0,80}}\))*+{_TASK}(?:[-–][0-9]{{3}})?)++)"
)
_STORY = re.compile(
    r"(?i)\b(?:user stor(?:y|ies) *|US)([0-9]{1,4}[a-z]?)\b((?: *(?:,|&|\+|and) *[0-9]{1,4}\b)*)"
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
    requirements = _Ids(requirement_ids, rf"(?:{'|'.join(sorted(prefixes))})-[0-9]{{1,5}}[a-z]?")
    has_stories = any(name.startswith("US") for name in requirement_ids)
    tasks = []
    for task, tags, headings in drafts:
        phases = (list(_stories(each.text)) for each in reversed(headings) if each.level > 1)
        stories = list(_stories(tags)) or next(filter(None, phases), [])
        lists = [
            text.slice(*each.span(1))
            for text in task.prose
            for each in _DEPENDS.finditer(without_link_targets(text.value))
        ]
        is_parallel = "[P]" in tags.value or "[P] " + task.id in document.lines[task.span.line - 1]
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
            yield _Draft(task, box.text.slice(*lead.span("tags")), tuple(headings))
        elif block.level:
            headings = [*(each for each in headings if each.level < block.level), block]
        elif nearly := (box and re.match(r"[*_`]*((?:t|[Tt][-_ ])[0-9]{3})\b", box.text.value)):
            message = f"{nearly[1]} was not read as a task. Write its id as T{nearly[1][-3:]}."
            misses.append(NearMiss(block.text.lines()[0].span(), message, nearly[1]))


def _stories(text: Text) -> Iterator[Reference]:
    for match in _STORY.finditer(text.value):
        yield Reference(f"US{match[1]}", text.span(match.start(), match.end(1)))
        for more in re.compile("[0-9]+").finditer(text.value, *match.span(2)):
            yield Reference(f"US{more[0]}", text.span(*more.span()))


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
        return Reference(self._spelling.get(_sort_key(written), written), text.span(*match.span(group)))


def _sort_key(name: str) -> str:
    """The same for FR-1 and FR-001."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(6), name)
