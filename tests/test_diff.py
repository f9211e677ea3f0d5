import re

import pytest

import lending
from lending import FEATURE, FINE, LEND, REMIND, REQUIREMENTS, RESERVE, TASKS, write_criteria
from support import schema_errors

EXPORT = ".specs/features/month-export"


def changes(project, *flags):
    data = project.json("diff", *flags)
    assert schema_errors(data, "diff") == []
    return [
        (each["element"], each["kind"], each["old_id"], each["id"], each["line"], each["tasks"])
        for each in data["changes"]
    ]


@pytest.fixture
def edited(repo):
    lending.start(repo).replace(TASKS, "[ ] 2", "[x] 2").commit()
    write_criteria(repo, [REMIND.replace("3 days", "5 days"), FINE, RESERVE])
    return repo.replace(TASKS, "[x] 2", "[ ] 2").replace(TASKS, "[ ] 3", "[x] 3")


def test_each_change_with_the_tasks_that_it_affects(edited):
    assert changes(edited) == [
        ("requirement", "removed", None, "1.1", 7, ["1"]),
        ("requirement", "renumbered", "1.2", "1.1", 7, ["2"]),
        ("requirement", "reworded", "1.2", "1.1", 7, ["2"]),
        ("requirement", "renumbered", "1.3", "1.2", 8, ["3"]),
        ("requirement", "added", None, "1.3", 9, []),
        ("task", "reopened", None, "2", 5, []),
        ("task", "done", None, "3", 7, []),
    ]


def test_a_rewording_is_shown_word_by_word(edited):
    text, markdown = (edited.run("diff", "--format", name) for name in ("text", "markdown"))
    assert (text.exit_code, markdown.exit_code) == (0, 0)
    assert "WHEN a loan is [-3-] {+5+} days" in text.stdout
    assert "WHEN a loan is ~~3~~ **5** days" in markdown.stdout


def test_the_index_a_base_and_a_path(edited):
    everything = changes(edited)
    assert changes(edited, "--staged") == []
    assert changes(edited.stage(), "--staged") == everything
    edited.copy_example(EXPORT).commit()
    assert (changes(edited), edited.run("diff").stdout) == ([], "No requirement or task changed.\n")
    assert changes(edited, "--base", "HEAD^", FEATURE) == everything


def test_how_a_file_is_set_down_is_no_change(repo):
    text = lending.start(repo).read(REQUIREMENTS).replace(" THEN", "\n   **THEN**").replace("\n", "\r\n")
    data = repo.write(REQUIREMENTS, text.encode("utf-16")).json("diff")
    assert (data["changes"], data["other_units"]) == ([], [FEATURE])


def test_a_renamed_id_and_an_archived_spec(repo):
    repo.copy_example(EXPORT).commit()
    for name in (f"{EXPORT}/tasks.md", f"{EXPORT}/requirements.md"):
        repo.write(name, repo.read(name).replace("ac-keeps-accents", "ac-accents"))
    (repo.path / ".specs/features").rename(repo.path / ".specs/archive")
    assert [(*each[:4], each[5]) for each in changes(repo)] == [
        ("spec", "archived", None, "month-export", []),
        ("requirement", "renamed", "ac-keeps-accents", "ac-accents", ["t-csv-writer"]),
    ]


def test_an_archived_openspec_change(repo):
    repo.copy_example("openspec").commit()
    (repo.path / "openspec/changes/archive").mkdir()
    repo.git(
        "mv",
        "openspec/changes/restart-numbers-yearly",
        "openspec/changes/archive/2026-01-05-restart-numbers-yearly",
    )
    (row,) = [each for each in repo.json("diff")["changes"] if each["element"] == "spec"]
    assert row["kind"] == "archived" and "archive/2026-01-05-restart-numbers-yearly" in row["path"]
    assert "removed" not in repo.run("diff").stdout


def test_a_spec_that_comes_or_goes_whole_is_one_line(repo):
    lending.start(repo)
    assert "added      spec loans" not in repo.run("diff").stdout
    repo.git("rm", "-rq", FEATURE)
    assert "removed    spec loans, with 3 requirements, 3 tasks\n\n1 spec removed." in repo.run("diff").stdout


def test_a_file_that_cannot_be_read_has_not_lost_its_elements(repo):
    result = lending.start(repo).append(REQUIREMENTS, "<<<<<<< ours\n").run("diff")
    assert "conflict" in result.stderr and "removed" not in result.stdout


def test_text_that_is_not_read_is_said_not_to_be_compared(repo):
    spec = "openspec/specs/invoicing/spec.md"
    repo.copy_example("openspec").replace(spec, "## Requirements", "## ADDED Requirements").commit()
    assert repo.json("diff")["skipped"] == []
    (skipped,) = repo.replace(spec, "SHALL", "MAY").json("diff")["skipped"]
    assert skipped.startswith(f"{spec} has text that is not read")


def test_users_text_stays_text(repo):
    write_criteria(lending.start(repo), [LEND + " \x1b]0;x\x07 @octocat <img src=x> ~~", REMIND, FINE])
    text, markdown = (repo.run("diff", "--format", name).stdout for name in ("text", "markdown"))
    assert "octocat" in text and "octocat" in markdown and "\x1b" not in text + markdown
    assert not re.search("@octocat|<img", re.sub("`[^`]*`", "", markdown))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--base", "nowhere"], "names no commit"),
        (["--no-git"], "git"),
        (["--staged", "--base", "HEAD"], "only one"),
    ],
)
def test_what_cannot_be_compared(repo, flags, cause):
    result = lending.start(repo).run("diff", *flags)
    assert (result.exit_code, cause in result.stderr) == (2, True)
