"""Generated repositories of any size. The same arguments give the same files."""

import random
import zlib
from pathlib import Path

from repositories import git


def mikado_history(folder: Path, nodes: int, graph_commits: int, commits: int) -> Path:
    """A long history, through which the graph's commits are spread evenly."""
    git(folder, "init", "-q", "-b", "main")
    every = commits // graph_commits
    subjects = (
        f"{'refactor(mikado-graph):' if n % every == 0 else 'feat:'} step {n}" for n in range(commits)
    )
    stream = "".join(
        f"commit refs/heads/main\ncommitter B <b@example.invalid> {1_700_000_000 + n} +0000\n"
        f"data {len(subject)}\n{subject}\n"
        for n, subject in enumerate(subjects)
    )
    git(folder, "fast-import", "--quiet", feed=stream.encode())
    hashes = git(folder, "rev-list", "--reverse", "HEAD").split()[::every]
    lines = [
        "graph TD",
        "%% no-golden-master: covered",
        "G((Goal: Reports export while the database is read-only))",
    ]
    for n in range(nodes):
        evidence = f"discovered: {hashes[n * graph_commits // nodes][:10]}<br/>error: file{n}.py:1: NameError"
        lines += [
            f'N{n}["[ ] {{N{n}}} Step {n}<br/>{evidence}"]',
            f"{f'N{n // 3 - 1}' if n > 2 else 'G'} --> N{n}",
        ]
    (folder / "mikado-reports.md").write_text("```mermaid\n" + "\n".join(lines) + "\n```\n")
    return folder


_WORDS = [
    "the",
    "a",
    "ledger",
    "entry",
    "month",
    "invoice",
    "client",
    "`export`",
    "**total**",
    "is",
    "when",
    "and",
    "of",
    "to",
    "closes",
    "shows",
    "each",
    "with,",
    "from",
    "draft",
    "sum.",
]
_CENTER = "---\ncenter: A closed month of entries reaches the accountant in one step\n"
_LINK = "> **Center:** Hands the month over by producing the one file that the accountant needs\n"


def _prose(seed: int, words: int) -> str:
    return " ".join(random.Random(seed).choices(_WORDS, k=words))


def feature(folder: Path, tasks: int, words: int = 45, trace_prefix: str = "ac") -> Path:
    """One criterion a task, and the tasks in a chain. Another prefix breaks every trace."""
    folder.mkdir(parents=True)
    seed = zlib.crc32(folder.name.encode())
    sentence = "An example which shows the month to somebody but hands nothing over"
    test = f"center_test:\n  excludes: {sentence}\n  boundary: {sentence}\n"
    criteria = (
        f"### ac-item-{n}: Item {n}\n{_LINK if words else ''}\n{_prose(seed + n, words)}\n\n"
        for n in range(tasks)
    )
    work = (
        f"### t-step-{n}: Step {n}\n{_LINK if words else ''}> **Traces:** {trace_prefix}-item-{n}\n"
        f"> **Depends:** {f't-step-{n - 1}' if n else 'none'}\n\n"
        + f"- {_prose(seed - n, words // 3)}\n"
        * 3
        * bool(words)
        for n in range(tasks)
    )
    (folder / "whiteboard.md").write_text(f"{_CENTER}{test}---\n\n{_prose(seed, 20 * words)}\n")
    (folder / "requirements.md").write_text(f"{_CENTER}---\n\n{''.join(criteria)}")
    (folder / "tasks.md").write_text(f"{_CENTER}---\n\n{''.join(work)}")
    return folder


def features(folder: Path, count: int, tasks: int = 10, words: int = 45) -> Path:
    for number in range(count):
        feature(folder / f".specs/features/feature-{number}", tasks, words)
    return folder


def kiro_feature(folder: Path, criteria: int) -> Path:
    """Five criteria a requirement, each with a row in the design's table and a task."""
    folder = folder / ".kiro/specs/export"
    folder.mkdir(parents=True)
    ids = [f"{n // 5 + 1}.{n % 5 + 1}" for n in range(criteria)]
    sentences = (
        f"\n### Requirement {n // 5 + 1}\n\n" * (n % 5 == 0)
        + f"{n % 5 + 1}. WHEN month {n} closes THEN the exporter SHALL write it\n"
        for n in range(criteria)
    )
    rows = (f"| {name} | `export_{n}` | **Validates: Requirements {name}** |\n" for n, name in enumerate(ids))
    tasks = (f"- [ ] {name} Export\n  - _Requirements: {name}_\n" for name in ids)
    (folder / "requirements.md").write_text("".join(sentences))
    (folder / "design.md").write_text("| Requirement | Test | Property |\n|---|---|---|\n" + "".join(rows))
    (folder / "tasks.md").write_text("".join(tasks))
    return folder


