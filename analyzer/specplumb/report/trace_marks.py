"""How the drawings of a trace show where a requirement or a task stands."""

from typing import NamedTuple

from specplumb.model.elements import Requirement, Task
from specplumb.model.schedule import Schedule

WORDS = {
    "done": "done",
    "ready": "ready",
    "caveat": "ready with a caveat",
    "waiting": "waiting",
    "open": "open",
    "optional": "optional",
    "cancelled": "cancelled",
    "gap": "no task",
}
"""By the name of each mark. All are the schedule's states but `caveat`, which is `ready` with a remark."""
_OF_REQUIREMENTS = {"optional": "only optional tasks deliver it", "cancelled": "its tasks are cancelled"}


class Mark(NamedTuple):
    name: str = ""
    remark: str = ""


def mark_of(element: Requirement | Task, schedule: Schedule) -> Mark:
    if isinstance(element, Requirement):
        state = schedule.of_requirement(element)
        return Mark(state, _OF_REQUIREMENTS.get(state, ""))
    standing = schedule.of(element)
    return Mark(
        "caveat" if standing.state == "ready" and standing.remark else standing.state, standing.remark
    )
