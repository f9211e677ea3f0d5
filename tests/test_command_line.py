import json
import subprocess
import tomllib

import pytest

from generate import generated_files
from support import BIN, ROOT, Project, schema_errors

CLEAN, FAULTY = ".specs/features/month-export", ".specs/features/payment-reminders"
SPEC = f"{FAULTY}/rapid-spec.md"


@pytest.fixture
def project(repo):
    return repo.copy_example(".specs")


def rules(project, *arguments):
    return [each["rule"] for each in project.findings(*arguments)]


def test_text_output(project):
    result = project.run("check", "--select", "P1,F3")
    assert result.exit_code == 1
    assert result.stdout == (
        f"{SPEC}:27:15: error P1 t-send-reminder traces ac-first-remnider, which does not exist. "
        "Did you mean ac-first-reminder?\n"
        "  27 | > **Traces:** ac-first-remnider\n"
        "     |               ^^^^^^^^^^^^^^^^^\n\n"
        "Checked 2 features, 4 requirements, 4 tasks: 1 error.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ([CLEAN], 0),
        ([f"{CLEAN}/tasks.md"], 0),
        (["--fail-on", "never"], 0),
        (["--select", "SPEC"], 0),
        (["--select", "SPEC", "--fail-on", "warning"], 1),
        (["--select", "P99"], 2),
        (["missing"], 2),
        (["--staged", "missing"], 2),
        (["--report", "json=-"], 2),
        (["--staged", "--no-git"], 2),
        (["--staged", "--hook"], 2),
        (["--format", "lint-spec"], 2),
        (["--report", "sarif"], 2),
        (["--now", "soon"], 2),
    ],
)
def test_exit_codes(project, arguments, code):
    assert project.run("check", *arguments).exit_code == code


def test_finding_nothing_says_where_it_looked(repo):
    result = repo.write("README.md", "# Hello").run("check")
    assert (result.exit_code, ".specs/" in result.stderr) == (2, True)


@pytest.mark.parametrize("command", ["check", "trace", "next"])
def test_json_follows_its_schema(repo, command):
    assert schema_errors(repo.copy_example(".").json(command), command) == []


def test_lint_spec_shape(project):
    data = json.loads(project.run("check", FAULTY, "--format", "lint-spec").stdout)
    assert (data["specDir"], data["pass"]) == (FAULTY, False)
    assert data["counts"] == {"elements": 4, "acs": 2, "tasks": 2, "edges": 3, "waves": 0}
    assert [(each["check"], each["id"]) for each in data["fails"]] == [
        ("P3", "ac-stop-when-paid"),
        ("P1", "t-send-reminder"),
    ]


def test_rules_and_explain(folder):
    assert "broken-trace" in folder.run("rules").stdout
    assert folder.run("explain", "p1").stdout == folder.run("explain", "broken-trace").stdout
    assert "Did you mean broken-trace?" in folder.run("explain", "broken-trase").stderr


def test_generated_files_are_current():
    assert [name for name, text in generated_files().items() if (ROOT / name).read_text() != text] == []


def test_selectors_match_whole_and_a_rule_that_is_off_needs_its_name(project):
    project.append(f"{CLEAN}/whiteboard.md", "Use Redis.\n")
    assert rules(project, "--select", "SPEC") == ["SPEC3"]
    assert rules(project, "--select", "implementation-in-intent") == ["SPEC6"]
    assert rules(project, "--ignore", "P,SPEC", "--extend-select", "p1") == ["P1"]


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ('ignore = ["P3", "SPEC"]', [("P1", "error")]),
        ('select = ["P3"]\n[levels]\nP = "warning"', [("P3", "warning")]),
        ('[path-levels]\n"**/payment-*" = { P = "off", SPEC3 = "error" }', [("SPEC3", "error")]),
        ('exclude = ["payment-reminders"]\n[thresholds]\ntraces-per-task = 1', [("F4", "warning")]),
        ('select = ["SPEC"]\n[words]\nextend-done = ["pending"]', []),
    ],
)
def test_configuration(project, config, expected):

    assert schema_errors(tomllib.loads(config), "config") == []
    for name, text in (
        ("pyproject.toml", f"[tool.specplumb]\n{config}".replace("\n[", "\n[tool.specplumb.")),
        (".specplumb.toml", config),
    ):
        project.write("pyproject.toml", "").write(name, text)
        assert [(each["rule"], each["level"]) for each in project.findings()] == expected


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('ingore = ["P1"]', "Did you mean ignore?"),
        ('ignore = ["broken-trase"]', "Did you mean broken-trace?"),
        ('ignore = "P1"', "ignore must be a list"),
        ('[levels]\nP1 = "fatal"', "levels.P1 must be one of"),
        ("[thresholds]\ntraces-per-task = true", "must be a whole number"),
        ("[paths]\nfeature-spec = []", "Did you mean feature-specs?"),
        ("select = [", "cannot be read"),
        ('plugins = ["conftest"]', "not installed"),
    ],
)
def test_a_bad_configuration_names_file_and_cause(project, config, message):
    result = project.write(".specplumb.toml", config).run("check")
    assert (result.exit_code, ".specplumb.toml" in result.stderr, message in result.stderr) == (2, True, True)


