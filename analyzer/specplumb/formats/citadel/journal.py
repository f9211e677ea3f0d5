"""The notes that are kept beside the work: `ACTIVE.md`, and retrospectives."""

import re
from itertools import pairwise

from specplumb.formats.citadel import values
from specplumb.model.elements import Reference
from specplumb.readers.checklists import box_of
from specplumb.readers.ids import find_ids
from specplumb.readers.loader import Loader
from specplumb.sources.paths import basename
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import means_empty

_TASK = r"(?i)(?<![a-z0-9-])TSK-[0-9]++(?:[-.][0-9]++)*+[a-z]?(?![a-z0-9])"
_OF_OTHER_WORK = r"""(?xi) ✅ | ~~
    | \b(?: complete\w* | done | finished | previous\w* | last | recent\w* | history | log | depend\w*
          | after | blocked | next | upcoming | follow\w* | notes? )\b
"""
_RETROSPECTIVE = r"(?i)\W*(?:task )?retro(?:spective)?\b"


def active_tasks(loader: Loader, path: str) -> tuple[Reference, ...]:
    """The task that opens each line of `ACTIVE.md`, but for lines and sections on past or future work."""
    document = loader.side_file(path, takes_suppressions=True)
    found: dict[str, Reference] = {}
    aside = 0  # the level of such a section's heading
    for block in document.blocks if document else ():
        if block.level and (not aside or block.level <= aside):
            aside = block.level if re.search(_OF_OTHER_WORK, _label(block.text.value)) else 0
        box = box_of(block)
        for line in () if aside or block.kind == "fence" or (box and box.done) else block.text.lines():
            first = next(find_ids(line, re.compile(_TASK), str.upper), None)
            if first and not re.search(_OF_OTHER_WORK, _label(line.value)):
                found.setdefault(first.id, first)
    return tuple(found.values())


def _label(line: str) -> str:
    """What is said of a task, without its title: the words before its id, and a closing remark."""
    before, *rest = re.split(_TASK, line, maxsplit=1)
    remark = re.search(r"(?:[(|][^(|]*[)|]|✅)\W*$", rest[0][-60:]) if rest else None
    return f"{before} {remark[0] if remark else ''}"


def tasks_looked_back_on(loader: Loader, path: str) -> tuple[str, ...]:
    """Those in a retrospective's name; failing that, those in its text."""
    if named := re.findall(_TASK, basename(path)):
        return tuple(map(str.upper, named))
    document = loader.side_file(path)
    return tuple(values.ids_in(document.source)) if document else ()


def has_retrospective(blocks: list[Block]) -> bool:
    """Whether a task's own file has such a section, with something in it."""
    return any(
        heading.level > 1
        and re.match(_RETROSPECTIVE, heading.text.value)
        and not 0 < below.level <= heading.level
        and not means_empty(below.text.value)
        for heading, below in pairwise(blocks)
    )
