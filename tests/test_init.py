"""`init`: what it adds, what it keeps, and that the result works."""

import json
import os
import pty
import shutil
import subprocess
import sys

import pytest
import yaml

import lending
from lending import TASKS
from specplumb.agents.contracts import AGENTS
from specplumb.onboarding.origin import Origin
from support import BIN, ROOT, Project

CONFIG, BASELINE = ".pre-commit-config.yaml", ".specplumb-baseline.json"
WORKFLOW = ".github/workflows/specplumb.yml"
OLD_FAULTS = ".specs/features/payment-reminders/rapid-spec.md"
URL = "https://example.invalid/team/specplumb"
FROM = ("--repo", URL, "--rev", "v1")
OURS = {"repo": URL, "rev": "v1", "hooks": [{"id": "specplumb"}]}
EVERYTHING = ("--hook", "--action", "--agents-md", *(f"--agent={each}" for each in AGENTS))


@pytest.fixture
def project(repo):
    return lending.start(repo)


def init(project, *flags):
    result = project.run("init", *FROM, *flags)
    assert result.exit_code == 0, result.output
    return result.output


def is_kept(old, new):
    """Text was only put in."""
    rest = iter(new)
    return all(each in rest for each in old)


def test_it_says_what_it_found_and_sets_up_the_hook_and_a_baseline(project):
    before = project.copy_example(OLD_FAULTS).contents()
    output = init(project)
    assert "Found 1 feature (feature-specs), 1 feature (kiro), with 2 errors" in output
    assert "rapid-spec.md:15:5: error P3" in output
    assert project.contents().keys() - before.keys() == {CONFIG, BASELINE}
    assert yaml.safe_load(project.read(CONFIG))["repos"] == [OURS]
    assert "hook-impl" in project.read(".git/hooks/pre-commit")
    assert project.run("check").exit_code == 0
    assert project.replace(TASKS, "1.1", "7.1").found("--level", "error") == ["P1 tasks.md:4:20"]


@pytest.mark.parametrize(("has_errors", "flags"), [(False, ()), (True, ("--no-baseline",))])
def test_no_baseline_is_written_unless_it_is_needed_and_wanted(project, has_errors, flags):
    init(project.copy_example(*[OLD_FAULTS] * has_errors), *flags)
    assert BASELINE not in project.contents()


def test_a_second_run_changes_nothing(project):
    init(project.copy_example(OLD_FAULTS, "docs/mikado"), *EVERYTHING)
    first = project.replace(TASKS, "1.1", "7.1").contents()
    output = project.run("init", *EVERYTHING, "--repo", "elsewhere", "--rev", "v2").output
    assert (project.contents(), output.count("is set up already")) == (first, 3 + len(AGENTS))


@pytest.mark.parametrize("first", ["--hook", "--action", "--agent=kiro"])
def test_a_later_run_does_not_excuse_the_errors_since_the_first(project, first):
    init(project, first)
    assert "specplumb baseline" in init(project.replace(TASKS, "1.1", "7.1"), "--hook")
    assert BASELINE not in project.contents()


def test_a_dry_run_writes_nothing(project):
    before = project.copy_example(OLD_FAULTS).contents()
    assert init(project, *EVERYTHING, "--dry-run").count("Would write") == 4 + len(AGENTS)
    assert (project.contents(), (project.path / ".git/hooks/pre-commit").exists()) == (before, False)


OTHER = """- repo: local
  hooks:
  - id: other # why
    name: Other
    language: fail
    entry: |
      No
"""


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Only a comment",
        f"# Ours\nrepos:\n{OTHER}\n# About CI\nci:\n  skip: [other]\n",
        f"repos:\n{OTHER}".replace("\n", "\r\n"),
        f"\ufeff---\nrepos:\n{OTHER}...\n",
        "repos:\n-   repo: meta   # é 😀\n    hooks:\n    -   id: identity",
        "repos: [] # none yet\n",
        "repos:\nfail_fast: true\n",
        "fail_fast: true",
        '{"repos": [{"repo": "meta", "hooks": [{"id": "identity"}]}]}',
        "repos:\n  - repo: meta\n    hooks: &all\n      - id: identity\n  - repo: meta\n    hooks: *all\n",
        "repos:\n  - repo: meta\n    hooks:\n      - id: identity\n      # - id: specplumb\n",
    ],
)
def test_a_pre_commit_configuration_keeps_all_that_it_holds(project, text):
    init(project.write(CONFIG, text.encode()))
    after, before = project.read(CONFIG), yaml.safe_load(text) or {}
    assert is_kept(text, after)
    assert yaml.safe_load(after)["repos"] == [*(before.get("repos") or []), OURS]
    assert after.count("\r\n") == after.count("\n") * ("\r" in text)
    assert project.process("pre-commit", "validate-config").returncode == 0


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{}",
        '{"model": "big"}',
        '\ufeff{\r\n\t"note": "é 😀 // no comment"\r\n}\r\n',
        '// Ours\n{\n  "model": "big", /* why */\n  "hooks": {} // none yet\n}\n',
        '{\n  "hooks": {\n    "Stop": [\n      {"hooks": []}, // theirs\n    ],\n  },\n}',
        '{"hooks": {"PostToolUse": [], "Stop": [{"hooks": []}]}}',
    ],
)
def test_an_agents_settings_keep_all_that_they_hold(project, text):
    init(project.write(".claude/settings.json", text.encode()), "--agent", "claude")
    after = project.read(".claude/settings.json")
    assert is_kept(text, after)
    assert after.count("\r\n") == after.count("\n") * ("\r" in text)
    for comment in ("\ufeff", "// Ours", "/* why */", "// none yet", "// theirs"):
        after = after.replace(comment, "")
    hook = {"type": "command", "command": "specplumb agent-hook claude", "timeout": 60}
    stop = yaml.safe_load(after.replace("\t", " "))["hooks"]["Stop"]  # YAML allows the last commas
    assert stop == [*[{"hooks": []}] * ("Stop" in text), {"hooks": [hook]}]


