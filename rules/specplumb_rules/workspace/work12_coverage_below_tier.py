"""A done task's files are covered less than its tier asks: 60% for M, and 80% for C and VC.

It runs when `--coverage` names a Cobertura or LCOV report. A task's files are those under its `files` key
or heading, or else those that its text names. Their lines are counted together, and tests are left out. A
task with none of its files in the report is said to be skipped.

## Bad

`.work/03-implementation/phase-1/EPIC-1/TSK-1.md`:

```markdown
---
status: done
complexity: M
files: [src/ledger.py]
---
```

`lcov.info`:

```text
SF:src/ledger.py
DA:1,1
DA:2,0
end_of_record
```

## Good

```text
SF:src/ledger.py
DA:1,1
DA:2,1
end_of_record
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, rule
from specplumb.formats.citadel.workspace import Workspace
from specplumb.messages import listed
from specplumb.readers.code_files import is_test
from specplumb.readers.promises import named_files

_MOST_FILES = 3


@rule("WORK12", "coverage-below-tier", "warning", formats=("citadel",))
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    if (coverage := context.coverage) is None:
        return
    settings = workspace.settings
    gates = {"M": settings.medium_coverage, "C": settings.complex_coverage, "VC": settings.complex_coverage}
    unmeasured = []
    for card in (each for each in workspace.cards if each.task.done and each.tier in gates):
        task = card.task
        files = {each.id: each for each in task.files or named_files(task) if not is_test(each.id)}
        measured = {path: lines for path in files if (lines := coverage.of(path)) and lines.total}
        if not measured:
            unmeasured.append(task.id)
            continue
        run, total = map(sum, zip(*measured.values(), strict=True))
        if 100 * run < gates[card.tier] * total:
            worst = sorted(measured.items(), key=lambda each: each[1].run - each[1].total)[:_MOST_FILES]
            yield Problem(
                task.span,
                f"{task.id} is done, but tests run {100 * run // total}% of the lines of its files, and tier "
                f"{card.tier} asks for {gates[card.tier]:g}%. Add tests, or reopen the task.",
                task.id,
                related=tuple(
                    Related(files[path].span, f"{each.run} of {each.total} lines") for path, each in worst
                ),
            )
    if unmeasured:
        context.skip(
            f"The coverage of {listed(unmeasured)} was not checked for WORK12: the report has none of the "
            "files that each names. List them under `files`."
        )
