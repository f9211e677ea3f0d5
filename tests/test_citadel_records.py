"""Citadel's audit, the records beside its tasks, and the commands that fill them in."""

import json

import pytest

from plans import WORK, card
from support import schema_errors

FR = ".work/01-requirements/FR-1.md"
FEATURES = ".work/01-requirements/acceptance/"
SENTENCE = "When a book is lent, the desk shall record the loan.\n"


def files(project):
    return {each: each.read_bytes() for each in (project.path / ".work").rglob("*") if each.is_file()}


def test_the_audit_ranks_findings_and_next_puts_the_urgent_first(repo):
    card(repo, "TSK-1", status="done")
    card(repo, "TSK-2", status="in progress", more="adr_refs: [ADR-9]\n")
    card(repo, "TSK-3", more="adr_refs: [ADR-9]\n")
    repo.commit()
    repo.replace(FR, "record the loan", "refuse any further loan quickly").commit()
    audit = repo.json("audit")
    ranks = [f"{each['priority']} {each['rule']}" for each in audit["findings"]]
    assert ranks == ["CRITICAL WORK3", "HIGH GIT2", "HIGH WORK3", "MEDIUM EARS6", "LOW EARS7"]
    assert (schema_errors(audit, "audit"), repo.json("next")["findings"]) == ([], audit["findings"][:3])
    first_words = [line.split()[1] for line in repo.run("next").stdout.splitlines()]
    assert first_words == ["CRITICAL", "HIGH", "HIGH", "TSK-2", "TSK-3"]


def test_the_audit_stores_four_files_that_hold_each_finding_once(repo):
    repo.copy_example(".work").commit()
    findings = repo.json("audit", "--write")["findings"]
    stored = {
        each.name: json.loads(each.read_text()) for each in (repo.path / ".work/audit-results").iterdir()
    }
    assert sorted(stored) == [
        "adr-compliance.json",
        "drift-report.json",
        "ears-compliance.json",
        "gherkin-validation.json",
    ]
    assert [error for each in stored.values() for error in schema_errors(each, "audit")] == []
    assert sorted(str(one) for each in stored.values() for one in each["findings"]) == sorted(
        map(str, findings)
    )
    assert [each["compliant"] for each in stored["ears-compliance.json"]["requirements"]] == [
        True,
        True,
        False,
    ]
    assert stored["gherkin-validation.json"]["feature_files"][0]["scenarios"] == 2
    assert stored["adr-compliance.json"]["decisions"][0]["tasks"] == ["TSK-101-01", "TSK-101-02"]
    before = files(repo)
    assert (repo.run("audit", "--write").exit_code, files(repo)) == (0, before)


def test_nothing_is_written_through_a_link_that_leaves_the_project(repo, tmp_path):
    card(repo, "TSK-1")
    (tmp_path / "outside").mkdir()
    for name in ("audit-results", "01-requirements/acceptance"):
        (repo.path / ".work" / name).symlink_to(tmp_path / "outside")
    for command in ("audit", "gherkin"):
        result = repo.run(command, "--write")
        assert (result.exit_code, "symbolic link" in result.stderr) == (2, True)
    assert list((tmp_path / "outside").iterdir()) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("---\nid: FR-1\n---\n", "---\nid: FR-1\nears_pattern: event-driven\n---\n"),
        ("---\r\nears_pattern:\r\n---\r\n", "---\r\nears_pattern: event-driven\r\n---\r\n"),
        ("", "---\nears_pattern: event-driven\n---\n"),
        ("# FR-1: Loans\n\n", "# FR-1: Loans\n\n**EARS pattern:** event-driven\n\n"),
        (
            "# FR-1: A\n\n**INVEST score:** 9\n\n",
            "# FR-1: A\n\n**EARS pattern:** event-driven\n**INVEST score:** 9\n\n",
        ),
    ],
)
def test_a_missing_pattern_is_filled(folder, before, after):
    folder.write(FR, (before + SENTENCE).encode())
    assert [each["level"] for each in folder.findings("--select", "EARS7", "--level", "note")] == ["note"]
    assert folder.found("--select", "EARS,WORK1,DOC1,SPEC2", "--level", "note", "--fix") == []
    assert folder.read(FR) == after + SENTENCE


def test_a_missing_pattern_is_a_warning_where_most_have_one(folder):
    rows = [
        f"| FR-{number} | {SENTENCE[:-1]} | {pattern} |\n"
        for number, pattern in enumerate(["Event Driven"] * 2 + ["-"])
    ]
    path = ".work/01-requirements/all.md"
    folder.write(
        path, "| ID | Statement | EARS pattern |\n|-|-|-|\n" + "".join(rows) + f"\n- **FR-9**: {SENTENCE}"
    )
    folder.append(path, f"\n## FR-10: More\n\n**EARS pattern:** event\n\n{SENTENCE}")
    assert folder.found("--select", "EARS7") == ["EARS7 all.md:5:3"]
    assert (folder.found("--select", "EARS7", "--fix"), folder.read(path).count("| Event Driven |")) == (
        [],
        3,
    )


