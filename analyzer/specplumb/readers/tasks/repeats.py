"""What a repeated task id is: a second definition, a report on the first, or numbering that starts again."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

from specplumb.readers.ids import family_of, stem_of
from specplumb.readers.labels import has_links
from specplumb.readers.openings import is_marked
from specplumb.readers.ranges import counted_up
from specplumb.readers.tasks.draft import TaskDraft
from specplumb.syntax.blocks import Block

_LOG = re.compile(
    r"""(?xi) \b(?: log | progress | summary | status | checklist | notes? | history | complet\w+ | remaining
                  | results? | parallel | dependenc\w+ | order | examples? | strategy | review | risks? )\b
        | 進捗 | 完了 | 进度 | 完成 | 진행 | 완료
        | 요약 | 체크리스트 | まとめ | サマリ | [总總][结結] | 汇总 | resum[eo]"""
)
_CONTINUED = re.compile(r"(?i)\W*(?:cont(?:inued|\.|'d)|part\b|続き|续)")
_POINTER = re.compile(
    r"(?i)\b(?:see|done|listed|moved) (?:above|below|to phase|in phase)|[見见][上下]|上記|前述"
)
_STRUCK_TITLE = re.compile(r"(?:\[[^\]\n]{1,12}\] ?)*+~~[^~]{10,}+~~")
_RANGE = re.compile(r"(([A-Z]+-?)[0-9]+)-(\2[0-9]+|(?<=[0-9]{3}-)[0-9]{3})")
_MOST_IN_A_HEADING = 12
"""More, as in T900-T999, only reserve the numbers."""
_NUMBERED = re.compile(r"[^0-9]{0,15}+(?!20[0-9]{2})[0-9]")
"""Early on, and not with a year."""
_LISTED_AGAIN = re.compile(
    r"(?i)\((?:shared with|same as|also in|also under) (?:US|User Story |Phase )-?[0-9]"
)
_PLACEHOLDER = re.compile(r"T[0-9]*X+|.*\.[xX]")
"""It stands for a number that is still to be given."""
_FIRST_NUMBER = re.compile(r"[01](?:\.[01])?")


def without_repeats(drafts: list[TaskDraft]) -> list[TaskDraft]:
    """The drafts that define a task. The others become echoes of those, or go."""
    firsts: dict[str, TaskDraft] = {}
    kept: list[TaskDraft] = []
    run, runs = "", 1
    ranges = _ranges(drafts)
    written = {each.id for each in drafts if id(each) not in ranges}
    for group in _without_previews(drafts):
        section = [
            each for draft in group for each in _spelt_out(draft, ranges.get(id(draft)), firsts, written)
        ]
        earlier = [firsts.get(each.id + run) for each in section]
        if not any(earlier):
            is_log = is_doubtful = False
        else:
            is_repeat = all(earlier)
            is_log = is_repeat and _is_log(section, list(filter(None, earlier)))
            is_doubtful = is_repeat and not _is_a_phase(section[0], kept)
            if not is_log and earlier[0] and earlier[0].form == section[0].form and _starts_again(section[0]):
                runs += 1
                run = f"#{runs}"
        for draft in section:
            if run and draft.id == "1" and draft.id + run in firsts:  # where lists start again, one more does
                runs += 1
                run = f"#{runs}"
            if draft.lead and not family_of(draft.id):
                draft.id, draft.run = draft.id + run, run
            first = firsts.setdefault(draft.id, draft)
            if first is draft:
                kept.append(draft)
            elif first.form != draft.form or _goes_on(first, draft):
                first.echoes.append(draft)
            elif not (is_log or _is_replaced(first, draft) or _is_a_sentence_on(first, draft)):
                draft.is_doubtful = is_doubtful or _may_be_no_clash(first, draft, written)
                kept.append(draft)
    return kept


def _may_be_no_clash(first: TaskDraft, draft: TaskDraft, written: set[str]) -> bool:
    """One task is listed in two places, the two are of different lists, or the id is no task's."""
    is_listed_again = first.headings != draft.headings and _are_alike(first.title.value, draft.title.value)
    may_differ = not family_of(draft.id) or _is_titled_as_a_log(first)
    return (
        is_listed_again
        or (may_differ and not _is_a_phase(draft, [first]))
        or _word(first) != _word(draft)
        or _is_of_another_list(first, draft)
        or _is_a_subject(draft, written)
        or _is_a_findings_label(first, draft, written)
        or _PLACEHOLDER.fullmatch(draft.id) is not None
        or _LISTED_AGAIN.search(draft.title.value) is not None
    )


def _without_previews(drafts: list[TaskDraft]) -> list[list[TaskDraft]]:
    """By section, less a report above the phases that only names some of their tasks."""
    by_section = groupby(drafts, key=lambda each: (each.headings[-1].line if each.headings else 0, each.form))
    sections = [list(group) for _, group in by_section]
    start = next((at for at, each in enumerate(sections) if _numbered_heading(each[0])), 0)
    later = {(each.id, each.form) for section in sections[start:] for each in section} if start else set()

    def is_a_preview(section: list[TaskDraft]) -> bool:
        named = [(each.id, each.form) for each in section if family_of(each.id)]
        return _is_titled_as_a_log(section[0]) and bool(named) and later.issuperset(named)

    return [each for each in sections[:start] if not is_a_preview(each)] + sections[start:]


def _is_titled_as_a_log(draft: TaskDraft) -> bool:
    return any(_LOG.search(each.text.value) for each in draft.headings if each.level > 1)


