"""An existing feature's center was reworded.

Every criterion and task was justified by the old sentence, so a new center needs a new spec. This is a
warning while the feature had only a whiteboard, or for a typo's worth of characters.

## Before

`.specs/export/rapid-spec.md`:

```markdown
---
center: A month of entries reaches the accountant in one step
---
```

## Bad

```markdown
---
center: The accountant sees every entry as it is made
---
```

## Good

```markdown
---
center: >-
  A month of entries reaches
  the accountant in one step
---
```
"""

from collections.abc import Iterator
from difflib import SequenceMatcher

from specplumb.api import Context, Problem, rule
from specplumb.formats.feature_specs.model import Feature
from specplumb.readers.placeholders import placeholders_in
from specplumb.readers.words import changed_words
from specplumb.sources.paths import basename

_TYPO_CHARACTERS = 3


@rule("GIT1", "center-changed", "error", formats=("feature-specs",), stage="change")
def check(feature: Feature, context: Context) -> Iterator[Problem]:
    before, new = context.before, feature.center
    if not isinstance(before, Feature) or before.center is None or new is None:
        return
    # Taking over the wording of another of its files mends a mismatch.
    if any(each.center and each.center.value.split() == new.value.split() for each in before.headers):
        return
    if any(placeholders_in(before.center, context.settings.words.placeholders)):  # it was yet to be decided
        return
    old = before.center.value
    was_draft = [each.name for each in before.headers if each.is_spec_file] == ["whiteboard.md"]
    if distance := _changed_characters("".join(old.split()), "".join(new.value.split())):
        message = (
            f"The center of {basename(feature.name)} changed: {changed_words(old, new.value)}. "
            "Restore it, or start a new spec."
        )
        yield Problem(
            new.span(),
            message,
            "center",
            level="warning" if was_draft or distance <= _TYPO_CHARACTERS else None,
        )


def _changed_characters(old: str, new: str) -> int:
    edits = SequenceMatcher(None, old[:2000], new[:2000], autojunk=False).get_opcodes()
    return sum(
        max(old_end - old_start, end - start)
        for kind, old_start, old_end, start, end in edits
        if kind != "equal"
    )
