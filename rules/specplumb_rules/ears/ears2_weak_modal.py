"""Should, may, will, can or must stands where shall belongs.

Each of those can be read as a wish, a permission or a forecast. Whether it was meant as one is the
author's call, so the edit is a suggestion. An upper-case MAY among SHALLs is likely meant, and only a note.
In Kiro, so is every word but a lower-case "should". A file that does not attempt EARS gets one note.

## Bad

`.work/01-requirements/export.md`:

```markdown
- **FR-1**: When a month is closed, the exporter should write one file.
```

## Good

```markdown
- **FR-1**: When a month is closed, the exporter shall write one file.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Edit, Fix, Problem, Unit, rule
from specplumb_rules._ears_attempts import Attempts


@rule("EARS2", "weak-modal", "warning", needs="sentences")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    uses_shall = any(sentence.shalls for _, sentence in unit.english_sentences())
    attempts = Attempts(unit, context)
    for requirement, sentence in unit.english_sentences():
        if (
            (modal := sentence.modal)
            and not sentence.shalls
            and requirement.span.path not in attempts.in_ears1
        ):
            shall = "shall not" if modal.value.lower().startswith("can") and len(modal.value) > 3 else "shall"
            shall = shall.upper() if modal.value.isupper() else shall
            message = f'{requirement.id} says "{modal.value}". If it is required, write "{shall}".'
            is_deliberate = modal.value.isupper() or modal.value.lower() != "should"
            is_meant = (modal.value == "MAY" and uses_shall) or (is_deliberate and not attempts.is_strict)
            problem = Problem(
                modal.span(),
                message,
                requirement.id,
                fix=Fix(f"Replace with {shall}", (Edit(modal.span(), shall),), safe=False),
                level="note" if is_meant else None,
            )
            yield attempts.judged(problem)
