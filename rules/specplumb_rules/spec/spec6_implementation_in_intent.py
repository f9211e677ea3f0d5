"""The whiteboard or the requirements name a technology.

Those files say what is wanted and why; naming the means there closes choices that belong to the design.
Off by default, since a technology is often a real constraint. The list is `words.technologies`, matched
as spelt.

## Bad

`.specs/export/requirements.md`:

```markdown
### ac-kept: Exports are kept in Redis for a day
```

## Good

```markdown
### ac-kept: An export can be downloaded again for a day
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.feature_specs.model import Feature
from specplumb.readers.words import find_words


@rule("SPEC6", "implementation-in-intent", "off", formats=("feature-specs",))
def check(feature: Feature, context: Context) -> Iterator[Problem]:
    technologies = context.settings.words.technologies
    reported = set()
    for text in feature.intent:
        for name in find_words(text, technologies, in_code=True):
            # "React" is a library and "react" a verb.
            if name.value in technologies and (name.path, name.value) not in reported:
                reported.add((name.path, name.value))
                yield Problem(
                    name.span(),
                    f"{name.value} is a technology. Say what is needed, and leave the means to the design.",
                    name.value,
                )
