"""The task lists of a feature, read into tasks. Each format adds what is its own."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from specplumb.model.elements import Reference, Task
from specplumb.model.symbols import Link, links_from
from specplumb.model.text import Span, Text
from specplumb.readers.id_lists import Cited, IdListReader
from specplumb.readers.ids import family_of, loose_form
from specplumb.readers.labels import Labelled, has_links, labelled_values, names_tasks
from specplumb.readers.sections import extent_of, prose_of
from specplumb.readers.status import hold_in
from specplumb.readers.tasks.dependencies import dependencies, with_learnt_labels
from specplumb.readers.tasks.draft import TaskDraft
from specplumb.readers.tasks.links import Tracer, labelled_in, opens_its_line
from specplumb.readers.tasks.matrices import mapped_traces
from specplumb.readers.tasks.outline import Outline
from specplumb.readers.tasks.repeats import without_repeats
from specplumb.readers.translations import REQUIREMENT_WORD, TASK
from specplumb.readers.vocabulary import Vocabulary
from specplumb.settings import WordLists
from specplumb.sources.paths import basename
from specplumb.syntax.inline import plain
from specplumb.syntax.markdown import Document

_ON_REQUIREMENTS = re.compile(rf"(?xi) {REQUIREMENT_WORD} (?![a-z])")
_EVERYTHING = re.compile(
    r"(?i)[\s*_`(]*+(?:(?:alle?|every|tod[oa]s|tous|toutes|все|tất cả|tüm|semua)(?![^\W_])"
    r"|全|すべて|所有|모든|전체)"
)


class Plan:
    def __init__(
        self,
        documents: list[Document],
        tracer: Tracer,
        words: WordLists,
        every_box: bool,
        also_maps: Iterable[Document] = (),
    ) -> None:
        """The main list comes first. A table in `also_maps` may set tasks against requirements too."""
        self._matrices = [*documents[:1], *also_maps]
        self.tracer = tracer
        self._words = words
        self._by_section: dict[int, Cited] = {}
        self.traces_all: Span | None = None
        """Where a task says "Requirements: All"."""
        self.drafts: list[TaskDraft] = []
        for document in documents:
            tracer.learn(document.blocks)
            outline = Outline(document, tracer, every_box)
            drafts = without_repeats(outline.drafts)
            self.drafts += self._additions(drafts) if self.drafts else drafts

    @property
    def doubtful(self) -> frozenset[Span]:
        return frozenset(each.span for each in self.drafts if each.is_doubtful)

    @property
    def echoes(self) -> tuple[Link, ...]:
        """A matrix mostly repeats what the tasks say, and only the rest becomes a trace."""
        return tuple(links_from((each for mapped in self._mapped.values() for each in mapped), "repeats"))

    def remarked(
        self, saying: str = "", also: Callable[[Text], list[Reference]] = lambda text: []
    ) -> frozenset[str]:
        """The requirements that the main list names apart from its tasks, in words that match `saying`.

        `also` finds those that are spelt out, such as "User Story 3".
        """
        if not self.drafts:
            return frozenset()
        taken = {block.line for draft in self.drafts for block in draft.blocks}
        notes = prose_of([each for each in self.drafts[0].document.blocks if each.line not in taken])
        notes = tuple(text for text in notes if re.search(saying, text.value))
        cited = (self.tracer.cited(labelled_values(text), [text]) for text in notes)
        on_requirements = (text.value for text in notes if _ON_REQUIREMENTS.search(text.value))
        numbers = (name for text in on_requirements for name in re.findall(r"[0-9]+\.[0-9]+", text))
        spelt_out = (each.id for text in notes for each in also(text))
        return frozenset([*(each.id for found in cited for each in found.traces), *numbers, *spelt_out])

    def tasks(self) -> Iterator[tuple[TaskDraft, Task, list[Labelled]]]:
        labelled = [(draft, labelled_in(draft)) for draft in self.drafts]
        labelled = with_learnt_labels(labelled, lambda: self._task_list, self.tracer.names_requirements)
        blockers: dict[str, list[Reference]] = {}
        for draft, values in labelled:
            for value in (each.value for each in values if each.kind == "blocks"):
                for each in self._task_list(value).traces:
                    blocker = Reference(draft.id, each.span, each.written or each.id, "implied")
                    blockers.setdefault(each.id, []).append(blocker)
        for draft, values in labelled:
            task = self._task(draft, values)
            if draft.id in blockers:
                named = {draft.id, *(each.id for each in task.depends)}
                more = (each for each in blockers[draft.id] if each.id not in named)
                task = task._replace(depends=(*task.depends, *more))
            yield draft, task, values

    def _additions(self, drafts: list[TaskDraft]) -> list[TaskDraft]:
        """What a further file adds: nothing if it repeats many ids, as a summary or a translation does."""
        known = {loose_form(each.id): each for each in reversed(self.drafts)}
        written = [
            each
            for each in drafts
            if each.lead
            and each.form in ("box", "heading")
            and names_tasks(each.lead.match["word"] or "task")
        ]
        title = next((each for each in written[:1] if each.blocks[0].level == 1 and family_of(each.id)), None)
        if title and loose_form(title.id) in known:  # a file of its own for one task
            known[loose_form(title.id)].echoes.append(title)
            return []
        new = [each for each in written if loose_form(each.id) not in known]
        if len(new) * 4 >= len(written) * 3:  # the main list may be an index, with a line for each file
            return new
        # A plan of its own numbers from 1 again, and has numbers or traces that the first has not.
        boxes = [each for each in written if each.box and not family_of(each.id)]
        if (
            len(boxes) < len(written)
            or (all(loose_form(each.id) in known for each in boxes) and not self._trace_others(boxes, known))
            or boxes[0].id != "1"
        ):
            return []
        run = f"#{basename(boxes[0].span.path).removesuffix('.md').replace('.', '-')}"
        return [replace(each, id=each.id + run, run=each.run + run) for each in boxes]

    def _trace_others(self, drafts: list[TaskDraft], known: dict[str, TaskDraft]) -> bool:
        """Whether most have traces, and none of those of the known task with the same number."""

        def traces(draft: TaskDraft) -> set[str]:
            return {each.id for each in self.tracer.cited(labelled_in(draft)).traces}

        pairs = ((traces(each), traces(known[loose_form(each.id)])) for each in drafts)
        return sum(bool(own) and own.isdisjoint(other) for own, other in pairs) * 2 > len(drafts)

    def _of_section(self, draft: TaskDraft) -> Cited:
        """The traces in a heading or a line below it hold for each task there that has none of its own."""
        if id(draft.preamble) not in self._by_section:
            values = [each for block in draft.preamble for each in labelled_values(block.text)]
            heading = [each.text for each in draft.headings[-1:] if each.level > 1]
            if not heading:  # the file's introduction names requirements in passing
                values = list(filter(opens_its_line, values))
            values += [each for text in heading for each in labelled_values(text)]
            cited = self.tracer.cited([each for each in values if _is_only_a_list(each)], heading)
            if not cited.traces:  # a phase's line may stand above a heading such as "Implementation"
                outer = (each for block in draft.outer_preamble for each in labelled_values(block.text))
                cited = self.tracer.cited(list(filter(_is_only_a_list, outer)))
            self._by_section[id(draft.preamble)] = cited
        return self._by_section[id(draft.preamble)]

    @cached_property
    def _mapped(self) -> dict[str, list[Reference]]:
        mapped: dict[str, list[Reference]] = {}
        for document in self._matrices:
            for name, reference in mapped_traces(document, self.tracer, self._task_list):
                mapped.setdefault(name, []).append(reference)
        return mapped

    @cached_property
    def _task_list(self) -> IdListReader:
        return IdListReader(Vocabulary(each.id for each in self.drafts), TASK)

    def _task(self, draft: TaskDraft, values: list[Labelled]) -> Task:
        tags = draft.tags
        opening = draft.lead.text if draft.lead else draft.title
        title = opening.slice(len(tags.value)) if not draft.row else draft.title
        below = prose_of([*draft.blocks[1:], *(block for each in draft.echoes for block in each.blocks)])
        cited = self.tracer.cited(values, [draft.row.text] if draft.row else [opening, *below])
        if all(family_of(each.id) == "US" for each in cited.traces):
            shared = self._of_section(draft)
            more = [each for each in shared.traces if not cited.traces or family_of(each.id) != "US"]
            cited = Cited(cited.traces + more, cited.ranges + shared.ranges)
        own = {each.id for each in cited.traces}
        mapped = {each.id: each for each in self._mapped.get(draft.id, ()) if each.id not in own}
        for each in values:
            if each.kind in ("traces", "validates") and _EVERYTHING.match(each.value.value):
                self.traces_all = self.traces_all or draft.span
        has_dependencies = any(each.kind in ("depends", "follows") for each in values)
        status = draft.status(self._words)
        return Task(
            draft.id,
            draft.span,
            draft.row.text.span() if draft.row else extent_of(draft.document, draft.blocks),
            plain(without_links(title)),
            status=status,
            held="" if status == "done" else hold_in((title, *below), self._words),
            optional=draft.optional,
            traces=(*cited.traces, *mapped.values()),
            ranges=tuple(cited.ranges),
            depends=tuple(dependencies(draft, values, self._task_list)) if has_dependencies else (),
            prose=(title, *(each for each in below if each.path == title.path)),
        )


def _is_only_a_list(value: Labelled) -> bool:
    """A phase's "Purpose" may name a requirement among other things, and few of its tasks deliver that."""
    if value.kind == "unknown":
        return not re.search(r"[a-z]{4}|[^\W\x00-\x7f]{4}|[(（]", value.value.value.partition("\n")[0])
    return value.kind != "mentions"


def without_links(title: Text) -> str:
    """The title of a task whose labelled lines follow it with no blank line between."""
    return title.value.partition("\n")[0] if "\n" in title.value and has_links(title) else title.value