def _ranges(drafts: list[TaskDraft]) -> dict[int, tuple[str, str]]:
    """The ends of each, by its draft. Beside T001-002, T001-003 is an id in two parts, and no range."""
    found = [(each, ends) for each in drafts if (ends := _ends_of(each))]
    short = {ends for each, ends in found if each.id == "-".join(ends) and ends[1].isdigit()}
    starts = Counter(first for first, _ in short)
    are_ids = any(starts[first] > 1 or int(last) <= int(first[-3:]) for first, last in short)
    return {id(each): ends for each, ends in found if not (are_ids and ends in short)}


def _spelt_out(
    draft: TaskDraft, ends: tuple[str, str] | None, firsts: dict[str, TaskDraft], written: set[str]
) -> list[TaskDraft]:
    """`T003-T005 Add the models` defines those of the three that have no line of their own."""
    if ends is None:
        return [draft]
    names = counted_up(*ends)
    if draft.form == "heading" and len(names) > _MOST_IN_A_HEADING:
        return []
    return [replace(draft, id=name) for name in names if name not in written and name not in firsts]


def _ends_of(draft: TaskDraft) -> tuple[str, str] | None:
    first, last = draft.id, draft.lead.match["last"] if draft.lead else None
    if "-" in first and (both := _RANGE.fullmatch(first)):
        first, last = both[1], both[3]
    return (first, last) if last and stem_of(first) != first and stem_of(last) != last else None


def _is_log(section: list[TaskDraft], firsts: list[TaskDraft]) -> bool:
    """Its headings say so, or its words are the first definitions' again."""
    own = [each for each in section[0].headings if each not in firsts[0].headings]
    is_titled_so = any(_LOG.search(each.text.value) for each in own)
    if is_titled_so and not (_mostly_have_links(section) or _is_a_phase(section[0], firsts)):
        return True
    alike = sum(
        _are_alike(one.title.value, other.title.value) for one, other in zip(section, firsts, strict=True)
    )
    return alike * 2 > len(section) and not _is_a_phase(section[0], firsts)


def _mostly_have_links(section: list[TaskDraft]) -> bool:
    """A report does not cite the requirements again, task by task."""
    return sum(any(has_links(one.text) for one in each.blocks[1:]) for each in section) * 2 > len(section)


def _is_a_phase(draft: TaskDraft, earlier: list[TaskDraft]) -> bool:
    """It stands under a heading like one that the earlier tasks stand under: "Phase 9", after "Phase 8"."""
    own = _outermost(draft)
    return own is None or any(own == _outermost(each) for each in earlier[-50:] if not each.is_doubtful)


def _outermost(draft: TaskDraft) -> tuple[int, str] | None:
    heading = _numbered_heading(draft) or (draft.headings[-1] if draft.headings else None)
    return heading and (heading.level, "".join(re.findall(r"[^\W\d]+", heading.text.value)[:1]).lower())


def _numbered_heading(draft: TaskDraft) -> Block | None:
    return next(
        (each for each in draft.headings if each.level > 1 and _NUMBERED.match(each.text.value)), None
    )


def _word(draft: TaskDraft) -> str:
    """What stands before its number. Where two differ, the number may be only a part of the id."""
    return (draft.lead and draft.lead.match["word"]) or ""


def _is_of_another_list(first: TaskDraft, draft: TaskDraft) -> bool:
    """Outside the phases and in another type, the same label may count something else."""
    are_set_alike = not (first.lead and draft.lead) or first.lead.is_bold == draft.lead.is_bold
    return not (are_set_alike or _is_a_phase(draft, [first]))


def _is_a_findings_label(first: TaskDraft, draft: TaskDraft, written: set[str]) -> bool:
    """Beside tasks such as T012, each review counts its own E1 and E2."""
    is_short = re.fullmatch("[A-SU-Z][0-9]{1,2}", draft.id) is not None
    return is_short and first.headings != draft.headings and any(family_of(each) == "T" for each in written)


def _is_a_subject(draft: TaskDraft, written: set[str]) -> bool:
    """Headings such as "BUG-7 Causes" and "BUG-7 Checks" speak of one thing, if there is no other BUG."""
    stem = stem_of(draft.id)
    is_plain = draft.form == "heading" and not (draft.lead and is_marked(draft.lead))
    return (
        is_plain
        and family_of(draft.id) not in ("", "T")
        and sum(stem_of(each) == stem for each in written) == 1
    )


def _starts_again(draft: TaskDraft) -> bool:
    return _FIRST_NUMBER.fullmatch(draft.id) is not None


def _goes_on(first: TaskDraft, draft: TaskDraft) -> bool:
    """It says so, or stands in the first one's own section."""
    return _CONTINUED.match(draft.title.value) is not None or first.blocks[0] in draft.headings


def _is_a_sentence_on(first: TaskDraft, draft: TaskDraft) -> bool:
    """As "T003 blocks the rest", in a checklist."""
    is_apart = first.headings != draft.headings and not (draft.lead and is_marked(draft.lead))
    return is_apart and draft.title.value[:1].islower() and not first.title.value[:1].islower()


def _is_replaced(one: TaskDraft, other: TaskDraft) -> bool:
    """One of them is struck out, or only points at the other."""
    return any(
        (each.lead and each.lead.is_struck)
        or _STRUCK_TITLE.match(each.title.value)
        or _POINTER.search(each.title.value[:300])
        for each in (one, other)
    )


def _are_alike(one: str, other: str) -> bool:
    """By pairs of letters, so that it needs no spaces between words."""
    first, second = (set(pairwise(re.sub(r"\W", "", each[:200].lower()))) for each in (one, other))
    return len(first & second) * 10 >= min(len(first), len(second)) * 7
