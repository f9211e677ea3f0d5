"""The tasks of `tasks.md`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.formats.speckit import FILES
from specplumb.formats.speckit.references import TASK, IdFinder, dependency_lists, stories_in
from specplumb.formats.speckit.spec import NUMBER
from specplumb.model.elements import Reference, Task
from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.readers.checklists import box_of
from specplumb.readers.ids import Lead, LeadReader
from specplumb.readers.paths import changed_files
from specplumb.readers.ranges import RANGE_MARK, counted_up
from specplumb.readers.sections import extent_of, first_line, item_blocks, prose_of, up_to
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import plain
from specplumb.syntax.markdown import Document

_lead_of = LeadReader(
    TASK,
    before=r"""
        (?:[^\w\s~*`\[]++\s*+)?                                     # an emoji
        (?:\[(?!T[0-9])[^\[\]]{1,12}\]\s*+)*+                       # tags before the id
    """,
    closing=rf"""
        (?: {RANGE_MARK} (?P<last>T[0-9]{{1,5}}) )? (?![^\W_]) [~*_`\]:.]*+ \s*+
        (?: [*`]*+ \[[^\[\]]{{1,80}}\] [*`]*+ \s*+ )*+              # tags such as [P] and [US1]
    """,
)
_NEEDS_NO_STORY = re.compile(r"(?i)set-?up|foundation|polish|cross-cutting|infrastructure|final")
_DOCUMENTS = (*FILES, "research.md", "data-model.md", "quickstart.md", "requirements.md", "contracts/")


class _Draft(NamedTuple):
    task: Task
    tags: Text
    headings: tuple[Block, ...]
    """Those that it stands under, outermost first."""

    @property
    def phases(self) -> list[Text]:
        return [each.text for each in self.headings if each.level > 1]


def read_tasks(document: Document, requirement_ids: list[str], misses: list[NearMiss]) -> tuple[Task, ...]:
    drafts = list(_drafts(document, misses))
    tasks = IdFinder([each.task.id for each in drafts], TASK)
    prefixes = {name.rpartition("-")[0] for name in requirement_ids if "-" in name} | {"FR", "NFR", "SC"}
    requirements = IdFinder(requirement_ids, rf"(?:{'|'.join(sorted(prefixes))})-{NUMBER}")
    has_stories = any(name.startswith("US") for name in requirement_ids)
    return tuple(_linked(each, tasks, requirements, has_stories) for each in drafts)


def _linked(draft: _Draft, tasks: IdFinder, requirements: IdFinder, has_stories: bool) -> Task:
    task, tags, headings = draft
    mentioned = (each for text in task.prose for each in requirements.cited(text, is_sure=False))
    lists = (each for text in (tags, *task.prose) for each in dependency_lists(text))
    task = task._replace(
        traces=(*_stories(draft), *requirements.cited(tags), *mentioned),
        depends=tuple(each for text in lists for each in tasks.cited(text)),
        needs_trace=has_stories and not any(_NEEDS_NO_STORY.search(each.value) for each in draft.phases),
    )
    if "[P]" not in tags.value:
        return task
    return task._replace(
        files=tuple(changed_files(task.prose[0], _DOCUMENTS)),
        parallel_group=f"[P] in the section at line {headings[-1].line if headings else 1}",
    )


def _stories(draft: _Draft) -> list[Reference]:
    """Its own, else those of the nearest heading that names any."""
    if own := stories_in(draft.tags):
        return own
    inherited: list[Reference] = next(filter(None, map(stories_in, reversed(draft.phases))), [])
    return [each._replace(form="implied") for each in inherited]


def _drafts(document: Document, misses: list[NearMiss]) -> Iterator[_Draft]:
    headings: list[Block] = []
    seen: set[str] = set()
    for index, block in enumerate(document.blocks):
        box = box_of(block)
        lead = _lead_of(box.text) if box else None
        if box and lead:
            below = up_to(item_blocks(document.blocks, index)[1:], _is_task)
            task = Task(
                lead.id,
                lead.span,
                extent_of(document, [block, *below]),
                plain(lead.rest.value),
                status="dropped" if lead.is_struck and not box.done else box.status,
                optional=box.optional,
                prose=(lead.rest, *prose_of(below)),
            )
            for name in _ids_defined(lead, seen):
                seen.add(name)
                yield _Draft(task._replace(id=name), box.text.slice(0, lead.match.end()), tuple(headings))
        elif block.level:
            headings = [*(each for each in headings if each.level < block.level), block]
        elif nearly := (box and re.match(r"[*_`]*([Tt][-_ ]?[0-9]{3})(?![-–]T)", box.text.value)):
            message = f"{nearly[1]} was not read as a task. Write its id as T{nearly[1][-3:]}."
            misses.append(NearMiss(first_line(block.text), message, nearly[1]))


def _is_task(block: Block) -> bool:
    box = box_of(block)
    return box is not None and _lead_of(box.text) is not None


def _ids_defined(lead: Lead, seen: set[str]) -> list[str]:
    """`T003-T005 Add the models` defines three tasks; `T001-T002 complete`, further down, defines none."""
    if not (lead.match["last"] and lead.id[1:].isdigit()):
        return [lead.id]
    return [] if lead.id in seen else counted_up(lead.id, lead.match["last"])
