"""The scenarios cite criteria by id, but not this one.

A criterion that no scenario reaches may be one that no user meets. A feature whose scenarios cite no
ids at all is left alone.

## Bad

`.specs/export/requirements.md`:

```markdown
### ac-export: A month can be exported

### ac-accents: Accents survive the export

### sc-month-end: Closing March
Ines exports March (ac-export).
```

## Good

```markdown
### ac-export: A month can be exported

### ac-accents: Accents survive the export

### sc-month-end: Closing March
Ines exports March (ac-export) and finds "Café" intact (ac-accents).
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.feature_specs.model import Feature


@rule("F3", "criterion-without-scenario", "note", formats=("feature-specs",))
def check(feature: Feature, context: Context) -> Iterator[Problem]:
    cited = {mention.id for mention in feature.scenario_mentions}
    for criterion in feature.requirements:
        if cited and criterion.id not in cited:
            yield Problem(
                criterion.span,
                f"No scenario cites {criterion.id}. Cite it where a user meets it.",
                criterion.id,
            )
