"""Reads a Kiro feature into the model."""

import re

from specplumb.formats.kiro.criteria import Criteria
from specplumb.formats.kiro.design import citations_in, named_in
from specplumb.formats.kiro.model import KiroFeature, Property
from specplumb.formats.kiro.tasks import kiro_tasks, with_shadowed_criteria
from specplumb.model.elements import Reference, Task
from specplumb.readers.doubts import named_but_undefined, repeats_in_other_chapters
from specplumb.readers.feature_folder import FeatureFolder
from specplumb.readers.ids import family_of
from specplumb.readers.loader import Loader
from specplumb.readers.sections import open_questions
from specplumb.readers.tasks.links import Tracer
from specplumb.readers.tasks.plan import Plan
from specplumb.readers.vocabulary import Vocabulary
from specplumb.syntax.markdown import Document

_CRITERION_LINE = r"^#+ (?:Requirement|要件) ?[0-9]|^[0-9][0-9.]* .*\b(?i:shall)\b"


def read(loader: Loader) -> KiroFeature:
    folder = FeatureFolder(loader, ("requirements.md", "bugfix.md"), _CRITERION_LINE)
    criteria = Criteria(parses_sentences=not loader.is_skimming)
    for source in folder.requirements:
        if criteria.requirements:  # bugfix.md replaces the requirements, and numbers from 1.1 again
            loader.account_for(source, "")
        else:
            criteria.read(source)
    ids, groups = [each.id for each in criteria.requirements], [each.id for each in criteria.groups]
    vocabulary = Vocabulary(
        ids, groups, criteria.aliases, lambda name: folder.defined_elsewhere(name, ids + groups)
    )

    members = set(ids)
    # Below headings such as REQ-UI-001 with plain bullets, nothing says what 4.1 is.
    has_no_such_numbers = sum(bool(family_of(each)) for each in criteria.uncounted) * 2 > len(groups)

    # Where numbering starts again, a task may mean the later run.
    renumbered = {each.partition("#")[0] for each in groups if "#" in each[1:]} - set(groups)

    def is_in_doubt(reference: Reference) -> bool:
        """Its author may have counted what has no numbers."""
        group = reference.id.rpartition(".")[0]
        if vocabulary.meaning(reference.id.rstrip("abcdefgh")) in members or group in members:
            return True  # a clause of a criterion
        return (
            vocabulary.meaning(group) in criteria.uncounted
            or (criteria.counts_headings and group not in vocabulary)
            or (bool(group) and not family_of(group) and has_no_such_numbers)
            or group in renumbered
            or criteria.may_be_added(reference.id)
            or _is_said_to_be_foreign(reference.id, folder.task_lists)
        )

    tracer = Tracer(vocabulary, criteria.words, text=folder.text, is_in_doubt=is_in_doubt)
    plan = Plan(folder.task_lists, tracer, loader.settings.words, every_box=True)
    misses = criteria.near_misses + folder.stray_boxes()
    tasks = with_shadowed_criteria(kiro_tasks(plan, folder.task_lists, misses), members)
    design = folder.document("design.md")
    citations = tuple(citations_in(design, tracer)) if design else ()
    properties: tuple[Property, ...] = ()
    mentions: tuple[tuple[int, Reference], ...] = ()
    named: frozenset[str] = frozenset()
    if design and citations and not loader.is_skimming:
        from specplumb.formats.kiro.properties import properties_in, property_mentions

        named = named_in(design, citations, tracer)
        properties = properties_in(design, citations)
        mentions = tuple(property_mentions(tasks)) if properties else ()
    traces = [each for holder in (tasks, citations) for one in holder for each in one.traces]
    repeats = repeats_in_other_chapters(folder.requirements, [*criteria.groups, *criteria.requirements])
    return KiroFeature(
        **folder.basics(),
        requirements=tuple(criteria.requirements),
        tasks=tasks,
        elements=(*criteria.groups, *folder.borrowed.values()),
        near_misses=tuple(misses),
        other_prose=tuple(each for document in folder.requirements for each in open_questions(document)),
        citations=citations,
        properties=properties,
        property_mentions=mentions,
        named_in_design=named,
        removals=tuple(criteria.removals),
        miscounted=frozenset(criteria.miscounted),
        uncounted=frozenset(criteria.uncounted),
        doubtful=plan.doubtful | criteria.chapters | repeats,
        sketched=named_but_undefined(folder, traces, vocabulary),
        echoes=plan.echoes,
        remarked=plan.remarked() | _through_properties(tasks, properties, mentions),
        traces_all=plan.traces_all,
        opts_out_of_tracing=bool(tasks) and not any(each.is_sure for task in tasks for each in task.traces),
    )


def _through_properties(
    tasks: tuple[Task, ...], properties: tuple[Property, ...], mentions: tuple[tuple[int, Reference], ...]
) -> frozenset[str]:
    """A task that names only a property leaves it to the design to say which criteria that covers."""
    named = {each.id for index, each in mentions if each.is_sure and not tasks[index].traces}
    return frozenset(one.id for each in properties if each.id in named for one in each.validates)


def _is_said_to_be_foreign(name: str, task_lists: list[Document]) -> bool:
    """Somewhere the plan says whose it is: "9.5 (billing-rules)", "9.5 (from …)" or "11 (Property 11)"."""
    folder, name = r"[a-z0-9]++(?:(?:-[a-z0-9]++)++(?: spec)?| spec)", re.escape(name)
    qualified = (
        rf"(?<![0-9.]){name}(?:, ?[0-9.]++)*+ ?[(（](?:{folder}|from [^()\n]{{1,60}}|\w++ {name})[)）]"
    )
    return any(re.search(qualified, each.source) for each in task_lists)
