"""Which findings a change brought."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, TypeVar

from specplumb.model.finding import Finding
from specplumb.model.levels import RANK

if TYPE_CHECKING:
    from specplumb.model.unit import Unit

_Key = TypeVar("_Key")
_MOST_TITLES = 20


def without_old(findings: list[Finding], earlier: list[Finding]) -> list[Finding]:
    """Each earlier finding excuses one with its identity, unless that has grown more severe."""
    room = Counter((each.rule, each.identity, RANK[each.level]) for each in earlier)
    # Among repeats, prefer the one that reads and stands as it did.
    unmoved = {(each.message, each.span.column) for each in earlier}
    new = []
    for finding in sorted(findings, key=lambda each: (each.message, each.span.column) not in unmoved):
        keys = [
            (finding.rule, finding.identity, rank) for rank in range(RANK[finding.level], RANK["error"] + 1)
        ]
        if key := next((each for each in keys if room[each] > 0), None):
            room[key] -= 1
        else:
            new.append(finding)
    return new


def without_moved(
    findings: list[Finding], earlier: list[Finding], old_paths: Mapping[str, str]
) -> list[Finding]:
    """An identity may hold the name of a folder within the unit, which a renamed file has left."""
    room = Counter((each.rule, each.level, each.span.path, each.subject) for each in earlier)
    return _beyond(
        room, findings, lambda each: (each.rule, each.level, old_paths.get(each.span.path, ""), each.subject)
    )


def without_handed_over(
    findings: list[Finding], earlier: list[Finding], present: list[Finding], recoded: set[str]
) -> list[Finding]:
    """A fault of an id is as old as it was when only its task has another title, or its line another task.

    So is any in the `recoded` files: identities change when one stops or starts being valid UTF-8.
    """

    def fault(finding: Finding) -> tuple[str, ...]:
        name = finding.identity.rpartition("\n")[2] if finding.rule == "P1" else finding.message
        return finding.rule, finding.level, finding.span.path, name

    loose = [each for each in earlier if each.rule in ("P1", "P2", "P5", "P6") or each.span.path in recoded]
    gone = without_old(loose, present)
    return _beyond(Counter(map(fault, gone)), findings, fault)


def _beyond(room: Counter[_Key], findings: list[Finding], key_of: Callable[[Finding], _Key]) -> list[Finding]:
    """Those for which no earlier finding with their key is left."""
    new = []
    for finding in findings:
        if room[key := key_of(finding)] > 0:
            room[key] -= 1
        else:
            new.append(finding)
    return new


def without_renamed(
    findings: list[Finding], earlier: list[Finding], before: "Unit", after: "Unit"
) -> list[Finding]:
    """An element keeps its old faults under a new id, if its title shows that it is the same."""

    def lost(side: "Unit", other: "Unit") -> dict[tuple[str, str, str], str]:
        named = (each for each in side.symbols if each.title and not each.positional)
        return {
            (each.kind, each.scope, each.title): each.id
            for each in named
            if not other.table.find(each.id, each.scope, each.space)
        }

    old_ids, new_ids = lost(before, after), lost(after, before)
    names = {old_ids[each]: new_ids[each] for each in old_ids.keys() & new_ids.keys()}
    renamed = (
        (each, re.sub(r"[\w.-]+", lambda word: names.get(word[0], word[0]), each.identity))
        for each in earlier
    )
    return without_old(
        findings, [each._replace(identity=now) for each, now in renamed if now != each.identity]
    )


def without_retitled(
    findings: list[Finding], earlier: list[Finding], before: "Unit", after: "Unit"
) -> list[Finding]:
    """Where titles are the ids, those that take the place of others take over their faults."""
    from difflib import SequenceMatcher

    places: dict[tuple[bool, str, str], int] = {}
    old_titles, new_titles = before.titles_by_file(), after.titles_by_file()
    for path in {each.span.path for each in findings} & old_titles.keys() & new_titles.keys():
        was, now = old_titles[path], new_titles[path]
        for kind, first, end, start, stop in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
            if kind == "replace":
                places |= {(True, path, each): first for each in was[first:end] if each not in now}
                places |= {(False, path, each): first for each in now[start:stop] if each not in was}

    def fault(finding: Finding, is_old: bool = False) -> tuple[str, str, str, int | None]:
        path = finding.span.path
        return finding.rule, finding.level, path, places.get((is_old, path, finding.subject))

    subjects: dict[object, list[str]] = {}
    for each in earlier:
        if (key := fault(each, is_old=True))[-1] is not None:
            subjects.setdefault(key, []).append(each.subject)

    def likeness(finding: Finding) -> float:
        olds = subjects.get(fault(finding), [])[:_MOST_TITLES]
        return max((SequenceMatcher(None, each, finding.subject).quick_ratio() for each in olds), default=0)

    room = Counter({key: len(each) for key, each in subjects.items()})
    return _beyond(room, sorted(findings, key=likeness, reverse=True), fault)


def in_every_comparison(by_parent: list[tuple[Finding, ...]]) -> tuple[Finding, ...]:
    """In a merge, what differs from one parent alone is the other branch's doing."""
    first, *others = by_parent
    identities = [{(each.rule, each.identity) for each in findings} for findings in others]
    return tuple(each for each in first if all((each.rule, each.identity) in seen for seen in identities))
