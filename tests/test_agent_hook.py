"""The hook at the end of a turn, as a process that is given each agent's documented payloads."""

import json
import os
import re
import subprocess

import pytest

import lending
from lending import REQUIREMENTS, RESERVE, TASKS, USUAL, cited, write_criteria
from specplumb.agents.contracts import AGENTS
from specplumb.agents.ledger import MOST_ROUNDS
from support import BIN, Project

OLD_FAULTS = ".specs/features/payment-reminders/rapid-spec.md"
IN_A_NEW_SPEC = ["P3 rapid-spec.md:15", "P1 rapid-spec.md:27", "SPEC3 rapid-spec.md:28"]
LEDGER = ".git/specplumb/agents.sqlite"


def payload(agent, folder, session="s1", **more):
    common = {"session_id": session, "cwd": str(folder), "hook_event_name": "Stop"}
    guarded = common | {"transcript_path": "/none", "stop_hook_active": False}
    return {
        "claude": guarded | {"permission_mode": "default", "last_assistant_message": "Done."},
        "codex": guarded | {"turn_id": "t1"},
        "gemini": guarded | {"hook_event_name": "AfterAgent", "prompt": "Go", "prompt_response": "Done."},
        "kiro": common,
        "copilot": {"sessionId": session, "cwd": str(folder), "stopReason": "end_turn"},
        "cursor": {
            "hook_event_name": "stop",
            "conversation_id": session,
            "workspace_roots": [str(folder)],
            "status": "completed",
            "loop_count": 0,
        },
    }[agent] | more


def answer(project, agent="claude", *flags, given=None, **more):
    given = json.dumps(payload(agent, project.path, **more)) if given is None else given
    done = project.process("specplumb", "agent-hook", agent, *flags, input=given)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout) if done.stdout else None


def told(project, agent="claude", *flags, **more):
    """Each finding that goes back, as `RULE file:line`."""
    reply = answer(project, agent, *flags, **more) or {}
    text = reply.get("reason", reply.get("followup_message", ""))
    found = re.findall(r"(?m)([^/\n]+:[0-9]+):[0-9]+: \w+ (\w+) ", text)
    assert bool(found) == bool(reply), reply
    return [f"{rule} {place}" for place, rule in found]


@pytest.fixture
def project(repo):
    lending.start(repo, done=True).copy_example(OLD_FAULTS).commit()
    return repo


@pytest.fixture
def broken(project):
    return project.replace(TASKS, "1.1", "7.1")


BROKEN = ["P1 tasks.md:4"]


@pytest.mark.parametrize(
    ("agent", "key", "rest"),
    [
        *((each, "reason", {"decision": "block"}) for each in ("claude", "codex", "copilot", "kiro")),
        ("gemini", "reason", {"decision": "deny"}),
        ("cursor", "followup_message", {}),
    ],
)
def test_a_new_error_goes_back_once_in_the_agents_own_form(broken, tmp_path, agent, key, rest):
    elsewhere, given = Project(tmp_path / "elsewhere"), json.dumps(payload(agent, broken.path))
    reply = answer(elsewhere, agent, given=given)
    assert f"{TASKS}:4:20: error P1" in reply.pop(key)
    assert reply == rest
    assert answer(elsewhere, agent, given=given) is None
    assert told(broken, agent, session="another") == BROKEN


@pytest.mark.parametrize("agent", AGENTS)
def test_old_faults_hold_nothing_up_even_in_a_file_that_was_edited(project, agent):
    assert "P1" in str(project.found())
    assert answer(project, agent) is None
    assert answer(project.replace(OLD_FAULTS, "# Payment", "# Our\n\nPayment"), agent) is None
    assert not (project.path / LEDGER).exists()


@pytest.mark.parametrize("agent", AGENTS)
@pytest.mark.parametrize(
    "given",
    ["", "{not json", "[1]", '{"cwd": 7, "session_id": {}, "workspace_roots": ["\\u0000", 3]}', "[" * 10**5],
    ids=["empty", "malformed", "list", "wrong types", "deep"],
)
def test_input_that_says_nothing_means_the_current_folder(broken, agent, given):
    assert told(broken, agent, given=given) == BROKEN
    assert told(broken, agent, given=given) == []


@pytest.mark.parametrize("given", [b"", b'{"session_id": "s"}', b"\xff\xfe\x00"])
def test_a_pipe_that_is_never_closed_is_not_waited_for(broken, given):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([BIN / "specplumb", "agent-hook", "kiro"], cwd=broken.path, **pipes) as hook:
        hook.stdin.write(given)
        hook.stdin.flush()
        assert (hook.wait(60), json.load(hook.stdout)["decision"]) == (0, "block")


def test_with_standard_input_closed(broken):
    done = broken.process("sh", "-c", "specplumb agent-hook kiro <&-")
    assert (done.returncode, json.loads(done.stdout)["decision"]) == (0, "block")


def test_the_spelling_of_copilots_event_in_vs_code(broken):
    given = {"session_id": "s", "hook_event_name": "Stop", "stop_reason": "end_turn"}
    assert told(broken, "copilot", given=json.dumps(given)) == BROKEN


@pytest.mark.parametrize(
    ("agent", "more"),
    [
        *((each, {"stop_hook_active": True}) for each in ("claude", "codex", "gemini")),
        ("cursor", {"loop_count": 1}),
        ("cursor", {"status": "aborted"}),
        ("cursor", {"status": "error"}),
        ("claude", {"hook_event_name": "PostToolUse"}),
    ],
)
def test_a_turn_that_may_not_go_on_leaves_the_news_for_the_next(broken, agent, more):
    assert told(broken, agent, **more) == []
    assert told(broken, agent) == BROKEN


