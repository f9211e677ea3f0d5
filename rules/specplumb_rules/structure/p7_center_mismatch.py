"""A file's center differs from the feature's.

The center is the one sentence that says what the feature is. If two files disagree, they describe two
features. The whiteboard's wording holds, else the rapid spec's, else the requirements'. Whitespace is
ignored.

## Bad

`.specs/export/whiteboard.md`:

```markdown
---
center: A month of entries reaches the accountant in one step
---
```

`.specs/export/tasks.md`:

```markdown
---
center: A year of entries reaches the accountant in one step
---
```

## Good

```markdown
---
center: A month of entries reaches the accountant in one step
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, rule
from specplumb.formats.feature_specs.model import Feature
from specplumb.readers.words import changed_words
from specplumb.sources.paths import basename


@rule("P7", "center-mismatch", "error", formats=("feature-specs",))
def check(feature: Feature, context: Context) -> Iterator[Problem]:
    expected = feature.center
    if expected is None:
        return
    for header in feature.headers:
        # Folding a line in YAML adds a space, even in a script that has none.
        if header.center and "".join(header.center.value.split()) != "".join(expected.value.split()):
            difference = changed_words(expected.value, header.center.value)
            message = (
                f"This center differs from that of {basename(expected.path)}: {difference}. "
                "Copy it unchanged."
            )
            related = (Related(expected.span(), "the feature's center"),)
            yield Problem(header.center.span(), message, "center", header.name, related)
