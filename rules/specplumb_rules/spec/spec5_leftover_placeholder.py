"""Template text remains in a requirement or task.

TBD (`words.placeholders`), `{{x}}` and `[NEEDS CLARIFICATION: …]` stand for a decision that nobody has
made. The last counts anywhere in a Spec Kit spec, Kiro's requirements, a feature's center and an OpenSpec
proposal or design, and so does a title that still says `[FEATURE]`. In a Mikado graph, the nodes are tasks.
Code spans, quoted text, `[slug]`, `{id}` and prose about such markers are fine, and so is a task
that says when it will know ("TBD after the trial"), or has no assignee or estimate yet. In Kiro, Spec Kit
and tlc, so is `{{name}}` in lower case: their templates use capitals, and that is some product's own
variable.

## Bad

`.specs/export/requirements.md`:

```markdown
### ac-fast: A month exports in TBD seconds
```

## Good

```markdown
### ac-fast: A month exports in 2 seconds
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, Task, Text, Unit, rule
from specplumb.messages import shorten
from specplumb.model.finding import Cause
from specplumb.readers.placeholders import placeholders_in
from specplumb.sources.paths import basename

_BOOKKEEPING = r"""(?xi) (?: assignee | assigned(?:[ ]to)? | owner | reviewers? | 担当者? | 负责人
    | estimate | effort | due(?:[ ]date)? | sprint )"""


@rule("SPEC5", "leftover-placeholder", "warning")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    words = context.settings.words.placeholders
    # Outside an element, TBD may be an honest remark, and {{x}} a sample.
    texts = (
        text.slice(0, len(text.value.partition("**Input**")[0])) for text in unit.other_prose
    )  # a quotation
    loose = (each for text in texts for each in placeholders_in(text, ()) if not _is_a_sample(each.value))
    found = {_start(each): (basename(each.path), each) for each in loose}
    for element in unit.definitions():
        markers = (
            each
            for text in element.prose
            for each in placeholders_in(text, words)
            if not (isinstance(element, Task) and (_is_scheduled(each, text) or _is_unassigned(each, text)))
        )
        found |= {_start(each): (element.id, each) for each in markers}
    for name, marker in found.values():
        if "open-ids" in context.traits and marker.value[0] == "{" and not marker.value.isupper():
            continue
        shown = shorten(marker.value, 50)
        message = f"{name} still holds the placeholder {shown}. Decide it, and write the answer."
        cause = Cause(
            f"{basename(marker.path)} still holds a template's ", shown, ". Fill them in, or remove them."
        )
        yield Problem(marker.span(), message, name, shown, cause=cause if shown[0] == "{" else None)


def _is_a_sample(marker: str) -> bool:
    return marker[0] == "{" or marker.endswith((": ...]", ": …]"))


def _is_scheduled(marker: Text, text: Text) -> bool:
    """As in "TBD at the next scan": finding it out is a part of the work."""
    when = rf"{re.escape(marker.value)} (?:at|before|after|during|once|until|pending|based on)\b"
    return marker.value.isalpha() and re.search(when, text.value) is not None


def _is_unassigned(marker: Text, text: Text) -> bool:
    """Who does a task, and by when, is no part of the spec."""
    field = rf"{_BOOKKEEPING}[*_]*[:：][*_ ]*{re.escape(marker.value)}"
    return any(each.line == marker.line and re.search(field, each.value) for each in text.lines())


def _start(marker: Text) -> tuple[str, tuple[int, int]]:
    return marker.path, marker.span().start
