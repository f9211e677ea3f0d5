"""Reads a Spec Kit feature into the model."""

import re

from specplumb.formats.speckit.order_notes import unknown_tasks_in
from specplumb.formats.speckit.stories import Stories, StoryFinder, phase_titles_in, sketched_in
from specplumb.formats.speckit.tasks import speckit_tasks
from specplumb.model.elements import Reference
from specplumb.model.unit import Unit
from specplumb.readers.doubts import named_but_undefined, repeats_in_other_chapters
from specplumb.readers.feature_folder import FeatureFolder
from specplumb.readers.ids import family_of
from specplumb.readers.loader import Loader
from specplumb.readers.mentions import is_another_features
from specplumb.readers.named_requirements import USUAL_FAMILIES, NamedRequirements
from specplumb.readers.sections import prose_of
from specplumb.readers.tasks.links import Tracer
from specplumb.readers.tasks.plan import Plan
from specplumb.readers.vocabulary import Vocabulary

# The template itself names every story under "Dependencies".
_EXCUSES = (
    r"(?i)deferred|postponed|no tasks?\b|out of scope|already (?:implemented|done|built)|descoped"
    r"|(?-i:FUTURE)|\b0 tasks|(?:satisfied|covered|delivered|handled)(?: \w+ly)? (?:by|in) "
    r"|absor[bv](?:ed|id[ao])|s[ie][nm] tare[f]?as|sans tâches?|keine Aufgaben"
    r"|タスク(?:は)?なし|[无無]任[务務]"
)


def read(loader: Loader) -> Unit:
    folder = FeatureFolder(loader, ("spec.md",), r"^\W*(?:[A-Z]+-[0-9]{3}|User Story [0-9])")
    stories, named = (
        Stories(folder.requirements, folder.task_lists),
        NamedRequirements(folder.requirements, but_not=("US",)),
    )
    requirements = sorted(stories.requirements + named.requirements, key=lambda each: each.span)
    ids = [each.id for each in requirements] + [each.id for each in named.elements]
    vocabulary = Vocabulary(
        ids,
        (),
        named.aliases | stories.aliases,
        lambda name: folder.defined_elsewhere(name, ids),
        named.divisible,
    )

    def is_in_doubt(reference: Reference) -> bool:
        """The spec says that it is another feature's, or sets it off as a label where none is looked for."""
        if any(each.id == reference.id for each in named.removals):
            return False
        name = re.escape(reference.id)
        places = re.finditer(rf"\b{name}\b", folder.text)
        if any(is_another_features(folder.text, *each.span()) for each in places):
            return True
        return re.search(rf"\*\*{name}\*\*[^\n]{{0,30}}[:：]|\b{name}[*_]*[:：]", folder.text) is not None

    tracer = Tracer(vocabulary, usual=(*USUAL_FAMILIES, "US"), is_in_doubt=is_in_doubt)
    plan = Plan(folder.task_lists, tracer, loader.settings.words, every_box=False)
    find_stories = StoryFinder(vocabulary, stories.words)
    tasks = tuple(speckit_tasks(plan, find_stories, bool(stories.requirements)))
    traces = (each for task in tasks for each in task.traces)
    sketched = sketched_in(folder.task_lists[0]) if tasks else ()
    outline = folder.document("plan.md")
    prose = [text for each in folder.requirements for text in prose_of(each.blocks)]
    return Unit(
        **folder.basics(),
        requirements=tuple(requirements),
        tasks=tasks,
        elements=(*named.elements, *folder.borrowed.values()),
        near_misses=tuple(folder.stray_boxes()),
        mentioned_tasks=tuple(unknown_tasks_in(folder.task_lists[0], tasks)) if tasks else (),
        removals=(*stories.removals, *named.removals),
        doubtful=plan.doubtful
        | named.doubtful
        | repeats_in_other_chapters(folder.requirements, requirements),
        sketched=sketched + named_but_undefined(folder, traces, vocabulary),
        phase_titles=tuple(phase_titles_in(folder.task_lists[0], find_stories)) if tasks else (),
        echoes=plan.echoes,
        remarked=plan.remarked(_EXCUSES, find_stories),
        other_prose=(*prose, *(prose_of(outline.blocks[:1]) if outline else ())),
        opts_out_of_tracing=bool(tasks)
        and not any(family_of(each.id) == "US" and each.is_sure for task in tasks for each in task.traces),
    )
