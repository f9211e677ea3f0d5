"""The design leaves out a criterion, or the tasks leave out one of its properties.

It concerns only a design that cites all but three criteria or a quarter of them, and a task list that names
other properties. A criterion counts as cited wherever the design names it, or its requirement as a whole.
In a bugfix spec, the section on the defect and the properties are left alone.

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
```

## Good

```markdown
### Property 1: Every loan has a due date

**Validates: Requirements 1.1, 1.2**
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.kiro.model import KiroFeature
from specplumb.model.finding import Cause

_SLIPS = 3
"""So many gaps, or one in four, are slips. More show that the design cites only what its properties test."""


@rule("SPEC11", "design-gap", "note", formats=("kiro",))
def check(feature: KiroFeature, context: Context) -> Iterator[Problem]:
    if not feature.closure:
        yield from _uncited_criteria(feature)
        yield from _unnamed_properties(feature)


def _uncited_criteria(feature: KiroFeature) -> Iterator[Problem]:
    named = feature.named_in_design
    defect = "1" if feature.is_a_bugfix else None
    due = [each for each in feature.requirements if named and each.needs_task and each.group != defect]
    gaps = [each for each in due if named.isdisjoint((each.id, *feature.groups_of(each)))]
    cited = {each.id for citation in feature.citations for each in citation.traces}
    cites_criteria = any(each.id in cited for each in due)  # and not only whole requirements
    for each in gaps if cites_criteria and len(gaps) <= max(_SLIPS, len(due) // 4) else ():
        advice = ". If that needs a design, say which part delivers it."
        cause = Cause("The design cites other criteria, but not ", each.id, advice, always=True)
        yield Problem(each.span, cause.before + each.id + advice, each.id, cause=cause)


def _unnamed_properties(feature: KiroFeature) -> Iterator[Problem]:
    named = {each.id for _, each in feature.property_mentions}
    gaps = [each for each in feature.properties if each.id not in named]
    if not gaps or len(gaps) == len(feature.properties) or feature.unread or feature.is_a_bugfix:
        return
    words = " ".join(text.value for task in feature.tasks for text in task.prose).lower()
    for each in gaps:
        if not (each.title and each.title.lower() in words):  # a task may give its title and no number
            advice = ", though they name other properties. Add the missing tests, or correct the design."
            cause = Cause("The tasks leave out ", each.id, advice, always=True)
            yield Problem(each.span, cause.before + each.id + advice, each.title or each.id, cause=cause)
