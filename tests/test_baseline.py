import json

import pytest

from support import ROOT, schema_errors

BASELINE = ".specplumb-baseline.json"
SPEC = ".specs/features/payment-reminders/rapid-spec.md"
# Users have stored files like this one, so every release must read it whole.
VERSION_1 = (ROOT / "tests/stored/baseline-1.json").read_text()


@pytest.fixture
def project(repo):
    repo.copy_example(".specs").commit()
    repo.run("baseline")
    return repo


def test_the_file_is_stable_and_adopted_in_one_commit(project):
    assert project.read(BASELINE) == VERSION_1
    assert schema_errors(json.loads(VERSION_1), "baseline") == []
    assert project.stage().run("check", "--hook").exit_code == project.run("check").exit_code == 0
    assert len(project.findings("--no-baseline")) == 3
    assert json.loads(project.run("check", "--format", "sarif").stdout)["runs"][0]["results"] == []


def test_it_survives_moves_but_absorbs_no_repeat(project):
    project.replace(SPEC, "ac-first-remnider", "ac-first-remnider, ac-first-remnider").replace(
        SPEC, "# Pay", "\n# Pay"
    )
    project.git("mv", ".specs/features", ".specs/archive")
    assert project.found() == ["P1 rapid-spec.md:28:34"]


def test_renaming_a_feature_is_not_blocked_by_its_recorded_faults(project):
    project.commit()
    project.git("mv", ".specs/features/payment-reminders", ".specs/features/dunning")
    assert project.found("--staged") == []


def test_a_recorded_warning_does_not_absorb_the_error_that_it_becomes(project):
    project.append(SPEC, "\n```\n").run("baseline")
    assert project.append(SPEC, "### t-lost: x\n").subjects() == ["DOC1 rapid-spec.md"]


def test_stale_entries_are_pointed_out_and_pruned(project):
    project.replace(SPEC, "ac-first-remnider", "ac-gone")
    assert "P1 t-send-reminder" in project.run("check").stderr
    for narrower in (["--ignore", "P1"], [".specs/features/month-export"]):
        assert project.json("check", *narrower)["stale_baseline"] == []
    project.run("baseline", "--prune")
    report = project.json("check")
    assert (report["stale_baseline"], report["summary"]["baselined"], len(report["findings"])) == ([], 2, 1)


def test_recording_one_unit_keeps_the_others(project):
    project.run("baseline", ".specs/features/month-export")
    assert project.read(BASELINE) == VERSION_1


def test_dropping_an_entry_makes_its_finding_new(project):
    project.commit()
    project.write(BASELINE, '{"version": 1, "findings": []}').stage()
    assert len(project.findings("--staged")) == 3


@pytest.mark.parametrize(
    "content", ["{", "[]", '{"version": 2}', '{"version": 1, "findings": [{"rule": "P1"}]}']
)
def test_a_damaged_file_is_an_error_and_is_kept(project, content):
    project.write(BASELINE, content)
    for command in ("check", "baseline"):
        result = project.run(command)
        assert (result.exit_code, BASELINE in result.stderr, project.read(BASELINE)) == (2, True, content)


def test_gitlab_output(project):
    items = json.loads(project.run("check", "--no-baseline", "--format", "gitlab").stdout)
    assert [
        (each["severity"], each["location"]["path"], each["location"]["lines"]["begin"]) for each in items
    ] == [("major", SPEC, 15), ("major", SPEC, 27), ("minor", SPEC, 28)]
    assert len({each["fingerprint"] for each in items}) == 3
