"""What `new` writes: a task."""

import re

from specplumb.errors import CannotCheck
from specplumb.formats.base import Start
from specplumb.readers.ids import normal_form, stem_of
from specplumb.sources.paths import basename, parent

_WORK = ".work/03-implementation"
_ID = re.compile(r"TSK(?:-[0-9]+)+")


def files(start: Start) -> dict[str, str]:
    """The name is its title, and it follows the last task; or its id, and it joins those of its epic."""
    found = ((_ID.match(basename(path).upper()), path) for path in start.source.under(_WORK))
    tasks = {match[0]: path for match, path in found if match}
    if _ID.fullmatch(name := start.slug.upper()):
        title = "TBD"
    else:
        last = max(tasks, key=normal_form, default="TSK-1-00")
        number = last[len(stem_of(last)) :]
        name, title = f"{stem_of(last)}{int(number) + 1:0{len(number)}}", start.title
    if name in tasks:
        raise CannotCheck(f"{tasks[name]} exists already.")
    before = max((each for each in tasks if stem_of(each) == stem_of(name)), key=normal_form, default=None)
    phase = max((parent(parent(path)) for path in tasks.values()), key=normal_form, default="")
    phase = phase if phase.startswith(f"{_WORK}/") else f"{_WORK}/phase-1"
    folder = parent(tasks[before]) if before else f"{phase}/EPIC-{name.split('-')[1]}"
    return {
        start.require_free(f"{folder}/{name}.md"): f"""---
id: {name}
title: "{title}"
status: todo
requirements_addressed: []
depends_on: []
---

## Acceptance Criteria

- [ ] In the usual case, TBD
- [ ] At the limit, TBD
- [ ] On a failure, TBD

## Verification

TBD
"""
    }
