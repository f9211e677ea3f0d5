"""A task and the design give a property no criterion in common.

Most often the design's properties were renumbered after the tasks were written, so that the task now
names the wrong one. A property on which some other task agrees with the design is left alone.
So is a task that gives exactly the criteria of another of its properties, and a bugfix spec, whose template
has the two differ. A task that repeats the property's title has the right number, and gets only a note.

## Bad

`.kiro/specs/loans/requirements.md`:

```markdown
### Requirement 1: Loans

1. WHEN a loan starts THEN the library SHALL record the due date
2. WHEN a loan is renewed THEN the library SHALL move the due date by 14 days
```

`.kiro/specs/loans/design.md`:

```markdown
### Property 1: Every loan has a due date

**Validates: Requirements 1.1**

### Property 2: Renewal moves the date

**Validates: Requirements 1.2**
```

`.kiro/specs/loans/tasks.md`:

```markdown
- [ ] 1. Test renewals
  - **Property 1: Renewal moves the date**
  - **Validates: Requirements 1.2**
```

## Good

```markdown
- [ ] 1. Test renewals
  - **Property 2: Renewal moves the date**
  - **Validates: Requirements 1.2**
```
"""

from collections.abc import Iterable, Iterator

from specplumb.api import Context, Problem, Reference, Related, rule
from specplumb.formats.kiro.model import KiroFeature, Property
from specplumb.messages import listed
from specplumb.model.finding import Cause
from specplumb.model.levels import Level
from specplumb.readers.words import title_key


@rule("SPEC12", "property-mismatch", "warning", formats=("kiro",))
def check(feature: KiroFeature, context: Context) -> Iterator[Problem]:
    if feature.closure or feature.is_a_bugfix or not feature.property_mentions:
        return
    comparable = (each for each in feature.properties if not any(map(_is_a_ticket, each.validates)))
    designed = {each.id: (each, _criteria(feature, each.validates)) for each in comparable}
    firsts = {(index, each.id): each for index, each in reversed(feature.property_mentions) if each.is_sure}
    claims = {index: _criteria(feature, feature.tasks[index].traces) for index, _ in firsts}
    agreed = {name for index, name in firsts if name in designed and claims[index] & designed[name][1]}
    # A task with several properties may give the criteria of only one.
    matched = {index for index, name in firsts if name in designed and claims[index] == designed[name][1]}
    for (index, name), mention in sorted(firsts.items()):
        task, claimed = feature.tasks[index], claims[index]
        found, criteria = designed.get(name, (None, set()))
        if found and claimed and criteria and name not in agreed and index not in matched:
            message = (
                f"{task.id} gives {name} the criteria {_shown(task.traces)}, "
                f"but the design gives it {_shown(found.validates)}. {_advice(claimed, designed.values())}"
            )
            related = (Related(found.span, found.title or "in the design"),)
            fault = "The tasks and the design have no criterion in common for "
            cause = Cause(fault, name, ". Correct the numbers, or the criteria.")
            words = title_key(" ".join(each.value for each in task.prose))
            level: Level | None = "note" if found.title and title_key(found.title) in words else None
            yield Problem(mention.span, message, task.id, name, related, level=level, cause=cause)


def _is_a_ticket(reference: Reference) -> bool:
    """As in "Requirement 3: Paths (ORN-37)". Several requirements may carry the same."""
    return "." not in reference.id and "-" in reference.written and reference.form == "literal"


def _criteria(feature: KiroFeature, references: Iterable[Reference]) -> set[str]:
    """One that does not exist is P1's business."""
    names = (name for each in references if each.is_sure for name in feature.members_of(each.id))
    return {name for name in names if feature.table.find(name)}


def _shown(references: Iterable[Reference]) -> str:
    return listed(list(dict.fromkeys(each.id for each in references)))


def _advice(claimed: set[str], designed: Iterable[tuple[Property, set[str]]]) -> str:
    fitting = [each.id for each, criteria in designed if criteria == claimed]
    return f"Did you mean {fitting[0]}?" if len(fitting) == 1 else "Correct the number, or the criteria."