def test_feature_files_are_written_and_linked_and_nothing_is_overwritten(repo):
    plain, empty = card(repo, "TSK-1"), card(repo, "TSK-2", more="gherkin_scenarios: []\n")
    tagged, taken = card(repo, "TSK-3"), card(repo, "TSK-4")
    fields = f"{WORK}TSK-5.md"
    repo.write(fields, b"# TSK-5: Lend\r\n\r\n**Status:** open\r\n\r\n## AC\r\n\r\n- [ ] It works\r\n")
    repo.write(FEATURES + "TSK-4.feature", "Feature: Mine\n  @TSK-3\n  Scenario: One\n    Then it works\n")
    kept = {path: repo.read(path) for path in (tagged, taken, FEATURES + "TSK-4.feature")}
    assert repo.run("gherkin", "TSK-1", "--write").stdout == f"{FEATURES}TSK-1.feature\n"
    result = repo.run("gherkin", "--write")
    assert result.stdout.split() == [f"{FEATURES}TSK-5.feature", f"{FEATURES}TSK-2.feature"]
    assert (
        "TSK-4.feature was left alone" in result.stderr and {path: repo.read(path) for path in kept} == kept
    )
    assert "gherkin_scenarios: [TSK-1.feature]\n---" in repo.read(plain)
    assert "gherkin_scenarios: [TSK-2.feature]\n---" in repo.read(empty)
    assert "**Gherkin scenarios:** TSK-5.feature\r\n**Status" in repo.read(fields)
    assert repo.subjects("--select", "WORK,DOC,SPEC", "--level", "note") == ["WORK7 TSK-4"]
    before = files(repo)
    assert (repo.run("gherkin", "--write").stdout, files(repo)) == ("", before)
    assert repo.run("gherkin").exit_code == 2


def test_a_finished_current_task_and_work_behind_an_open_gate(folder):
    card(folder, "TSK-1", phase=2, status="done")
    folder.write(".work/state.json", '{"current_task": "TSK-1"}')
    folder.write(WORK + "PHASE-GATES.md", "# Phase 1\n\n- [ ] Reviewed\n")
    assert (folder.found(), folder.run("check").exit_code) == (
        ["WORK9 TSK-1.md:2:5", "WORK8 state.json:1:19"],
        0,
    )
    folder.write(".work/state.json", '{"current_phase": 2}')
    assert folder.found() == ["WORK9 PHASE-GATES.md:3:3"]


@pytest.mark.parametrize(
    ("of_feature", "first", "second", "expected"),
    [
        ("", "@TSK-1 @FR-2", "", ["WORK6 a.feature:3:9"]),
        ("@TSK-1", "@FR-1", "@FR-2", ["WORK6 a.feature:6:2"]),
        ("", "@TSK-1 @TSK-2 @FR-2", "@FR-2", []),
        ("@FR-2", "@TSK-1", "@TSK-2", []),
    ],
)
def test_a_scenario_tagged_with_what_its_task_does_not_address(folder, of_feature, first, second, expected):
    card(folder, "TSK-1")
    folder.replace(card(folder, "TSK-2"), "FR-1", "FR-2").write(FR.replace("FR-1", "FR-2"), SENTENCE)
    text = f"{of_feature}\nFeature: A\n{first}\nScenario: B\nThen b\n{second}\nScenario: C\nThen c\n"
    assert folder.write(FEATURES + "a.feature", text.encode()).found() == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Active\n\n**Current task:** TSK-1 Show the last loan", ["WORK13 ACTIVE.md:3:19"]),
        ("# Active\n\n## Recently completed\n\n- TSK-1\n\n## Now\n\n- TSK-2, which builds on TSK-1", []),
        ("- [x] TSK-1\n- TSK-1 (done)\n- Previous: TSK-1", []),
        ("<!-- specplumb-ignore-file WORK13 -->\nTSK-1", []),
    ],
)
def test_active_md(folder, text, expected):
    card(folder, "TSK-1", status="done")
    card(folder, "TSK-2")
    assert folder.write(".work/ACTIVE.md", text).found("--select", "WORK13", "--level", "note") == expected


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".work/04-retrospectives/TSK-1.md", "It blocked TSK-2."),
        (".work/retrospectives/week-1.md", "TSK-1 went well."),
        (f"{WORK}phase-1/EPIC-1/TSK-1-retrospective.md", "It went well."),
        (None, "\n## Retrospective\n\nIt went well."),
    ],
)
def test_retrospectives(folder, path, text):
    first, second = card(folder, "TSK-1", status="done"), card(folder, "TSK-2", status="done")
    folder.append(second, "\n## Retrospective\n")
    assert folder.found("--select", "WORK,P5", "--level", "note") == []
    folder.write(path, text) if path else folder.append(first, text)
    assert folder.found("--select", "WORK,P5", "--level", "note") == ["WORK13 TSK-2.md:2:5"]


def test_notes_alone_are_no_workspace(folder):
    assert folder.write(".work/ACTIVE.md", "Busy").run("check").exit_code == 2


def test_score_calls_no_waiting_task_ready(folder):
    card(folder, "TSK-1")
    card(folder, "TSK-2", more="depends_on: [TSK-1]\n")
    assert [each["status"] for each in folder.json("score")["tasks"]] == ["ready", "waiting"]
    assert "TSK-2  10/12 waiting (waits for TSK-1)" in folder.run("score").stdout
