"""Template text remains in a requirement or task.

TBD (`words.placeholders`), `{{x}}` and `[NEEDS CLARIFICATION: …]` stand for a decision that nobody has
made. Code spans, quoted text, `[slug]`, `{id}` and prose about such markers are fine.

## Bad

`.specs/export/requirements.md`:

```markdown
### ac-fast: A month exports in TBD seconds
```

## Good

```markdown
### ac-fast: A month exports in 2 seconds
```
"""

import re
from collections.abc import Iterator

from specplumb.api import TRACED_FORMATS, Context, Problem, Text, Unit, rule
from specplumb.messages import shorten
from specplumb.readers.words import may_hold_placeholder
from specplumb.syntax.inline import without_code

_QUOTED = r'"[^"\n]{0,80}"|“[^”\n]{0,80}”'
_TEMPLATE = r"\{\{ ?\w[^{}\n]{0,60}\}\}|\[NEEDS\s+CLARIFICATION\s*:[^\]]{0,300}\]?"
_ABOUT_MARKERS = (
    r"(?i)\b(?:markers?|placeholders?|syntax|templates?|tokens?|interpolat\w+|variables?)\b|\b(?:no|any|all"
    r"|every|remaining)\s+$"
)


@rule("SPEC5", "leftover-placeholder", "warning", formats=TRACED_FORMATS)
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    words = context.settings.words.placeholders
    for element in unit.definitions():
        for text in element.prose:
            if may_hold_placeholder(text, words):
                for marker in _markers(text, words):
                    shown = shorten(marker.value, 50)
                    message = (
                        f"{element.id} still holds the placeholder {shown}. Decide it, and write the answer."
                    )
                    yield Problem(marker.span(), message, element.id, shown)


def _markers(text: Text, words: tuple[str, ...]) -> Iterator[Text]:
    prose = without_code(text.value)
    choices = "".join(rf"|(?<![\w/-]){re.escape(word)}(?![\w/-])" for word in words)
    for match in re.finditer(f"(?P<quoted>{_QUOTED})|{_TEMPLATE}{choices}", prose):
        # Only the same sentence can make it a mention of the marker.
        before = re.split(r"[.!?]\s", prose[max(0, match.start() - 40) : match.start()])[-1]
        after = re.split(r"[.!?]\s|\s[-–—]", prose[match.end() : match.end() + 25])[0]
        is_question = match[0].startswith("[NEEDS") and len(match[0]) > len("[NEEDS CLARIFICATION: ...]")
        if not match["quoted"] and (is_question or not _is_mention(match[0], before, after)):
            yield text.slice(*match.span())


def _is_mention(marker: str, before: str, after: str) -> bool:
    if not marker.startswith("{{"):
        # "The token lifetime is TBD" is about tokens; "TBD tokens" is about the marker.
        before, after = " ".join(before.split(" ")[-2:]), " ".join(after.split()[:1])
    return any(re.search(_ABOUT_MARKERS, side) for side in (before, after + "."))
