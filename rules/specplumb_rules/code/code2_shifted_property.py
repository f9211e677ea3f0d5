"""A test's "Property N" title is another number's in the design.

The design's properties were most likely renumbered after the test was written, so that it now claims the
wrong one. The line must name the feature. A title that merely differs is a paraphrase, and is left alone.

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

`tests/test_loans.py`:

```python
# Feature: loans, Property 1: Renewal moves the date
def test_renewal(): ...
```

## Good

```python
# Feature: loans, Property 2: Renewal moves the date
def test_renewal(): ...
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Edit, Fix, Problem, Related, rule
from specplumb.formats.kiro.model import KiroFeature
from specplumb.messages import shorten
from specplumb.readers.words import title_key
from specplumb.sources.paths import basename

_SAME_TITLE = 0.9
_PARAPHRASE = 0.75


@rule("CODE2", "shifted-property", "warning", formats=("kiro",))
def check(feature: KiroFeature, context: Context) -> Iterator[Problem]:
    if len(feature.properties) < 2:
        return
    titles = {each.id: title_key(each.title) for each in feature.properties}
    for tag in context.property_tags(basename(feature.path)):
        title = title_key(tag.title)
        if not title or _is_like(title, titles.get(tag.id, ""), _PARAPHRASE):
            continue
        meant = [each for each in feature.properties if _is_like(title, titles[each.id], _SAME_TITLE)]
        if len(meant) == 1:
            name = meant[0].id
            yield Problem(
                tag.span,
                f'"{shorten(tag.title)}" is {name} in {basename(meant[0].span.path)}, not {tag.id}. '
                "Correct the number.",
                tag.span.path,
                title,
                (Related(meant[0].span, "in the design"),),
                Fix(f"Replace with {name}", (Edit(tag.span, name),), False),
            )


def _is_like(title: str, other: str, least: float) -> bool:
    if title == other:
        return True
    from difflib import SequenceMatcher

    matcher = SequenceMatcher(None, title, other)
    return matcher.quick_ratio() >= least and matcher.ratio() >= least