@pytest.mark.parametrize(
    ("agent", "path", "keys"),
    [
        ("claude", ".claude/settings.json", "hooks Stop 0 hooks 0 command"),
        ("codex", ".codex/hooks.json", "hooks Stop 0 hooks 0 command"),
        ("gemini", ".gemini/settings.json", "hooks AfterAgent 0 hooks 0 command"),
        ("cursor", ".cursor/hooks.json", "hooks stop 0 command"),
        ("copilot", ".github/hooks/specplumb.json", "hooks agentStop 0 bash"),
        ("kiro", ".kiro/hooks/specplumb.json", "hooks 0 action command"),
    ],
)
def test_each_agents_hook_is_where_it_looks_and_runs(project, agent, path, keys):
    init(project, "--agent", agent)
    value = json.loads(project.read(path))
    for key in keys.split():
        value = value[int(key) if key.isdigit() else key]
    assert "error P1" in project.replace(TASKS, "1.1", "7.1").process("sh", "-c", value, input="").stdout
    assert CONFIG not in project.contents()


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        (CONFIG, "repos:\n  - a\n b: [\n", "not valid YAML"),
        (CONFIG, "repos: 3\n", "no list `repos`"),
        (".claude/settings.json", '{\n"hooks": }', "settings.json:2"),
        (".claude/settings.json", '{"hooks": {"Stop": 1}}', "hooks.Stop is not a list"),
        (".cursor/hooks.json", "[]", "not an object"),
    ],
)
def test_a_file_that_cannot_be_added_to_stops_all_of_it(project, path, text, cause):
    before = project.write(path, text).contents()
    result = project.run("init", *FROM, *EVERYTHING)
    assert (result.exit_code, path in result.stderr, cause in result.stderr) == (2, True, True)
    assert project.contents() == before


def test_a_link_is_followed_only_inside_the_project(project, tmp_path):
    project.write("CLAUDE.md", "# Ours")
    (project.path / "AGENTS.md").symlink_to("CLAUDE.md")
    init(project, "--agents-md")
    assert project.read("CLAUDE.md").startswith("# Ours\n\n## Specs\n")
    assert (project.path / "AGENTS.md").is_symlink()
    (project.path / ".claude").symlink_to(Project(tmp_path / "outside").path)
    assert project.run("init", "--agent", "claude").exit_code == 2
    assert not list((tmp_path / "outside").iterdir())


@pytest.mark.parametrize(
    ("path", "line"),
    [
        (".husky/pre-commit", "  specplumb check --staged\n"),
        ("lefthook.yml", "run: specplumb check --staged\n"),
    ],
)
def test_another_manager_of_hooks_is_left_in_charge(project, path, line):
    before = project.write(path, "# Ours\n").contents()
    assert line in init(project)
    assert (project.contents(), (project.path / ".git/hooks/pre-commit").exists()) == (before, False)
    assert line not in init(project.append(path, line))


def test_it_says_so_when_pre_commit_cannot_be_installed(project):
    project.git("config", "core.hooksPath", "tools/hooks")
    output = init(project)
    assert ("commits are not checked yet" in output, "core.hooksPath" in output) == (True, True)


@pytest.mark.parametrize("url", [URL, "git@github.com:team/specplumb.git"])
@pytest.mark.parametrize("root", [".", "my app"])
def test_the_workflow_is_valid(project, url, root):
    Project(project.path / root).copy_example(OLD_FAULTS)
    init(project, "--action", "--repo", url, "--root", root)
    last = yaml.safe_load(project.read(WORKFLOW))["jobs"]["specs"]["steps"][-1]
    if url == URL:
        base = project.git("rev-parse", "HEAD")
        project.copy_example("specs").replace(
            f"{root}/{OLD_FAULTS}", "t-find-overdue\n>", "t-gone\n>"
        ).commit()
        done = project.process("bash", "-c", last["run"], env=last["env"] | {"BASE": base})
        assert (done.returncode, "t-gone" in done.stdout) == (1, True)
    else:
        assert (last["uses"], last.get("with", {}).get("root", ".")) == ("team/specplumb@v1", root)
    if shutil.which("actionlint"):
        assert project.process("actionlint").stdout == ""


