"""Runs the benchmarks, or those named, and prints a Markdown table. Exits 1 if a limit is missed."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import generated
from repositories import Unavailable, commit_all, copy_corpus, stage_edit
from timing import Command, compare, floor, program, specplumb

COLD = ("check", "--no-cache")


def features(scratch: Path) -> Iterator[bool]:
    project = copy_corpus("feature-specs/patchbay", scratch)
    (project / ".specplumb.toml").write_text('ignore = ["F3"]\n\n[thresholds]\ntraces-per-task = 6\n')
    commit_all(project)
    yield compare("24 real features / floor", specplumb(project, *COLD), floor(project, ".specs"), 1.7, 100)
    for size, feature in (("smallest", "archive/canvas-controls"), ("largest", "features/signal-field")):
        folder = f".specs/{feature}"
        yield compare(
            f"One feature, {size} / floor",
            specplumb(project, *COLD, folder),
            floor(project, folder),
            1.6,
            100,
        )
    tasks = ".specs/features/signal-field/tasks.md"
    stage_edit(project, tasks)
    hook = specplumb(project, *COLD, "--hook", tasks)
    yield compare(
        "`--hook`, one file / its feature's floor",
        hook,
        floor(project, ".specs/features/signal-field"),
        2.5,
        100,
    )


def mikado(scratch: Path) -> Iterator[bool]:
    project = generated.mikado_history(scratch, nodes=500, graph_commits=100, commits=10_000)
    yield compare(
        "500 nodes in 10,000 commits / `--no-git`",
        specplumb(project, *COLD),
        specplumb(project, *COLD, "--no-git"),
        3,
    )


def openspec(scratch: Path) -> Iterator[bool]:
    validate = (program("openspec"), "validate", "--all", "--json")
    for name in ("expense-tracker", "openspec"):
        project = commit_all(copy_corpus(f"openspec/{name}", scratch / name))
        yield compare(
            f"OpenSpec, {name} / `openspec validate`",
            specplumb(project, *COLD),
            Command(validate, project),
            0.5,
        )


def forgeplan(scratch: Path) -> Iterator[bool]:
    project = commit_all(copy_corpus("forgeplan/forgeplan", scratch))
    yield compare(
        "`methodology --all`, 331 files / floor",
        specplumb(project, "methodology", "--all"),
        floor(project, ".forgeplan"),
        2.5,
    )


CASES: list[Callable[[Path], Iterator[bool]]] = [features, mikado, openspec, forgeplan]


def main(names: list[str]) -> int:
    cases = {case.__name__: case for case in CASES}
    if unknown := set(names) - set(cases):
        sys.exit(f"No case {', '.join(unknown)}. The cases are {', '.join(cases)}.")
    print("| Case | specplumb | Against | Ratio | Limit | Peak memory |\n|---|---|---|---|---|---|")
    results: list[bool] = []
    for name in names or cases:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                results += cases[name](Path(scratch))
            except Unavailable as reason:
                print(f"Skipped {name}: {reason}.", file=sys.stderr)
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
