"""The same verdict however git stores a repository, and whatever is checked out of it."""

import pytest

import lending
from lending import FEATURE, LEND, REMIND, RESERVE, TASKS, USUAL, write_criteria

BROKEN = ["P1 tasks.md:8:20"]


@pytest.fixture(params=["--ref-format=reftable", "--object-format=sha256"])
def unusual(request, folder):
    if folder.process("git", "init", "-q", "-b", "main", request.param).returncode:
        pytest.skip(f"needs a git that knows {request.param}")
    return lending.start(folder)


def break_trace(project, path=TASKS):
    return project.replace(path, "1.3_", "1.9_")


def errors(project, *flags):
    return project.found("--level", "error", *flags)


def test_a_change_and_the_past(unusual):
    write_criteria(unusual, [RESERVE, *USUAL]).stage()
    shifted = [f"GIT3 tasks.md:{line}:20" for line in (4, 6, 8)]
    assert errors(unusual, "--staged") == errors(unusual, "--base", "HEAD") == shifted
    unusual.commit()
    assert errors(unusual, "--history") == shifted


def test_a_cherry_pick_is_not_judged_as_a_commit_of_ones_own(unusual):
    graph = "graph TD\n%% no-golden-master: covered\nG((Goal: Loans work offline))\n"
    unusual.git("checkout", "-qb", "topic")
    unusual.write("mikado-loans.md", graph).write("notes.txt", "theirs").commit()
    unusual.git("checkout", "-q", "main")
    unusual.write("notes.txt", "ours").commit()
    assert unusual.process("git", "cherry-pick", "topic").returncode == 1
    unusual.write("notes.txt", "both").stage().write(".git/message", "Plan")
    assert unusual.run("check-commit-msg", ".git/message").exit_code == 0
    unusual.git("cherry-pick", "--quit")
    assert unusual.run("check-commit-msg", ".git/message").exit_code == 1


def test_a_file_that_is_only_intended_to_be_added_is_not_staged(repo):
    lending.start(repo).copy_example("openspec").git("add", "-N", "openspec")
    repo.write("code.py", "x").git("add", "code.py")
    assert repo.found("--staged") == repo.found("--hook", "code.py") == []


def test_a_merge_outside_a_sparse_checkout(repo):
    lending.start(repo).write("src/code.py", "x").commit()
    repo.git("checkout", "-qb", "topic")
    lending.write_tasks(write_criteria(repo, [LEND, REMIND]), "1.1", "1.2").commit()
    repo.git("checkout", "-q", "main")
    repo.replace(TASKS, "1.1_", "1.1, 1.3_").commit()
    repo.git("sparse-checkout", "set", "src")
    repo.git("merge", "-q", "--no-commit", "topic")
    assert errors(repo, "--hook") == errors(repo, "--staged") == ["P1 tasks.md:4:25"]


@pytest.mark.parametrize(
    ("link", "target", "edited"),
    [
        (TASKS, "../../../docs/tasks.md", "docs/tasks.md"),
        (".kiro/specs", "../docs/all", "docs/all/loans/tasks.md"),
    ],
)
def test_an_edit_behind_a_symbolic_link(repo, link, target, edited):
    (lending.start(repo).path / "docs").mkdir()
    repo.git("mv", link, target.lstrip("./"))
    (repo.path / link).symlink_to(target)
    repo.commit()
    assert errors(break_trace(repo, edited).stage(), "--hook", edited) == BROKEN


@pytest.mark.parametrize("flags", [["--staged"], ["--hook"], ["--base", "HEAD"]], ids=lambda flags: flags[0])
def test_removing_the_last_spec_breaks_nothing(repo, flags):
    lending.start(repo).git("rm", "-rq", FEATURE)
    assert repo.run("check", *flags).exit_code == 0