def workspace(folder: Path, tasks: int) -> Path:
    """A `.work/` with ten tasks a requirement."""
    requirements = folder / ".work/01-requirements"
    requirements.mkdir(parents=True)
    for number in range(tasks):
        epic = folder / f".work/03-implementation/phase-{number // 500}/EPIC-{number // 10}"
        epic.mkdir(parents=True, exist_ok=True)
        sentence = f"When month {number // 10} is closed, the exporter shall write one file."
        (requirements / f"FR-{number // 10}.md").write_text(f"---\nears_pattern: event\n---\n\n{sentence}\n")
        keys = (
            "status: pending\ncomplexity: M\nestimated_hours: 4\n"
            f"requirements_addressed: [FR-{number // 10}]\nverification: pytest\n"
        )
        depends = f"depends_on: [TSK-{number - 1}]\n" if number % 10 else ""
        criteria = "".join(
            f"- [ ] Row {row} of the file has the total of its entry\n"
            for row in range(3 - (number % 100 == 0) * 3)
        )
        (epic / f"TSK-{number}.md").write_text(
            f"---\n{keys}{depends}---\n\n# Step {number}\n\n{_prose(number, 60)}\n\n"
            f"## Acceptance Criteria\n\n{criteria}"
        )
    return folder


def source_files(folder: Path, count: int) -> Path:
    for number in range(count):
        file = folder / f"src/package_{number // 50}/module_{number}.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"VALUE = {number}\n")
    return folder


LONG_RUN_PIECES = ("[a *b ", "`", "a", " ", "(", "a/", "1.", "<!-- ", "_", "when ", "T1 ", "FR-1, ", "A: ")
_LONG_RUN_PLACES = {
    ".specs/a/tasks.md": "### t-a: {0}\n> **Traces:** {0}\n> **Files:** {0}\n\n| {0} |\n|-|\n",
    ".kiro/specs/a/requirements.md": "### Requirement 1\n1. WHEN {0} SHALL {0}\n",
    ".kiro/specs/a/tasks.md": "- [ ] 1. (P) {0}\n  - _Requirements: {0}\n",
    "specs/a/tasks.md": "- [ ] T001 [P] {0} depends on {0}\n- [x] T002 Create a/b.py [a](b {0}\n",
    "test_a.py": "# Feature: a, Property 1: {0}\n",
    ".kiro/specs/a/design.md": "| Requirement |\n|-|\n| {0} |\n\nValidates: {0}\n",
    "specs/a/spec.md": "### User Story 1 {0}\n- **FR-1**: {0}\n- {0}\n",
    ".specs/features/b/spec.md": "| A-1 | {0} |\n|-|-|\n| A-1 | {0} |\n",
    ".specs/features/b/tasks.md": "### T1: [P]\n**Where**: {0}\n**Requirement**: {0}\n",
    "openspec/specs/a/spec.md": "## Requirements\n### Requirement: A\n{0}\n#### Scenario: B\n{0}",
    ".work/03-implementation/TSK-1.md": "**Depends on:** {0}\n**Hours:** {0}\n## AC\n- [ ] {0}\n",
    ".forgeplan/prds/PRD-1.md": "---\nid: PRD-1\n---\n## Requirements\n{0}\n## Related\n| {0}",
    ".forgeplan/evidence/EVID-1.md": "---\nid: EVID-1\n---\n## Research\n{0}",
    "mikado-a.md": 'graph TD\nG((Goal: x))\nA["{0}"]\n{0}',
    "b.mikado.md": "[ ] Goal: x\n│ [ ] {{A}} {0}\n│ requires: {0}",
    "review.md": "# Architecture review\n**Invariant:** {0}\n**Evidence scope:** {0}\n**Decision:** {0}\n"
    "## Runtime path",
}


def long_runs(folder: Path, length: int, pieces: tuple[str, ...] = LONG_RUN_PIECES) -> Path:
    """For each piece, a spec of every format with a run of it wherever a pattern could backtrack."""
    for number, piece in enumerate(pieces):
        for path, template in _LONG_RUN_PLACES.items():
            file = folder / f"run-{number}" / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(template.format("x " + piece * (length // len(piece)) + "x"), "utf-8")
    return folder
