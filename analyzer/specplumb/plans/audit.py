"""A Citadel workspace's findings, by how soon they need mending."""

from typing import Literal, NamedTuple, get_args

from specplumb.model.finding import Finding
from specplumb.model.unit import Unit

Priority = Literal["CRITICAL", "HIGH", "MEDIUM", "LOW"]
PRIORITIES: tuple[Priority, ...] = get_args(Priority)

_OF_THE_RECORDS = ("DOC1", "P5", "P6", "WORK8", "WORK9")
"""While one of these errors stands, nothing says for sure where the work is."""
_OF_FINISHED_WORK = ("GIT2", "SPEC3", "WORK9", "WORK10")
"""These warnings put in doubt work that others will build on."""


class Ranked(NamedTuple):
    priority: Priority
    finding: Finding

    @property
    def is_urgent(self) -> bool:
        return self.priority in ("CRITICAL", "HIGH")


def ranked(workspaces: list[Unit], findings: list[Finding]) -> list[Ranked]:
    under_way = {
        (unit.name, name)
        for unit in workspaces
        for task in unit.tasks
        if task.status == "started"
        for name in (task.id, *(each.id for each in task.traces))
    }
    found = (Ranked(_priority(each, (each.unit, each.subject) in under_way), each) for each in findings)
    return sorted(found, key=lambda each: (PRIORITIES.index(each.priority), each.finding.order))


def _priority(finding: Finding, is_under_way: bool) -> Priority:
    if finding.level == "error":
        return "CRITICAL" if is_under_way or finding.rule in _OF_THE_RECORDS else "HIGH"
    if finding.level == "warning":
        return "HIGH" if finding.rule in _OF_FINISHED_WORK else "MEDIUM"
    return "LOW"
