"""A criterion or task has no center link.

Saying how each element serves the center is what keeps unrelated work out of a feature.

## Bad

`.specs/export/requirements.md`:

```markdown
### ac-export: A month can be exported
```

## Good

```markdown
### ac-export: A month can be exported
> **Center:** Hands the month over by producing the one file the accountant needs
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.feature_specs.model import Feature


@rule("F5", "missing-center-link", "warning", formats=("feature-specs",))
def check(feature: Feature, context: Context) -> Iterator[Problem]:
    for owner, span, text in feature.center_links:
        if text is None:
            message = f'{owner} has no center link. Add "> **Center:** …" to say how it serves the center.'
            yield Problem(span, message, owner)
