"""Oversized and awkward input, in a process with 1 GB of memory. The time-out only stops a hang."""

import json
import resource
import sys

import pytest

import generated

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


@pytest.mark.parametrize("piece", generated.LONG_RUN_PIECES)
def test_a_long_run_of_one_thing_hides_no_element(folder, piece):
    """That the time is linear is a benchmark's to show."""
    generated.long_runs(folder.path, 120_000, (piece,))
    summary = json.loads(check(folder, "--format", "json"))["summary"]
    assert (summary["units"], summary["requirements"], summary["tasks"]) == (10, 5, 6)
