"""Runs the benchmarks, or those named, and prints a Markdown table. Exits 1 if a limit is missed."""

import multiprocessing
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import generated
from codebase import codebase
from editor import Editor
from repositories import Unavailable, commit_all, commit_edits, copy_corpus, git, installed, stage_edit
from timing import BIN, Command, compare, floor, program, show_row, specplumb

RELEASE = "e67bc6a"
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


def history(scratch: Path) -> Iterator[bool]:
    generated.kiro_feature(scratch / "kiro", 60)
    copy_corpus("feature-specs/patchbay/.specs/features/signal-field", scratch / "real/.specs/signal-field")
    shapes = (
        ("A Kiro feature of 60 criteria", scratch / "kiro", ".kiro/specs/export", 1),
        ("The largest real feature", scratch / "real", ".specs/signal-field", 4),
    )
    for name, project, feature, every in shapes:
        commit_edits(commit_all(project), feature, commits=200, rewording_every=every)
        for state, flags, limit in (("cold", COLD, 30), ("warm", ("check",), 2)):
            case = f"{name}, `--history` over 200 commits, {state} / its plain check"
            yield compare(
                case, specplumb(project, *flags, "--history"), specplumb(project, *flags), limit, runs=5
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


def _commit(project: Path, path: str) -> Command:
    """The hook on a commit of one file. Each run has a new edit, on top of a new HEAD."""

    def prepare() -> None:
        git(project, "commit", "-qm", "Edit", "--allow-empty")
        stage_edit(project, path)

    return specplumb(project, "check", "--hook", path)._replace(before=prepare)


def commits(scratch: Path) -> Iterator[bool]:
    tasks = ".specs/features/feature-3/tasks.md"
    many, few = (commit_all(generated.features(scratch / str(count), count)) for count in (1000, 10))
    yield compare(
        "One-file commit among 1,000 features / among 10", _commit(many, tasks), _commit(few, tasks), 1.3
    )
    work = commit_all(generated.workspace(scratch / "work", 2000))
    task = ".work/03-implementation/phase-0/EPIC-3/TSK-31.md"
    yield compare(
        "One-task commit among 2,000, warm / cold check",
        _commit(work, task),
        specplumb(work, *COLD),
        0.25,
        runs=11,
    )


def editing(scratch: Path) -> Iterator[bool]:
    project, feature = (
        commit_all(copy_corpus("feature-specs/patchbay", scratch / "real")),
        ".specs/features/signal-field",
    )
    for name in ("tasks", "requirements"):
        with Editor(project, f"{feature}/{name}.md", "**Center:**") as editor:
            case = f"An edit of the largest feature's {name}, to its diagnostics / its cold check"
            yield compare(case, editor.edit, specplumb(project, *COLD, feature), 0.33)
    many, few = (commit_all(generated.features(scratch / str(count), count)) for count in (1000, 10))
    tasks = ".specs/features/feature-3/tasks.md"
    with Editor(many, tasks, "**Center:**") as ours, Editor(few, tasks, "**Center:**") as other:
        yield compare("An edit among 1,000 features / among 10", ours.edit, other.edit, 1.3, runs=101)
    generated.kiro_feature(scratch / "kiro", 20)
    with Editor(commit_all(scratch / "kiro"), ".kiro/specs/export/requirements.md", "SHALL") as editor:
        sizes = [editor.edit().megabytes for _ in range(5000)]
    late, early, limit = sizes[-1], sizes[999], 1.05
    case, met = "The server's memory after 5,000 edits / 1,000", late / early <= limit
    show_row(case, f"{late:.0f} MB", f"{early:.0f} MB", late / early, limit, met, max(sizes))
    yield met


def no_spec(scratch: Path) -> Iterator[bool]:
    """Both sides are installed alike, since a crowded environment slows every import."""
    ours, released = (
        installed(scratch / name, revision) for name, revision in (("ours", None), ("old", RELEASE))
    )
    path = "src/package_0/module_1.py"
    for files in (20, 10_000):
        project = commit_all(generated.source_files(generated.features(scratch / str(files), 10), files))
        hook = _commit(project, path)
        new, old = (hook._replace(arguments=(each, *hook.arguments[1:])) for each in (ours, released))
        yield compare(
            f"A commit of no spec among {files:,} source files / at {RELEASE}", new, old, 0.8, runs=61
        )


def code(scratch: Path) -> Iterator[bool]:
    with multiprocessing.Pool(1) as pool:  # or its memory would count as that of each process that we start
        project = pool.apply(codebase, (scratch,), {"files": 10_000, "commits": 5_000, "features": 20})
    size = "10,000 source files in 5,000 commits"
    search = "git grep -I -P '(Requirements?|Property|Task) [0-9]' -- '*.py'"
    both = Command(("sh", "-c", f'{search} && "$0" trace', str(BIN / "specplumb")), project)
    yield compare(
        f"{size}, `trace --code` / `git grep` and `trace`", specplumb(project, "trace", "--code"), both, 3
    )
    yield compare(
        f"{size}, warm check / without CODE1, CODE2 and SPEC7",
        specplumb(project, "check"),
        specplumb(project, "check", "--ignore", "CODE1,CODE2,SPEC7"),
        1.5,
    )


def large(scratch: Path) -> Iterator[bool]:
    for copy in range(10):
        copy_corpus("feature-specs/patchbay", scratch / f"package-{copy}")
    for file in scratch.rglob("*.md"):  # no two files alike, so that a cache gets no free hits
        file.write_bytes(file.read_bytes() + f"\n{file.relative_to(scratch)}\n".encode())
    project, warm = commit_all(scratch), specplumb(scratch, "check")
    cold = warm._replace(before=lambda: shutil.rmtree(project / ".git/specplumb", ignore_errors=True))
    yield compare("240 real features, cold / floor", cold, floor(project, "."), 1.2, runs=5)
    yield compare("240 real features, warm / floor", warm, floor(project, "."), 0.2, runs=5)
    yield compare("240 real features, `status`, warm / warm check", specplumb(project, "status"), warm, 1.5)
    rumdl = Command((program("rumdl"), "check", "--no-cache", "."), project)
    yield compare("240 real features, warm / `rumdl check --no-cache`", warm, rumdl, 1)


def growth(scratch: Path) -> Iterator[bool]:
    shapes: dict[str, Callable[[Path, int], object]] = {
        "1,000 features / 100": lambda folder, scale: generated.features(folder, 100 * scale),
        "One unit of 50,000 tasks / 5,000": lambda folder, scale: generated.feature(
            folder / ".specs/huge", 5000 * scale, 0
        ),
        "10,000 broken references / 1,000": lambda folder, scale: generated.feature(
            folder / ".specs/broken", 1000 * scale, 0, "ca"
        ),
        "A Kiro feature and its design table, 10,000 criteria / 1,000": lambda folder, scale: (
            generated.kiro_feature(folder, 1000 * scale)
        ),
        "Runs of one character or word, 120 KB / 12 KB": lambda folder, scale: generated.long_runs(
            folder, 12_000 * scale
        ),
    }
    for number, (name, make) in enumerate(shapes.items()):
        for scale in (10, 1):
            make(scratch / f"{number}-{scale}", scale)
        big, small = (
            specplumb(commit_all(scratch / f"{number}-{scale}"), *COLD, "--ignore", "F5") for scale in (10, 1)
        )
        yield compare(name, big, small, 11, runs=3)


def memory(scratch: Path) -> Iterator[bool]:
    project = commit_all(generated.features(scratch, 1000, tasks=50, words=165))
    megabytes = sum(file.stat().st_size for file in project.rglob("*.md")) // 10**6
    yield compare(
        f"{megabytes} MB of specs, cold / floor",
        specplumb(project, *COLD),
        floor(project, ".specs"),
        1.2,
        500,
        runs=1,
    )


CASES: list[Callable[[Path], Iterator[bool]]] = [
    features,
    mikado,
    history,
    openspec,
    forgeplan,
    commits,
    editing,
    no_spec,
    code,
    large,
    growth,
    memory,
]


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
