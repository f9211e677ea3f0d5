"""Keeps absorbed findings absorbed when the id in their fingerprint changes."""

from collections.abc import Iterable

from specplumb.lint.baseline import Entry
from specplumb.lint.fingerprints import finding_id, recorded_id
from specplumb.model.finding import Finding


def followed(entries: list[Entry], pairs: Iterable[tuple[Finding, Finding]]) -> list[Entry]:
    """`pairs` are the findings before and after the rename."""
    recorded = {each.id for each in entries}
    successors = {
        recorded_id(before, recorded): after
        for before, after in pairs
        if (before.identity, before.subject) != (after.identity, after.subject)
    }
    return [
        each._replace(id=finding_id(after), subject=after.subject)
        if (after := successors.get(each.id))
        else each
        for each in entries
    ]
