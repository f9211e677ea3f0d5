"""A tag names no task or requirement, or `gherkin_scenarios` names no scenario or feature file.

An entry of `gherkin_scenarios` is a scenario's name, a tag, a file, or `file.feature: name`.
Tags that are no ids, such as `@smoke`, are left alone.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
# TSK-1: Write the rows
```

`.work/01-requirements/acceptance/export.feature`:

```gherkin
@TSK-2
Feature: Export
```

## Good

```gherkin
@TSK-1
Feature: Export
```
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

from specplumb.api import Context, Problem, rule
from specplumb.formats.citadel.model import FeatureFile, Workspace
from specplumb.messages import shorten
from specplumb.readers.spelling import Speller
from specplumb.sources.paths import basename


@rule("WORK6", "broken-scenario-link", "error", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    ids = {each.id for each in workspace.definitions()}
    speller = cache(lambda: Speller(ids))
    prefixes = tuple(f"{each.upper()}-" for each in ("TSK", *context.settings.citadel.requirement_prefixes))
    for tag in (tag for file in workspace.feature_files for tag in file.tags):
        is_id = tag.id.startswith(prefixes) and any(map(str.isdigit, tag.id))
        if is_id and tag.id not in ids and not workspace.may_be_unread(tag.id):
            advice, guess = speller().advise(tag, "Correct the tag, or remove it.")
            yield Problem(
                tag.span, f"The tag @{tag.id} names no task or requirement. {advice}", tag.id, fix=guess
            )

    exists = _resolver(workspace.feature_files)
    for card in workspace.cards:
        for entry in (each for each in card.scenarios if not exists(each.value)):
            parts = [
                entry.slice(*part.span()).strip() for part in re.finditer(r'\s*"[^"]*"|[^,]+', entry.value)
            ]
            for missing in (
                [part for part in parts if not exists(part.value)]
                if any(exists(part.value) for part in parts)
                else [entry]
            ):
                message = (
                    f'{card.task.id} names "{shorten(missing.value)}", '
                    "which is no scenario or feature file. Correct it, or write the scenario."
                )
                yield Problem(missing.span(), message, card.task.id, shorten(missing.value))


def _resolver(files: tuple[FeatureFile, ...]) -> Callable[[str], bool]:
    by_name: dict[str, list[FeatureFile]] = {}
    for file in files:
        by_name.setdefault(basename(file.path).lower().removesuffix(".feature"), []).append(file)
    names = {
        *by_name,
        *(name for file in files for name in file.names),
        *(tag.id.lower() for file in files for tag in file.tags),
    }
    unparsed = [file.unparsed for file in files if file.unparsed is not None]

    def exists(entry: str) -> bool:
        entry = re.sub(r"^(?:scenario(?: outline)?: |@)", "", " ".join(entry.lower().split()).strip("`\"'"))
        path, has_file, rest = entry.partition(".feature")
        if has_file:
            name = rest.strip(":#>-–—`\"' ")
            spellings = {name, re.sub(r"\s*\(.*\)$", "", name)}
            candidates = by_name.get(basename(path), [])
            return any(
                "" in spellings
                or name.isdigit()
                or not spellings.isdisjoint(file.names)
                or file.unparsed is not None
                for file in candidates
            )
        return (
            entry in names
            or re.sub(r" \([^()]*\)$", "", entry) in names
            or any(entry in text or not text for text in unparsed)
        )

    return exists
