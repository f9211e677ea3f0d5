"""A feature has a center but no complete center test.

A center that excludes nothing decides nothing. `center_test` names one thing that the center `excludes`
and one `boundary` case. It belongs in the whiteboard, else in the rapid spec. With neither file, any
spec file may hold it, and its absence is a warning.

## Bad

`.specs/export/whiteboard.md`:

```markdown
---
center: A month of entries reaches the accountant in one step
---
```

## Good

```markdown
---
center: A month of entries reaches the accountant in one step
center_test:
  excludes: A dashboard of totals, which shows the month but hands nothing over
  boundary: A nightly sync, which hands entries over but not as a closed month
---
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.feature_specs.model import CENTER_TEST_PARTS, Feature


@rule("P9", "missing-center-test", "error", formats=("feature-specs",))
def check(feature: Feature, context: Context) -> Iterator[Problem]:
    spec_files = [each for each in feature.headers if each.is_spec_file]
    home = [each for each in spec_files if each.name in ("whiteboard.md", "rapid-spec.md")][:1]
    candidates = home or spec_files
    if feature.center is None or not candidates or not all(each.readable for each in candidates):
        return
    header = max(candidates, key=lambda each: len(each.center_test.parts) if each.center_test else -1)
    if header.center_test is None:
        span = (
            header.center.lines()[0].span()
            if header.center
            else header.span._replace(end_line=header.span.line)
        )
        message = (
            "The feature has a center but no center_test. "
            f"Add one to {header.name}, with excludes and boundary."
        )
        yield Problem(span, message, "center_test", level=None if home else "warning")
        return
    for part in CENTER_TEST_PARTS:
        if part not in header.center_test.parts:
            message = f"center_test has no {part}. Add it, with an example that the center rules out."
            yield Problem(
                header.center_test.span, message, f"center_test.{part}", level=None if home else "warning"
            )
