"""A spec file has no center.

Each file repeats the center, so that whoever reads only that file knows what the feature is.

## Bad

`.specs/export/tasks.md`:

```markdown
# Tasks
```

## Good

```markdown
---
center: A month of entries reaches the accountant in one step
---
# Tasks
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, Span, rule
from specplumb.formats.feature_specs.model import Feature


@rule("SPEC1", "missing-center", "warning", formats=("feature-specs",))
def check(feature: Feature, context: Context) -> Iterator[Problem]:
    center = feature.center
    for header in feature.headers:
        if header.is_spec_file and header.readable and header.center is None:
            advice = (
                "Repeat the feature's center"
                if center
                else "Add `center:`, one sentence that says what the feature is,"
            )
            related = (Related(center.span(), "the feature's center"),) if center else ()
            span = Span(header.span.path, header.span.line, 1, header.span.line, 1)
            yield Problem(
                span,
                f"{header.name} has no center. {advice} in its front matter.",
                header.name,
                related=related,
            )