def test_excludes_apply_to_named_paths(project):
    result = project.write(".specplumb.toml", f'exclude = ["{FAULTY}"]').run("check", SPEC)
    assert (result.exit_code, "excludes it" in result.stderr) == (0, True)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("### ac-stop", "<!-- specplumb-ignore P3: phase 2 -->\n### ac-stop", ["P1", "SPEC3"]),
        ("### ac-stop", "<!-- specplumb-ignore P3 -->\n\n### ac-stop", ["P1", "SPEC3"]),
        ("is paid", "is paid <!-- specplumb-ignore untraced-requirement -->", ["P1", "SPEC3"]),
        ("> **Depends", "<!-- specplumb-ignore P1, SPEC -->\n> **Depends", ["P3"]),
        ("---\ncenter", "<!-- specplumb-ignore-file P -->\n---\ncenter", ["SPEC3"]),
        ("center_test", "# specplumb-ignore-file P\ncenter_test", ["SPEC3"]),
        ("### ac-first", "<!-- specplumb-ignore P3 -->\n### ac-first", ["DOC2", "P3", "P1", "SPEC3"]),
        ("### ac-stop", "<!-- specplumb-ignore P33 -->\n### ac-stop", ["DOC2", "P3", "P1", "SPEC3"]),
        ("### ac-stop", "<!-- specplumb-ignore SPEC6 -->\n### ac-stop", ["P3", "P1", "SPEC3"]),
        ("### ac-stop", "`<!-- specplumb-ignore P3 -->`\n### ac-stop", ["P3", "P1", "SPEC3"]),
    ],
)
def test_suppression(project, old, new, expected):
    assert rules(project.replace(SPEC, old, new)) == expected


def test_fingerprints_survive_moved_lines_and_archiving(project):
    before = [each["fingerprint"] for each in project.findings()]
    project.replace(SPEC, "# Payment", "\n\n# Payment").commit()
    project.git("mv", ".specs/features", ".specs/archive")
    assert [each["fingerprint"] for each in project.findings()] == before


@pytest.mark.parametrize("flags", [[], ["--no-git"]])
def test_paths_are_relative_to_the_root_from_anywhere(project, flags):
    assert {each["path"] for each in Project(project.path / FAULTY).findings(*flags)} == {SPEC}


def test_units_are_found_at_any_depth_and_by_content_when_named(folder):
    spec = "### t-a: A\n> **Traces:** ac-gone\n"
    folder.write("packages/é x/.specs/a/tasks.md", spec).write("docs/b/tasks.md", spec).write(
        "docs/c/tasks.md", "# Chores"
    )
    assert [each["path"] for each in folder.findings("--select", "P1")] == ["packages/é x/.specs/a/tasks.md"]
    assert [each["path"] for each in folder.findings("--select", "P1", "docs")] == ["docs/b/tasks.md"]
    folder.write(".specplumb.toml", '[paths]\nfeature-specs = ["docs"]')
    assert folder.json("check")["summary"]["units"] == 2


def test_an_ignored_folder_is_said_and_naming_it_checks_it(project):
    report = project.write(".gitignore", "payment-reminders/").json("check")
    assert (report["findings"], report["skipped"]) == (
        [],
        [f"{FAULTY} was not checked: git ignores it. Name it to check it."],
    )
    assert rules(project, FAULTY) == rules(project, SPEC) == ["P3", "P1", "SPEC3"]


def test_a_sparse_checkout_and_a_configured_path_with_no_spec_are_said(project):
    project.write(".specplumb.toml", '[paths]\nkiro = ["doc"]').commit()
    project.git("sparse-checkout", "set", CLEAN)
    sparse, configured = project.json("check")["skipped"]
    assert SPEC in sparse and '"doc"' in configured


def test_reports_go_to_files(project):
    project.run("check", "--report", "json=out.json", "--report", "text=out.txt")
    assert len(json.loads(project.read("out.json"))["findings"]) == 3
    assert project.read("out.txt") == project.run("check").stdout


def test_spec_text_cannot_drive_the_terminal_or_the_runner(folder):
    folder.write("::error::x\n/.specs/a/tasks.md", "### t-a: \x1b[2J ##[error]\u202e\n")
    for arguments in (
        ["check"],
        ["trace"],
        ["next"],
        ["status"],
        ["show", "t-a"],
        ["trace", "--format", "json"],
    ):
        output = folder.run(*arguments).output
        assert not any(each in output for each in ("\x1b", "##[", "\u202e"))
        assert not any(line.lstrip().startswith("::") for line in output.splitlines())


def test_a_closed_pipe_gives_no_traceback(project):
    process = subprocess.Popen(
        [BIN / "specplumb", "check"], cwd=project.path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_a_plain_check_imports_no_heavy_library(project):
    project.write(".specplumb.toml", 'ignore = ["F3"]').stage()
    imports = project.process("specplumb", "check", "--hook", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"git", "jsonschema", "sarif_om", "gherkin"})
