"""A declared `ears_pattern` differs from the sentence, or is missing.

The label is derived from the sentence, so the safe fix rewrites the label, or puts it in. A missing one is
a warning where most requirements have one, and otherwise a note, which `--level note --fix` fills.

## Bad

`.work/01-requirements/FR-1.md`:

```markdown
---
ears_pattern: state-driven
---
When a month is closed, the exporter shall write one file.
```

## Good

```markdown
---
ears_pattern: event-driven
---
When a month is closed, the exporter shall write one file.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Edit, Fix, Problem, Unit, rule
from specplumb.model.finding import filled
from specplumb.readers.sentences import pattern_named

_LONG_NAMES = {
    "event": "event-driven",
    "state": "state-driven",
    "unwanted": "unwanted-behavior",
    "optional": "optional-feature",
}


@rule("EARS7", "pattern-mismatch", "warning", needs="sentences")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    yield from _missing(unit)
    for requirement in unit.requirements:
        declared, sentence = requirement.declared_pattern, requirement.ears
        if (
            declared
            and sentence
            and sentence.pattern != "none"
            and pattern_named(declared.value) not in (sentence.pattern, None)
        ):
            name = _in_style_of(declared.value, sentence.pattern)
            message = (
                f"{requirement.id} is declared {declared.value}, but its sentence is {name}. "
                "Correct one of them."
            )
            yield Problem(
                declared.span(),
                message,
                requirement.id,
                fix=Fix(f"Declare it {name}", (Edit(declared.span(), name),)),
            )


def _missing(unit: Unit) -> Iterator[Problem]:
    slots = unit.pattern_slots()
    declared = [each.declared_pattern.value for each in unit.requirements if slots and each.declared_pattern]
    style = next((each for each in declared if not each.isalpha()), "event-driven")
    for requirement, slot in slots:
        if slot and requirement.ears and requirement.ears.pattern != "none":
            name = _in_style_of(style, requirement.ears.pattern)
            yield Problem(
                requirement.span,
                f"{requirement.id} declares no EARS pattern. Its sentence is {name}.",
                requirement.id,
                "missing",
                fix=Fix(f"Declare it {name}", (filled(slot, name),)),
                level=None if len(declared) > len(slots) else "note",
            )


def _in_style_of(declared: str, pattern: str) -> str:
    separator = next((each for each in "-_ " if each in declared), None)
    name = _LONG_NAMES.get(pattern, pattern).replace("-", separator) if separator else pattern
    return name.upper() if declared.isupper() else name.title() if declared[0].isupper() else name
