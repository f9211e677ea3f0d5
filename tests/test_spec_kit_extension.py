"""`editors/spec-kit`, installed by the real `specify`."""

import json
import shutil

import pytest
import yaml

from support import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("specify"), reason="needs specify on the PATH")


@pytest.fixture
def project(repo):
    start = "init --here --force --integration claude --script sh --ignore-agent-tools".split()
    for arguments in (start, ["extension", "add", "--dev", ROOT / "editors/spec-kit"]):
        done = repo.process("specify", *arguments, input="")
        assert done.returncode == 0, done.stdout + done.stderr
    repo.copy_example("specs").commit()
    return repo


def end_of_turn(project):
    ((hook,),) = (
        each["hooks"] for each in json.loads(project.read(".claude/settings.json"))["hooks"]["Stop"]
    )
    given = json.dumps({"session_id": "s", "cwd": str(project.path), "hook_event_name": "Stop"})
    environment = {"CLAUDE_PROJECT_DIR": str(project.path)}
    return project.process("sh", "-c", hook["command"], input=given, env=environment)


def test_it_follows_the_commands_and_the_end_of_a_turn(project):
    hooks = yaml.safe_load(project.read(".specify/extensions.yml"))["hooks"]
    assert {name: each[0]["command"] for name, each in hooks.items()} == dict.fromkeys(
        ("after_tasks", "after_implement"), "speckit.specplumb.check"
    )
    done = end_of_turn(project)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    done = end_of_turn(
        project.append("specs/001-late-fees/tasks.md", "- [ ] T090 Bill it (depends on T077)\n")
    )
    assert (done.returncode, "T077" in json.loads(done.stdout)["reason"]) == (0, True)
