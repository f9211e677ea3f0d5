"""How much a finding weighs. Apart from `finding`, since a commit of no spec needs this and no more."""

from typing import Literal

Level = Literal["off", "note", "warning", "error"]
RANK: dict[str, int] = {"off": 0, "note": 1, "warning": 2, "error": 3}
