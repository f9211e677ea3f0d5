"""Oversized and awkward input, in a process with 1 GB of memory. The time-out only stops a hang."""

import resource
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")

BOMB = "a0: &a0 [x, x]\n" + "\n".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(60))
TASK = ".work/03-implementation/TSK-1.md"


def check(project, *flags):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    done = project.process("specplumb", "check", *flags, preexec_fn=cap, timeout=120)
    assert done.returncode in (0, 1), done.stderr[-2000:]
    return done.stdout


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        (TASK, f"---\na: {'x' * 300_000}\n---", "256 KiB"),
        (TASK, f"---\na: {'[' * 100_000}\n---", "64 levels"),
        (TASK, f"```yaml\nid: TSK-1\n{BOMB}\n```", "10,000 nodes"),
        (".work/state.json", "[" * 1_000_000, "64 levels"),
        (".work/schemas/task.schema.json", '{"a":' * 100_000, "64 levels"),
        ("openspec/changes/a/.openspec.yaml", BOMB, "10,000 nodes"),
    ],
    ids=range(6),
)
def test_a_limit_is_refused_by_name(folder, path, content, cause):
    output = check(folder.write(path, content))
    assert "error DOC1" in output and cause in output


@pytest.mark.parametrize("flags", [[], ["--staged"]])
def test_a_huge_file_is_not_read(repo, flags):
    with (repo.write(".specs/a/tasks.md", "").path / ".specs/a/tasks.md").open("wb") as file:
        file.truncate(20 << 20 if flags else 4 << 30)
    assert "larger than 5 MiB" in check(repo.stage() if flags else repo, *flags)


PLACES = {
    ".specs/a/tasks.md": "### t-a: {0}\n> **Traces:** {0}\n> **Files:** {0}\n\n| {0} |\n|-|\n",
    ".kiro/specs/a/requirements.md": "### Requirement 1\n1. WHEN {0} SHALL {0}\n",
    ".kiro/specs/a/tasks.md": "- [ ] 1. (P) {0}\n  - _Requirements: {0}\n",
    "specs/a/tasks.md": "- [ ] T001 [P] {0} depends on {0}\n",
    "openspec/specs/a/spec.md": "## Requirements\n### Requirement: A\n{0}\n#### Scenario: B\n{0}",
    TASK: "**Depends on:** {0}\n**Hours:** {0}\n## AC\n- [ ] {0}\n",
    ".forgeplan/prds/PRD-1.md": "---\nid: PRD-1\n---\n## Requirements\n{0}\n## Related\n| {0}",
    ".forgeplan/evidence/EVID-1.md": "---\nid: EVID-1\n---\n## Research\n{0}",
    "mikado-a.md": 'graph TD\nG((Goal: x))\nA["{0}"]\n{0}',
    "b.mikado.md": "[ ] Goal: x\n│ [ ] {{A}} {0}\n│ requires: {0}",
    "review.md": "# Architecture review\n**Invariant:** {0}\n**Evidence scope:** {0}\n**Decision:** {0}",
}


@pytest.mark.parametrize("piece", ["[a *b ", "`", "a", " ", "(", "a/", "1.", "<!-- ", "_", "when ", "T1 "])
def test_long_runs_of_one_thing_are_read_in_linear_time(folder, piece):
    for path, template in PLACES.items():
        folder.write(path, template.format("x " + piece * (120_000 // len(piece)) + "x").encode())
    assert "Checked" in check(folder)
