"""A done task's files are covered less than its tier asks: 60% for M, and 80% for C and VC.

It runs when `--coverage` names a Cobertura or LCOV report. A task's files are those under its `files` key
or heading, where a folder stands for all in it, or else those that its text names. Their lines are counted
together, and tests are left out. A source file that the report lacks, or a task with none, is
said to be skipped.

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

from specplumb.api import Context, Problem, Reference, Related, Task, rule
from specplumb.formats.citadel.workspace import Workspace
from specplumb.messages import listed
from specplumb.readers.code_files import is_source, is_test
from specplumb.readers.promises import named_files
from specplumb.sources.paths import basename

_MOST_FILES = 3


@rule("WORK12", "coverage-below-tier", "warning", formats=("citadel",), judges_ticks=True)
def check(workspace: Workspace, context: Context) -> Iterator[Problem]:
    if (coverage := context.coverage) is None:
        return
    settings = workspace.settings
    gates = {"M": settings.medium_coverage, "C": settings.complex_coverage, "VC": settings.complex_coverage}
    lacking: list[str] = []
    without_files: list[str] = []
    for card in (each for each in workspace.cards if each.task.done and each.tier in gates):
        task = card.task
        files = _source_files(task, context)
        found = {path: coverage.of(path, context.files_named(basename(path))) for path in files}
        measured = {path: lines for path, lines in found.items() if lines and lines.total}
        lacking += [f"{path} ({task.id})" for path in files if found[path] is None]
        without_files += [] if files else [task.id]
        if not measured:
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
    if lacking:
        context.skip(f"WORK12 left out what the coverage report does not have: {listed(lacking)}.")
    if without_files:
        context.skip(
            f"The coverage of {listed(without_files)} was not checked for WORK12: no source file is named. "
            "List each one's files or folders under `files`."
        )


def _source_files(task: Task, context: Context) -> dict[str, Reference]:
    """By the path from the root, with the place that names each."""
    files: dict[str, Reference] = {}
    for each in task.files or named_files(task):
        named = context.files_named(each.id)
        within = context.files_starting(each.id.rstrip("/") + "/")
        paths = within or (named if len(named) == 1 else [each.id])
        files |= {path: each for path in paths if is_source(path) and not is_test(path)}
    return files