@pytest.mark.parametrize("agent", ["kiro", "copilot"])
def test_an_agent_with_no_guard_that_breaks_something_else_each_time_is_let_go(project, agent):
    rounds = [
        bool(told(project.append(TASKS, f"- [ ] {n}. More\n  - _Requirements: {n}.1_\n"), agent))
        for n in range(11, 12 + MOST_ROUNDS)
    ]
    assert rounds == [True] * MOST_ROUNDS + [False]


def test_what_was_mended_and_broken_again_is_news_and_a_moved_line_is_not(broken):
    assert told(broken) == BROKEN
    assert told(broken.replace(TASKS, "\n", "\n\n")) == []
    assert told(broken.replace(TASKS, "7.1", "1.1")) == []
    assert told(broken.replace(TASKS, "1.1", "7.1")) == ["P1 tasks.md:5"]


def test_two_hooks_that_fire_at_once_tell_it_once(broken):
    broken.write("../given.json", json.dumps(payload("copilot", broken.path)))
    run = "specplumb agent-hook {} < ../given.json"
    done = broken.process("sh", "-c", f"{run.format('claude')} & {run.format('copilot')}; wait")
    assert (done.stdout.count('"block"'), done.stderr) == (1, "")


def test_an_untracked_spec_is_checked_before_the_first_commit_too(repo):
    assert told(repo.copy_example(OLD_FAULTS), session="first") == IN_A_NEW_SPEC
    repo.git("commit", "-qm", "Start", "--allow-empty")
    assert told(repo) == IN_A_NEW_SPEC


def test_a_change_under_finished_work_goes_back_and_advice_on_wording_does_not(project):
    project.append(REQUIREMENTS, "4. WHEN asked THEN the system SHALL be user-friendly and fast\n")
    assert {"P3", "EARS6"} <= {each["rule"] for each in project.findings("--base", "HEAD", "--level", "note")}
    assert told(project) == []
    assert told(project.replace(REQUIREMENTS, "3 days", "5 days")) == ["GIT2 requirements.md:8"]


def test_a_tick_with_no_work_behind_it_goes_back(project):
    project.write("src/loans.py", "").append(
        TASKS, "- [ ] 4. Create `src/fines.py`\n  - _Requirements: 1.1_\n"
    )
    project.commit()
    line = project.line_of(TASKS, "fines")
    assert told(project.replace(TASKS, "[ ] 4.", "[x] 4.")) == [f"CODE1 tasks.md:{line}"]


def test_the_remedy_works_as_printed(project):
    reason = answer(write_criteria(project, [RESERVE, *USUAL]))["reason"]
    project.process("sh", "-c", re.search(r"`([^`]*--fix)`", reason)[1])
    assert cited(project) == ["1.2", "1.3", "1.4"]
    assert told(project, session="another") == []


def test_many_findings_are_cut_short(project):
    many = "".join(f"- [ ] {n}. {'Long ' * 500}\n  - _Requirements: {n}.1_\n" for n in range(10, 50))
    project.append(TASKS, many).append(
        OLD_FAULTS, "".join(f"\n### t-x{n}: X\n> **Status:** s{n}\n" for n in range(40))
    )
    reason = answer(project)["reason"]
    assert (len(reason) < 10_000, bool(re.search(r"There are \d+ more", reason))) == (True, True)


def test_what_a_merge_brings_in_is_not_the_agents_fault(project):
    project.git("switch", "-qc", "other")
    project.replace(TASKS, "1.1", "7.1").commit()
    project.git("switch", "-q", "main")
    project.write("notes.txt", "More").commit()
    project.git("merge", "--no-commit", "other")
    assert told(project) == []
    assert told(project.replace(TASKS, "1.2", "8.2")) == ["P1 tasks.md:6"]


def test_a_root_below_the_top_level(repo):
    inner = Project(repo.path / "app").copy_example(OLD_FAULTS)
    repo.git("commit", "-qm", "Start", "--allow-empty")
    assert told(repo, "claude", "--root", "app") == IN_A_NEW_SPEC
    assert told(inner, "claude", "--root", "app", session="moved") == IN_A_NEW_SPEC


def test_outside_git_nothing_is_new(folder):
    assert answer(folder.copy_example(OLD_FAULTS)) is None


@pytest.mark.parametrize("agent", AGENTS)
def test_its_own_failure_is_shown_and_blocks_nothing(broken, agent):
    broken.write(".specplumb.toml", "select = [")
    done = broken.process("specplumb", "agent-hook", agent, input="{}")
    assert (done.returncode, ".specplumb.toml" in done.stderr) == (0, True)
    assert list(json.loads(done.stdout or "{}")) == ["systemMessage"] * AGENTS[agent].shows_messages


def test_a_damaged_ledger_costs_one_turn(broken):
    broken.write(LEDGER, os.urandom(4096))
    done = broken.process("specplumb", "agent-hook", "claude", input="{}")
    assert (done.returncode, list(json.loads(done.stdout))) == (0, ["systemMessage"])
    assert told(broken) == BROKEN


@pytest.mark.parametrize("arguments", [(), ("clod",), ("claude", "--nope"), ("claude", "--root", "gone")])
def test_a_misspelt_command_never_exits_with_the_code_that_blocks(project, arguments):
    done = project.process("specplumb", "agent-hook", *arguments, input="{}")
    assert (done.returncode != 2, "block" in done.stdout, bool(done.stderr)) == (True, False, True)
