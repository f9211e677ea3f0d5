"""A requirement uses a word that no test can decide.

Two people can disagree on whether a message is "appropriate". The list is `words.vague`. Code,
quotations, names, verbs such as "clear", and a word with a number beside it are left alone.
It is a warning where the word decides a short response. It is a note in a long response or a condition,
where the sentence goes on to explain it, in an archived spec, and for the words of `words.arguable`, such as
"relevant". With a list of your own, each word that is not explained is a warning. Those of a requirement
make one finding.

## Bad

`.work/01-requirements/export.md`:

```markdown
- **FR-1**: The exporter shall finish quickly.
```

## Good

```markdown
- **FR-1**: The exporter shall finish within 2 seconds.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule
from specplumb.model.finding import Cause
from specplumb.readers.vague import is_decisive, is_explained, is_the_demand, vague_terms
from specplumb.settings import WordLists

_ADVICE = ", which no test can decide. Say what can be observed or measured."


@rule("EARS6", "vague-term", "warning", needs="sentences")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    lists = context.settings.words
    # Whoever lists the words has judged them.
    arguable = lists.arguable if lists.vague == WordLists().vague else ()
    is_past = "open-ids" in context.traits and unit.is_archived
    for requirement, sentence in unit.english_sentences():
        for term in vague_terms(requirement.text, lists.vague):
            words = " ".join(term.value.split())
            is_arguable = words.lower() in arguable and not is_the_demand(requirement.text, term)
            is_aside = (requirement.positional and not sentence.modal) or bool(
                arguable and not is_decisive(requirement.text, sentence, term)
            )
            is_mild = is_arguable or is_aside or is_past or is_explained(requirement.text, term)
            says = f"{requirement.id} says "
            yield Problem(
                term.span(),
                f'{says}"{words}"{_ADVICE}',
                requirement.id,
                words.lower(),
                level="note" if is_mild else None,
                cause=Cause(says, f'"{words}"', _ADVICE, of=requirement.span),
            )
