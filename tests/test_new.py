"""`new`: what it writes has no error, and what is left to fill in is pointed at."""

import re
import shutil

import pytest

from specplumb.formats import listed_formats

FORMATS = ["feature-specs", "kiro", "speckit", "openspec", "citadel", "mikado"]
PLACEHOLDER = re.compile(r"TBD|\[NEEDS CLARIFICATION[^\]]*\]")


def new(project, *arguments):
    """The files that were written."""
    result = project.run("new", *arguments)
    assert result.exit_code == 0, result.output
    return re.findall(r"(?m)^Wrote (.*)", result.stdout)


def test_these_are_the_formats():
    assert {each.name for each in listed_formats() if each.has_starter} == set(FORMATS)


@pytest.mark.parametrize("name", FORMATS)
def test_every_placeholder_is_pointed_at_and_nothing_else(repo, name):
    repo.commit()
    paths = new(repo, name, "Month export")
    unfilled = {
        (path, number)
        for path in paths
        for number, line in enumerate(repo.read(path).splitlines(), 1)
        if PLACEHOLDER.search(line)
    }
    findings = repo.findings("--ignore", "INV3,INV5")  # a card's requirements and hours
    assert {(each["path"], each["line"]) for each in findings} == unfilled
    assert {each["rule"] for each in findings} - {"MIK11"} == {"SPEC5"}
    assert repo.run("check").exit_code == repo.stage().run("check", "--staged").exit_code == 0
    assert [each["format"] for each in repo.json("trace")["units"]] == [name]


@pytest.mark.parametrize("name", FORMATS)
def test_filling_it_in_after_a_commit_leaves_no_finding(repo, name):
    paths = new(repo, name, "Month export")
    repo.commit()
    for path in paths:
        words = "a month of entries leaves the ledger as one file that an accountant can open"
        repo.write(path, PLACEHOLDER.sub(words, repo.read(path)))
    assert repo.stage().found("--staged") == []


@pytest.mark.parametrize("name", FORMATS)
def test_among_other_specs_it_adds_no_error(repo, name):
    repo.copy_example(".").commit()
    new(repo, name, 'Year end: 100% "sure" #1')
    assert repo.found("--base", "HEAD", "--level", "error") == []


@pytest.mark.parametrize(
    ("name", "given", "path"),
    [
        ("speckit", "late reminders", "specs/002-late-reminders/spec.md"),
        ("speckit", "007-agents", "specs/007-agents/spec.md"),
        ("citadel", "Read OFX", ".work/03-implementation/phase-1-import/EPIC-101/TSK-101-04.md"),
        ("citadel", "TSK-102-01", ".work/03-implementation/phase-1-import/EPIC-102/TSK-102-01.md"),
        ("kiro", "領収書の写真", ".kiro/specs/領収書の写真/requirements.md"),
        ("mikado", "mikado-split", "docs/mikado/mikado-split.md"),
    ],
)
def test_where_it_goes(folder, name, given, path):
    assert new(folder.copy_example("."), name, given)[0] == path


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("kiro", "Receipt photos", "exists already"),
        ("speckit", "late-fees", "exists already"),
        ("speckit", "001-other", "has that number"),
        ("citadel", "TSK-101-01", "exists already"),
        ("openspec", "archive", "takes no change"),
        ("openspec", "größe", "takes no change"),
        *(("kiro", each, "cannot name") for each in ("../up", "", "...", "a\nb", "x" * 300)),
    ],
)
def test_a_name_that_will_not_do(repo, name, given, cause):
    repo.copy_example(".").commit()
    result = repo.run("new", name, given)
    assert (result.exit_code, cause in result.stderr, repo.git("status", "--short")) == (2, True, "")


def test_nothing_is_written_through_a_link_that_leaves_the_project(folder, tmp_path):
    (tmp_path / "outside").mkdir()
    (folder.path / ".kiro").symlink_to(tmp_path / "outside")
    assert (folder.run("new", "kiro", "x").exit_code, list((tmp_path / "outside").iterdir())) == (2, [])


@pytest.mark.skipif(not shutil.which("openspec"), reason="needs openspec on the PATH")
def test_openspec_accepts_the_change(folder):
    new(folder, "openspec", "month-export")
    done = folder.process("openspec", "validate", "month-export", "--strict", env={"DO_NOT_TRACK": "1"})
    assert done.returncode == 0, done.stdout + done.stderr
