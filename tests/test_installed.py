"""The package as users get it: through the real pre-commit, a wheel and a git URL. These install packages."""

import sys

import pytest

from support import BIN, ROOT, Project

FEATURE = ".specs/features/month-export"
TASKS, REQUIREMENTS = f"{FEATURE}/tasks.md", f"{FEATURE}/requirements.md"
OLD_FAULTS = ".specs/features/payment-reminders/rapid-spec.md"


def test_pre_commit(repo, install_hooks):
    def commit(*flags):
        done = repo.process("git", "commit", "-m", "Change", *flags)
        return done.returncode, done.stdout + done.stderr

    def assert_blocked(outcome, finding):
        assert outcome[0] == 1 and finding in outcome[1], outcome[1]
        repo.git("reset", "-q", "--hard")
        repo.git("clean", "-qfd")

    install_hooks(repo.copy_example(".specs"), "specplumb")

    repo.replace(TASKS, "ac-export-month\n", "ac-gone\n")
    assert_blocked(commit("-a"), "tasks.md:17:15: error P1")

    repo.git("rm", "-q", REQUIREMENTS)
    assert_blocked(commit(), "tasks.md:9:15: error P1")

    repo.replace(TASKS, "ac-export-month\n", "da-new\n").write(
        f"{FEATURE}/design.md", "### da-new: Untracked"
    )
    assert_blocked(commit(TASKS), "tasks.md:17:15: error P1")

    repo.replace(OLD_FAULTS, "# Payment", "Moved down.\n\n# Payment").write("-notes.md", "").stage()
    assert commit("-a")[0] == 0

    everything = repo.process("pre-commit", "run", "--all-files")
    assert everything.returncode == 1 and "ac-first-remnider" in everything.stdout

    # One branch renames a criterion, and the other traces it from a new task.
    repo.git("checkout", "-qb", "rename")
    for path in (TASKS, REQUIREMENTS):
        repo.write(path, repo.read(path).replace("ac-keeps-accents", "ac-accents"))
    assert commit("-a")[0] == 0
    repo.git("checkout", "-q", "main")
    repo.append(TASKS, "\n### t-bom: Add a BOM\n> **Traces:** ac-keeps-accents\n> **Wave:** 3\n")
    assert commit("-a")[0] == 0
    merge = repo.process("git", "merge", "--no-edit", "rename")
    assert_blocked((merge.returncode, merge.stdout + merge.stderr), "t-bom traces ac-keeps-accents")

    # A fault that the other branch already had does not block its merge.
    repo.git("checkout", "-qb", "faulty")
    repo.replace(TASKS, "ac-export-month\n", "ac-gone\n")
    assert commit("-a", "--no-verify")[0] == 0
    repo.git("checkout", "-q", "main")
    repo.git("merge", "--no-ff", "--no-edit", "faulty")


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_it_works_when_installed_elsewhere(way, published, tmp_path):
    outside = Project(tmp_path / "outside").copy_example(".")
    target = f"git+file://{published}"
    if way == "wheel":
        outside.process(BIN / "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, published, check=True)
        (target,) = tmp_path.glob("*.whl")
    outside.process(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv", check=True)
    outside.process(
        BIN / "pip", "--python", tmp_path / "venv/bin/python", "install", "-q", target, check=True
    )
    for flags in (["--format", "json"], ["--format", "sarif"]):
        installed = outside.process(tmp_path / "venv/bin/specplumb", "check", *flags)
        assert (installed.returncode, installed.stdout) == (1, outside.run("check", *flags).stdout)
    assert (
        str(ROOT)
        not in outside.process(
            tmp_path / "venv/bin/python", "-c", "import specplumb; print(specplumb)"
        ).stdout
    )
