"""Which findings a change brought."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeVar

from specplumb.model.finding import Finding
from specplumb.model.levels import RANK

if TYPE_CHECKING:
    from specplumb.model.unit import Unit

_Key = TypeVar("_Key")
_ALIKE, _MOST_TITLES = 0.6, 20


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
    """Where titles are the ids, a requirement keeps the faults of its own form under a new one."""
    old_titles, new_titles = before.titles_by_file(), after.titles_by_file()
    retitled = {
        (path, old): new
        for path in {each.span.path for each in findings} & old_titles.keys() & new_titles.keys()
        for old, new in _retitlings(old_titles[path], new_titles[path])
    }
    room = Counter(
        (each.rule, each.level, each.span.path, retitled.get((each.span.path, each.subject)))
        for each in earlier
        if each.rule in ("OS1", "OS2", "OS3")
    )
    return _beyond(room, findings, lambda each: (each.rule, each.level, each.span.path, each.subject))


def _retitlings(was: list[str], now: list[str]) -> Iterator[tuple[str, str]]:
    """One title in the place of one other, or much like it where several changed together."""
    from difflib import SequenceMatcher, get_close_matches

    kept = set(was) & set(now)
    for _, first, end, start, stop in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        olds, news = (
            [each for each in side if each not in kept] for side in (was[first:end], now[start:stop])
        )
        least = 0 if len(olds) == len(news) == 1 else _ALIKE
        for old in olds:
            for new in get_close_matches(old, news[:_MOST_TITLES], 1, least):
                news.remove(new)
                yield old, new


def in_every_comparison(by_parent: list[tuple[Finding, ...]]) -> tuple[Finding, ...]:
    """In a merge, what differs from one parent alone is the other branch's doing."""
    first, *others = by_parent
    identities = [{(each.rule, each.identity) for each in findings} for findings in others]
    return tuple(each for each in first if all((each.rule, each.identity) in seen for seen in identities))
