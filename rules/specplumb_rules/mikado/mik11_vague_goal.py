"""The goal is template text, or only a generic verb and object.

Nobody can tell when "Improve the architecture" is reached. The list is `mikado.generic-words`.

## Bad

`export.mikado.md`:

```text
[ ] Goal: Improve the architecture
```

## Good

```text
[ ] Goal: Reports export while the database is read-only
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, rule
from specplumb.formats.mikado.model import Graph
from specplumb.formats.mikado.settings import MikadoSettings

_TEMPLATE = re.compile(r"(?:<|&lt;|\{|\[).*(?:>|&gt;|\}|\])|(?i:tbd|todo)\b.*|.*\{\{.*\}\}.*")


@rule("MIK11", "vague-goal", "warning", formats=("mikado",))
def check(graph: Graph, context: Context) -> Iterator[Problem]:
    if goal := graph.goal:
        words = set(re.findall(r"\w+", goal.title.value.lower()))
        is_template = not words or _TEMPLATE.fullmatch(goal.title.value[:500])
        if is_template or words <= {
            word.lower() for word in context.settings.of(MikadoSettings).generic_words
        }:
            fault = "is still template text" if is_template else "is too general to be reached"
            yield Problem(goal.title.span(), f"The goal {fault}. Say what will be true afterwards.", goal.id)
