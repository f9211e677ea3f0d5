"""What pre-commit and prek show of the hook, on a commit and on a range of commits."""

import os
import re
import shutil

import pytest
import yaml

import lending
from lending import REQUIREMENTS, RESERVE, TASKS, USUAL, cited, write_criteria
from support import ROOT

OLD_FAULTS = ".specs/features/payment-reminders/rapid-spec.md"


@pytest.fixture
def hooked(repo, install_hooks):
    """With the manual's hooks."""
    (config,) = re.findall(r"(?s)```yaml\n(default_install.*?)```", (ROOT / "docs/setup.md").read_text())
    ids = [each["id"] for each in yaml.safe_load(config)["repos"][0]["hooks"]]
    install_hooks(lending.start(repo, done=True).copy_example(OLD_FAULTS), *ids)
    return repo


def commit(project, **options):
    done = project.process("git", "commit", "-qam", "Change", **options)
    return done.returncode, done.stdout + done.stderr


def test_a_passing_commit_shows_its_warnings_and_nothing_else(hooked):
    code, output = commit(hooked.replace(REQUIREMENTS, "3 days", "5 days"))
    assert (code, "requirements.md:8:19: warning GIT2" in output) == (0, True)
    code, output = commit(hooked.replace(TASKS, "# Plan", "# Our plan"))
    own = [
        line
        for line in output.splitlines()
        if line and not re.match(r"specplumb.*\.{4}|- (hook id|duration):", line)
    ]
    assert (code, own) == (0, [])


def test_the_fix_hint_works_as_printed_where_only_pre_commit_has_installed_us(hooked):
    bare = {
        "PATH": os.pathsep.join(
            each for each in os.get_exec_path() if not shutil.which("specplumb", path=each)
        )
    }
    code, output = commit(write_criteria(hooked, [RESERVE, *USUAL]), env=bare)
    assert (code, "tasks.md:4:20: error GIT3" in output) == (1, True)
    hooked.process("sh", "-c", re.search(r"run: (.*)", output)[1], env=bare, check=True)
    assert (cited(hooked), commit(hooked, env=bare)[0]) == (["1.2", "1.3", "1.4"], 0)


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_a_range_of_commits(hooked, runner, tmp_path):
    if runner == "prek":  # it would fetch an installer of its own to build the hook's environment
        (hook, *_) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
        config = {"repos": [{"repo": "local", "hooks": [hook | {"language": "system"}]}]}
        hooked.write(".pre-commit-config.yaml", yaml.safe_dump(config)).stage()

    def verdict(base, tip):
        home = {"PREK_HOME": str(tmp_path / "prek")}
        done = hooked.process(runner, "run", "--from-ref", base, "--to-ref", tip, env=home)
        return done.returncode, re.findall(r"([\w-]+\.md:\d+):\d+: error (\w+)", done.stdout)

    hooked.replace(OLD_FAULTS, "# Payment", "Moved down.\n\n# Payment").git("commit", "-qnam", "Move")
    assert verdict("HEAD^", "HEAD") == (0, [])
    hooked.git("rm", "-q", REQUIREMENTS)
    hooked.git("commit", "-qnm", "Delete")
    assert verdict("HEAD^", "HEAD") == (1, [("tasks.md:4", "P1")])
    assert verdict("HEAD~2", "HEAD^") == (0, [])
