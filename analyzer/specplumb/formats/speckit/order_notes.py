"""The tasks that the sections on dependencies and order name. They make no edge, but must exist."""

import re
from collections.abc import Iterator

from specplumb.model.elements import Reference, Task
from specplumb.readers.ids import loose_form, reference_at
from specplumb.readers.mentions import is_another_features
from specplumb.readers.sections import prose_of
from specplumb.syntax.markdown import Document

_TITLE = r"(?i)\W*(?:task |phase )?(?:dependenc|execution order|parallel)"
_TASK = r"(?<![\w/#.])(?<![0-9a-z]-)T[0-9]{3}(?![\w.]\w|\w)"
_IS_GONE = (
    r"(?i)~~|\b(?:removed|dropped|deleted|merged|moved|former|renumbered|superseded|was|were|if added)\b"
)


def unknown_tasks_in(plan: Document, tasks: tuple[Task, ...]) -> Iterator[Reference]:
    """T012 is known if T012a is."""
    known = {loose_form(name) for task in tasks for name in (task.id, re.sub(r"(?<=[0-9])\D.*", "", task.id))}
    owned = {line for task in tasks for line in range(task.extent.line, task.extent.end_line + 1)}
    seen: set[int] = set()
    for index, heading in enumerate(plan.blocks):
        if not (heading.level > 1 and heading.line not in seen and re.match(_TITLE, heading.text.value)):
            continue
        section = plan.section(index)
        seen.update(each.line for each in section)
        for text in prose_of([each for each in section if each.line not in owned]):
            for match in re.finditer(_TASK, text.value):
                if loose_form(match[0]) in known or re.search(_IS_GONE, text.value):
                    continue
                prefix = re.search("[A-Z]+-$", text.value[max(0, match.start() - 12) : match.start()])
                if prefix and loose_form(prefix[0] + match[0]) in known:
                    continue
                if not is_another_features(text.value, *match.span()):
                    yield reference_at(text, *match.span(), match[0])._replace(is_sure=False)
