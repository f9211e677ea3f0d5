"""A requirement fits no EARS pattern.

The patterns make the author say when a requirement applies, who must act, and what can be observed.
Text that is not English is left alone, and a file that does not attempt EARS gets one note. In Kiro it is
always a note: authors there write "FOR ALL" and "AFTER" on purpose.

## Bad

`.work/01-requirements/export.md`:

```markdown
- **FR-1**: After closing a month, the exporter shall write one file.
```

## Good

```markdown
- **FR-1**: When a month is closed, the exporter shall write one file.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule
from specplumb.model.sentence import PATTERN_OF_KEYWORD, SHAPES
from specplumb_rules._ears_attempts import Attempts

_NEAREST = dict.fromkeys(["after", "before", "upon", "on", "once", "whenever", "following", "at"], "event")
_NEAREST |= dict.fromkeys(["during", "until", "as", "in", "given", "throughout"], "state") | {
    "unless": "unwanted"
}


@rule("EARS1", "not-ears", "warning", needs="sentences")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    attempts = Attempts(unit, context)
    for requirement, sentence in unit.english_sentences():
        if sentence.pattern != "none" or (sentence.modal and not sentence.shalls):
            continue
        keyword = sentence.clauses[0].keyword.value.lower() if sentence.clauses else ""
        nearest = PATTERN_OF_KEYWORD.get(keyword) or _NEAREST.get(
            sentence.other_opening.lower(), "ubiquitous"
        )
        fault = f'opens with "{sentence.other_opening}"' if sentence.shalls else 'has no "shall"'
        message = f'{requirement.id} {fault}, so it fits no EARS pattern. The nearest is "{SHAPES[nearest]}".'
        yield attempts.judged(Problem(requirement.text.lines()[0].span(), message, requirement.id))
