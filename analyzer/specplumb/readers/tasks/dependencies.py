"""The tasks that a task depends on."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator

from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.id_lists import IdListReader
from specplumb.readers.ids import family_of
from specplumb.readers.labels import Labelled
from specplumb.readers.lists import entries, without_remarks
from specplumb.readers.mentions import mentions_in
from specplumb.readers.ranges import RANGE_MARK
from specplumb.readers.tasks.draft import TaskDraft
from specplumb.readers.tasks.links import is_a_bare_number, is_of_another_feature
from specplumb.readers.translations import TASK

_HAS_WORDS = re.compile(r"(?<![A-Za-z])(?![Tt]ask)[A-Za-z]{4}")
_REMARK = re.compile(
    rf"""(?x) ; \s*+ (?=T) (?: (?:T-?)? [0-9]++ [a-z]? (?: {RANGE_MARK} | [,/&+\s] | and\b )++ )++
    (?! must | complet | done | first | (?:for|too?)\b ) [a-z]++ \s [a-z]"""
)
"""After a semicolon, ids that a verb follows are the subject of another sentence."""
_A_TASK = re.compile(r"[\s*_`\[]*+(?:(?:T|TASK)-?[0-9]|[0-9]++\.[0-9])")
_NUMBER_IN_WORDS = rf"""(?xi) (?: (?<![a-z]/) (?:{TASK}) [ ]* | (?<=[(（]) (?=[0-9]++\.[0-9]++[)）]) )
    (?P<ids> [0-9]++ (?:\.[0-9]++)*+ (?: [-–〜・/] [0-9]++ (?:\.[0-9]++)*+ )*+ )"""
_ONLY_KIN = re.compile(
    r"rela[tcç]|see|ref|replac|supersed|parent|source|origin|note|was|from|関連|[相关關]|관련"
    r"|expect|valid|test|verif|cover|accept|success|check|design|propert|section|version|estimat|設計|设计|属性"
)
_NOT_NEEDED = re.compile(
    r"""(?xi) \b(?: no | none | not | nothing | n/a | parallel\w* | independent\w* | alongside | blocks?
                  | blocking | before | except | optional\w* | enables? | unblocks? | without | instead
                  | same[ ]file | nenhuma? | ninguna? | aucune? | keine | paralel\w+ | нет )\b
        | なし | 不要 | [並并][列行] | [无無] | 없음 | 병렬 | → | -> | [0-9][ ]depends"""
)


def with_learnt_labels(
    labelled: list[tuple[TaskDraft, list[Labelled]]],
    tasks: Callable[[], IdListReader],
    is_trace: Callable[[Labelled], bool],
) -> list[tuple[TaskDraft, list[Labelled]]]:
    """A label that no list has gives dependencies if it names only earlier tasks, time after time."""
    places = {draft.id: at for at, (draft, _) in enumerate(labelled)}
    looks_back: dict[str, list[bool]] = {}
    for at, (_, values) in enumerate(labelled):
        for value in values:
            is_of_tasks = value.kind == "unknown" and _A_TASK.match(value.value.value) and not is_trace(value)
            if is_of_tasks and not (_NOT_NEEDED.search(value.name) or _ONLY_KIN.search(value.name)):
                named = [places.get(each.id, at) for each in tasks()(value.value).traces]
                looks_back.setdefault(_stem(value.name), []).append(bool(named) and max(named) < at)
    learnt = {name for name, uses in looks_back.items() if sum(uses) >= max(3, len(uses) * 0.8)}

    def is_learnt(value: Labelled) -> bool:
        return value.kind == "unknown" and _stem(value.name) in learnt

    return [
        (draft, [each._replace(kind="follows") if is_learnt(each) else each for each in values])
        for draft, values in labelled
    ]


def _stem(label: str) -> str:
    """The same for its singular and its plural."""
    return label[:8].rstrip("aeinrs")


def dependencies(draft: TaskDraft, values: list[Labelled], tasks: IdListReader) -> Iterator[Reference]:
    """A list of dependencies may name libraries and requirements too, which are of no task's series."""
    vocabulary = tasks.vocabulary
    for value in values:
        if value.kind == "follows":
            found = (*tasks(value.value).traces, *_numbers_in_words(value.value, tasks))
            named = {
                each.id: each for each in found if each.id in vocabulary and each.id != draft.id
            }.values()
            yield from (each._replace(is_sure=False) for each in named)
        for each in _needed(value.value, tasks) if value.kind == "depends" else ():
            if each.id + draft.run in vocabulary:
                each = each._replace(id=each.id + draft.run, written=each.written or (draft.run and each.id))
            is_in_passing = each.form == "range" and each.id == draft.id
            if each.id not in vocabulary and vocabulary.is_of_another_series(each.id):
                continue
            if family_of(each.id) in vocabulary.families and not (
                is_in_passing or is_of_another_feature(each, value.value)
            ):
                yield each


def _needed(value: Text, tasks: IdListReader) -> list[Reference]:
    """Those that are listed, and those of an entry that is put in words: "all screens (T019-T022)"."""
    if remark := _REMARK.search(value.value):
        value = value.slice(0, remark.start())
    listed = tasks(value).traces
    line = value.slice(0, len(value.value.partition("\n")[0]))
    if _HAS_WORDS.search(without_remarks(line.value)):  # "10,000 rows" is not T010
        listed = [each for each in listed if not (family_of(each.id) and is_a_bare_number(each))]
    places = [each.span.start for each in listed]
    is_denied = False
    for entry in entries(line):
        is_denied = _NOT_NEEDED.search(entry.value) is not None or (
            is_denied and "requires" not in entry.value
        )
        start, end = entry.span().start, entry.span().end
        at = bisect_left(places, start)
        if not (is_denied or (at < len(places) and places[at] < end)):
            listed += mentions_in(entry, tasks.vocabulary, frozenset()).traces
    named = {each.id for each in listed}
    return listed + [each for each in _numbers_in_words(line, tasks) if each.id not in named]


def _numbers_in_words(value: Text, tasks: IdListReader) -> Iterator[Reference]:
    """As in "the schema (task 2) and the form (4.1)", up to where the sentence ends or denies."""
    if "" not in tasks.vocabulary.families:
        return
    sentence = re.split(r"[。\n]|\.\s", value.value, maxsplit=1)[0]
    denial = _NOT_NEEDED.search(sentence)
    for match in re.finditer(_NUMBER_IN_WORDS, "" if denial else sentence):
        found = tasks(value.slice(*match.span("ids"))).traces
        yield from (each._replace(is_sure=False) for each in found if each.id in tasks.vocabulary)
