"""What Spec Kit adds to a task: its story, from a tag or its phase, its turn, and `[P]`."""

import re
from collections.abc import Iterator

from specplumb.formats.speckit import FILES
from specplumb.formats.speckit.sharing import knowingly_shared
from specplumb.formats.speckit.stories import StoryFinder
from specplumb.model.elements import Reference, Task
from specplumb.model.text import Text
from specplumb.readers.ids import family_of
from specplumb.readers.paths import changed_files
from specplumb.readers.tasks.draft import TaskDraft
from specplumb.readers.tasks.plan import Plan
from specplumb.readers.translations import STORY
from specplumb.sources.paths import basename, parent
from specplumb.syntax.markdown import Document

_NEEDS_NO_STORY = re.compile(r"(?i)set-?up|foundation|polish|cross-cutting|infrastructure|final")
_ONLY_PREPARES = re.compile(r"(?i)foundational.*(?:block|bloque|pr[eé]r+equis)")
_ONLY_ORDERED = re.compile(
    rf"""(?xi) \b (?: blocks | blocking | before | after | depends[ ]on | prerequisites?[ ](?:for|of) ) :? [ ]
    (?:{STORY}) [ ]* [0-9] [^()]*"""
)
"""A phase does not deliver the stories that it only comes before or after."""
_NO_STORY = "US0"
"""Unless the spec has such a story, it tags the work that belongs to none."""
_STORY_FIELD = re.compile(rf"(?xim) ^[*_]* (?:{STORY}) [*_]*[:：] (.*)")
_DOCUMENTS = (
    *FILES,
    "research.md",
    "design.md",
    "data-model.md",
    "quickstart.md",
    "requirements.md",
    "contracts/",
)


def speckit_tasks(plan: Plan, find_stories: StoryFinder, has_stories: bool) -> Iterator[Task]:
    of_phase: dict[tuple[str, int], list[Reference]] = {}

    def inherited(draft: TaskDraft) -> list[Reference]:
        """Those of the nearest heading that names any."""
        for heading in reversed(draft.headings):
            place = heading.text.path, heading.line
            if place not in of_phase:
                is_theirs = heading.level > 1 and not _ONLY_PREPARES.search(heading.text.value)
                named = find_stories(heading.text) if is_theirs else []
                delivered = (each for each in named if not _is_in_order(each, heading.text))
                of_phase[place] = [each._replace(form="implied") for each in delivered]
            if of_phase[place]:
                return of_phase[place]
        return []

    own_tags = _in_legend(plan.drafts)
    is_of_another = bool(plan.drafts) and _is_titled_for_another_feature(plan.drafts[0].document)

    def doubted(reference: Reference) -> Reference:
        is_defined_apart = is_of_another or reference.id in own_tags or reference.id == _NO_STORY
        is_in_doubt = is_defined_apart and reference.id not in plan.tracer.vocabulary
        return reference._replace(is_sure=False) if is_in_doubt else reference

    all_tagged = {
        each.id for draft in plan.drafts if "[" in draft.tags.value for each in find_stories(draft.tags)
    }
    shared = knowingly_shared(plan.drafts) if plan.drafts else set()
    turn, last_run = 0, None
    for draft, task, _ in plan.tasks():
        tags = draft.tags
        # Tasks are done in turn, but for a run of [P] tasks under one heading.
        run = draft.headings[-1:] if "[P]" in tags.value else None
        turn, last_run = turn + (run is None or run != last_run), run
        tagged = find_stories(tags) if "[" in tags.value else []
        tagged = tagged or [each for text in task.prose[1:] for each in _in_story_field(text, find_stories)]
        of_heading = inherited(draft)
        # "Phase 3: User Stories 1 and 6" delivers both, though its tasks are tagged with the first.
        if tagged and len(of_heading) > 1 and any(each.id == tagged[0].id for each in of_heading):
            tagged += [each for each in of_heading if each.id not in all_tagged]
        stories = tagged or of_heading or _spelt_out_in(task.prose[0], find_stories)
        # The finder has read the tags and the headings, and knows their ranges and lists.
        # Beside a story of its own, "added in US2" tells what it does not deliver.
        others = (
            each
            for each in task.traces
            if family_of(each.id) != "US"
            or (
                _is_in_text(each, task, tags, stories)
                and not any(_is_in_order(each, heading.text) for heading in draft.headings[-1:])
                and (each.is_sure or not stories or each.id not in plan.tracer.vocabulary)
            )
        )
        phases = (each.text.value for each in draft.headings if each.level > 1)
        task = task._replace(
            traces=tuple(map(doubted, (*stories, *others))),
            needs_trace=has_stories and not any(map(_NEEDS_NO_STORY.search, phases)),
            turn=turn,
            known_by=task.title if draft.lead is None else None,
        )
        if "[P]" in tags.value and task.id not in shared:
            line = draft.headings[-1].line if draft.headings else 1
            files = tuple(changed_files(task.prose[0], _DOCUMENTS))
            task = task._replace(files=files, parallel_group=f"[P] in the section at line {line}")
        yield task


def _is_in_order(reference: Reference, heading: Text) -> bool:
    order = _ONLY_ORDERED.search(heading.value)
    span = heading.span(*order.span()) if order else None
    return (
        span is not None
        and span.path == reference.span.path
        and span.start <= reference.span.start < span.end
    )


def _is_titled_for_another_feature(plan: Document) -> bool:
    """As "Tests for 001-lending" in feature 003, whose tasks then cite the ids of that one."""
    named = re.search(r"\b(?:for|of) `?([0-9]{3})-[A-Za-z]", plan.blocks[0].text.value)
    own = re.match("[0-9]{3}", basename(parent(plan.path)))
    return bool(plan.blocks[0].level == 1 and named and own and named[1] != own[0])


def _in_legend(drafts: list[TaskDraft]) -> list[str]:
    """As "- **[US4]**: the export", which gives a tag a meaning that the spec need not have."""
    return re.findall(
        r"(?m)^[-*] [*`]*\[(US[0-9]+)\][*`]*[:：] ", drafts[0].document.source if drafts else ""
    )


def _spelt_out_in(title: Text, find_stories: StoryFinder) -> list[Reference]:
    """As in "Test User Story 1 on its own"."""
    found = find_stories(title) if "tory " in title.value or "tories " in title.value else []
    return [each._replace(is_sure=False) for each in found if " " in each.written]


def _in_story_field(text: Text, find_stories: StoryFinder) -> list[Reference]:
    field = _STORY_FIELD.search(text.value)
    return find_stories(text.slice(*field.span(1))) if field else []


def _is_in_text(reference: Reference, task: Task, tags: Text, stories: list[Reference]) -> bool:
    """Or is in a matrix, which counts for a task with no story."""
    is_found = any(each.span.start == reference.span.start for each in stories)
    return not stories or (tags.span().end <= reference.span.start <= task.extent.end and not is_found)
