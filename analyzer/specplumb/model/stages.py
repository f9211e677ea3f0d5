"""The stages of a spec, and the words by which its folder or its own status sets it aside."""

import re
from typing import Literal

Closure = Literal["", "paused", "archived", "rejected"]
Stage = Literal["draft", "planned", "in progress", "done", "paused", "archived", "rejected", "unknown"]

_FOLDERS: dict[str, Closure] = {
    **dict.fromkeys(("archive", "archived", "done", "completed"), "archived"),
    **dict.fromkeys(("rejected", "abandoned", "cancelled", "canceled", "superseded", "obsolete"), "rejected"),
}
_STATED = r"""(?xi) \W* (?:
      (?P<archived> archived )
    | (?P<rejected> rejected | abandoned | cancell?ed | superseded | obsolete | withdrawn | deprecated )
    | (?P<paused> paused | on[ -]hold | deferred | parked | postponed ) ) \b
"""


def closure_by_folder(path: str) -> Closure:
    folders = (each.strip("_.").lower() for each in reversed(path.split("/")[:-1]))
    return next((_FOLDERS[each] for each in folders if each in _FOLDERS), "")


def closure_by_status(status: str) -> Closure:
    match = re.match(_STATED, status) if status else None  # compiling it would slow every check
    closures: tuple[Closure, ...] = ("archived", "rejected", "paused")
    return next((each for each in closures if match and match[each]), "")