def test_a_workflow_that_runs_us_is_enough(project):
    init(project.write(".github/workflows/ci.yml", "steps:\n  - run: specplumb check\n"), "--action")
    assert WORKFLOW not in project.contents()


@pytest.mark.parametrize(
    ("url", "for_pip"),
    [
        (URL, f"git+{URL}@v1"),
        ("git@example.invalid:a/b.git", "git+ssh://git@example.invalid/a/b.git@v1"),
        ("/srv/specplumb", "git+file:///srv/specplumb@v1"),
    ],
)
def test_each_way_to_write_a_url(url, for_pip):
    origin = Origin(url, "v1")
    assert (origin.for_pip, origin.is_local) == (for_pip, url.startswith("/"))


def test_a_token_in_the_url_is_not_written_down_and_a_commit_of_digits_stays_text(project):
    init(project, "--repo", URL.replace("//", "//me:secret@"), "--rev", "1234567")
    assert yaml.safe_load(project.read(CONFIG))["repos"] == [OURS | {"rev": "1234567"}]


@pytest.mark.parametrize(
    "flags", [("--repo", URL), ("--repo=--upload-pack=x", "--rev", "v1"), ("--repo", URL, "--rev", "a b")]
)
def test_an_origin_that_is_not_known_or_not_usable(project, flags):
    before = project.contents()
    assert (project.run("init", *flags).exit_code, project.contents()) == (2, before)


def test_outside_git(folder):
    result = folder.run("init", *FROM)
    assert (result.exit_code, "need git" in result.stderr, folder.contents()) == (2, True, {})


def test_with_no_spec_it_points_at_new(repo):
    assert "specplumb new" in init(repo)


def test_on_a_terminal_it_asks(project):
    project.copy_example(OLD_FAULTS).write("CLAUDE.md", "")
    before, (ours, theirs) = project.contents(), pty.openpty()
    answers = {
        "commit?": "y",
        "GitHub?": "",
        "Claude Code": "",
        "Kiro": "n",
        "AGENTS.md?": "y",
        "or tag": "v1",
    }
    command = [BIN / "specplumb", "init", "--repo", URL]
    with subprocess.Popen(command, cwd=project.path, stdin=theirs, stdout=theirs, stderr=theirs) as asking:
        os.close(theirs)
        for question, reply in (answers | {"baseline?": "n"}).items():
            screen = b""
            while question.encode() not in screen:
                screen += os.read(ours, 4096)
            os.write(ours, f"{reply}\n".encode())
        assert asking.wait(60) == 0
    os.close(ours)
    assert project.contents().keys() - before.keys() == {CONFIG, ".claude/settings.json", "AGENTS.md"}
    assert yaml.safe_load(project.read(CONFIG))["repos"] == [OURS]


@pytest.fixture(scope="module")
def installed(published, tmp_path_factory):
    """The program, as pip installs it from a git URL."""
    home = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "venv", home], check=True)
    subprocess.run([home / "bin/pip", "install", "-q", f"git+file://{published}"], check=True)
    return home / "bin/specplumb"


@pytest.mark.usefixtures("install_hooks")  # for its store of environments
@pytest.mark.parametrize("root", [".", "app"])
def test_from_a_git_url_to_a_blocked_commit(repo, installed, published, root):
    inner = Project(repo.path / root)
    if root == ".":
        inner.copy_corpus("feature-specs/patchbay")
    lending.start(inner.copy_example(OLD_FAULTS))
    assert repo.process(installed, "init", "--root", root).returncode == 0
    (entry,) = yaml.safe_load(repo.read(CONFIG))["repos"]
    assert (entry["repo"], entry["rev"]) == (
        f"file://{published}",
        Project(published).git("rev-parse", "HEAD"),
    )
    repo.write("notes.md", "# Notes\n").commit("Set up specplumb")
    inner.replace(TASKS, "1.1", "7.1")
    done = repo.append("notes.md", "More\n").process("git", "commit", "-qam", "Break")
    assert (done.returncode, "tasks.md:4:20: error P1" in done.stderr) == (1, True)


def test_the_manual_has_the_lines_for_agents_md(project):
    init(project, "--agents-md")
    assert f"```markdown\n{project.read('AGENTS.md')}```" in (ROOT / "docs/agents.md").read_text()


def test_the_next_step_works_as_printed_where_git_ignores_a_file(project):
    output = init(project.write(".gitignore", ".claude/\n"), "--hook", "--agent", "claude")
    assert "git ignores .claude/settings.json" in output
    project.process("sh", "-c", output.partition("Next: ")[2], check=True)
    assert project.git("diff", "--cached", "--name-only") == CONFIG
