"""`status` and `show`."""

import pytest

from plans import DESIGN, KIRO, card, kiro, speckit
from support import schema_errors

TASKS = """
- [ ] 1. Build loans
  - [x] 1.1 Start a loan
    - _Requirements: 1.1_
  - [ ] 1.2 Renew a loan
    - Update `desk/renew.py`
    - _Requirements: 1.1, 1.2_
    - _Depends: 1.1_
  - [ ]* 1.3 Test due dates
    - **Property 1: Every loan has a due date**
    - **Validates: Requirements 1.1**
- [ ] 2. (cancelled) Print slips
- [ ] 3. Release
"""


def links(project, *arguments):
    (match,) = project.json("show", *arguments)["matches"]
    return [f"{each['relation']} {each['id'] or each['line']}" for each in match["links"]]


def test_status_counts_as_next_and_check_do(repo):
    kiro(repo, TASKS.replace("1.1, 1.2", "1.1, 1.7"))
    for _ in ("cold", "warm"):
        assert repo.json("status")["units"] == [
            {
                "format": "kiro",
                "unit": KIRO[:-1],
                "path": KIRO[:-1],
                "stage": "in progress",
                "requirements": 2,
                "covered": 1,
                "uncovered": 1,
                "errors": 1,
                "warnings": 1,
                "tasks": 6,
                "done": 1,
                "optional": 1,
                "cancelled": 1,
                "waiting": 1,
                "ready": 1,
            }
        ]
    result = repo.run("status")
    assert (result.exit_code, result.stdout.splitlines()[1]) == (
        0,
        ".kiro/specs/loans  in progress  1/2      1/4 +1 optional  1      1 error, 1 warning",
    )
    repo.run("baseline")
    assert repo.json("status")["units"][0]["errors"] == 0


@pytest.mark.parametrize(
    ("tasks", "at", "stage"),
    [
        ("", KIRO, "draft"),
        ("- [ ] 1. A", KIRO, "planned"),
        ("- [ ]* 1. A", KIRO, "planned"),
        ("- [x] 1. A\n- [ ] 2. B", KIRO, "in progress"),
        ("- [ ] 1. A\n- [x] 1.1 B\n- [ ]* 1.2 C\n- [ ] 2. (cancelled) D", KIRO, "done"),
        ("- [ ] 1. A", ".kiro/specs/_archive/loans/", "archived"),
        ("- [ ] 1. A", ".kiro/specs/rejected/loans/", "rejected"),
        ("<<<<<<< a\n- [x] 1. A\n=======\n- [ ] 1. A\n>>>>>>> b", KIRO, "unknown"),
    ],
)
def test_stages(folder, tasks, at, stage):
    assert [each["stage"] for each in kiro(folder, tasks, at=at).json("status")["units"]] == [stage]


def test_openspec_has_a_line_for_each_change_and_hides_no_finding(folder):
    def lines(*paths):
        return [(each["path"], each["errors"]) for each in folder.json("status", *paths)["units"]]

    change = ("openspec/changes/restart-numbers-yearly", 1)
    folder.copy_example("openspec")
    assert lines() == [change]
    folder.write("openspec/specs/other/spec.md", "## Purpose\n\nNothing yet.")
    assert (lines(), lines(change[0])) == ([change, ("openspec/specs", 1)], [change])


def test_every_command_agrees_on_the_examples(repo):
    status, offers = repo.copy_example(".").json("status"), repo.json("next")["ready"]
    assert schema_errors(status, "status") == []
    summary = repo.json("check")["summary"]
    for level in ("errors", "warnings"):
        assert sum(each[level] for each in status["units"]) == summary[level]
    assert sum(each["ready"] for each in status["units"]) == len(offers)
    for task in (each for unit in repo.json("trace")["units"] for each in unit["tasks"]):
        shown = repo.json("show", task["id"], task["path"])
        assert schema_errors(shown, "show") == []
        assert [each["status"] for each in shown["matches"] if each["line"] == task["line"]] == [
            task["status"]
        ]


def test_a_task_with_all_that_it_takes(folder):
    kiro(folder, TASKS, DESIGN)
    assert folder.run("show", "1.2", KIRO + "tasks.md").stdout.replace(KIRO, "") == (
        """\
tasks.md:4: 1.2 task, ready

  │ - [ ] 1.2 Renew a loan
  │   - Update `desk/renew.py`
  │   - _Requirements: 1.1, 1.2_
  │   - _Depends: 1.1_

Criteria
  1.1 requirements.md:5
    │ WHEN a loan starts THEN the library SHALL record the due date
  1.2 requirements.md:7
    │ WHEN a loan is renewed THEN the library SHALL move the due date by 14 days

Part of
  1 Build loans (open) tasks.md:1

Depends on
  1.1 Start a loan (done) tasks.md:2

Files
  desk/renew.py

Design
  Property 1 design.md:1
    │ ### Property 1: Every loan has a due date
    │
    │ *For any* loan, there is one due date.
    │
    │ **Validates: Requirements 1.1**
  design.md:15
    │ | 1.1 | LoanDesk |
  Property 2 design.md:7
    │ ### Property 2: Renewal moves the date
    │
    │ **Validates: Requirements 1.2**

Other documents
  design.md
"""
    )
    assert links(folder, "3") == ["after 1.2", f"document {KIRO}design.md"]


def test_a_requirement_with_all_that_a_change_affects(folder):
    kiro(folder, TASKS, DESIGN)
    tasks = ["traced by 1.1", "traced by 1.2", "traced by 1.3"]
    design = ["design Property 1", "design 15"]
    assert links(folder, "1.1", KIRO + "requirements.md") == ["part of 1", *tasks, *design]
    whole = ["contains 1.1", "contains 1.2", *tasks, *design, "design Property 2"]
    assert links(folder, "1", KIRO + "requirements.md") == whole
    assert links(folder, "property 1") == ["cites 1.1", "checked by 1.3"]
    assert "      design Property 1, design.md:15\n" in folder.run("trace").stdout


def test_scenarios_and_decisions(folder):
    card(folder, "TSK-1", more="adr_refs: [1]\n")
    folder.write(".work/02-architecture/decisions/ADR-1.md", "# ADR-1: One desk")
    folder.write(".work/02-architecture/decisions/ADR-2.md", "# ADR-2: No cache\n\nFR-1 needs fresh data.")
    scenario = '@TSK-1\nScenario: A first loan\n  When I send\n    """\n    a book\n    """'
    folder.write(
        ".work/01-requirements/a.feature",
        f"@FR-1\nFeature: Loans\n\n{scenario}\n\nScenario: Other\n  Then no",
    )
    assert links(folder, "fr-01") == [
        "traced by TSK-1",
        "tested by Loans",
        "decision ADR-2",
        "decision ADR-1",
    ]
    (task,) = folder.json("show", "TSK-1")["matches"]
    assert [each["text"] for each in task["links"] if each["id"] == "A first loan"] == [scenario]
    assert links(folder, "ADR-1") == ["followed by TSK-1"]
    traced = folder.json("trace")["units"][0]["requirements"][0]["links"]
    assert [each["id"] for each in traced] == ["Loans", "ADR-2", "ADR-1"]


def test_the_other_formats(folder):
    folder.copy_example("docs/mikado", "openspec", ".forgeplan")
    assert links(folder, "C") == ["evidence 4f1c9ab", "evidence totals.py:71: ReadOnlyError", "needed by G"]
    assert links(folder, "1.2") == [
        "delivers Invoice numbers",
        "document openspec/changes/restart-numbers-yearly/proposal.md",
    ]
    assert links(folder, "Invoice numbers", "openspec/specs") == ["modified by Invoice numbers"]
    assert links(folder, "EVID-1") == ["informs ADR-001", "informs PRD-001"]
    folder.write(".specs/a/requirements.md", "### ac-a: A\n\n### sc-one: One\nShows ac-a.")
    folder.write(
        ".specs/a/design.md", "| ID | What | For |\n|-|-|-|\n| da-1 | Desk | ac-a |\n| da-2 | Slip | |"
    )
    folder.write(".specs/a/tasks.md", "### t-a: A\n> **Traces:** ac-a, ac-b\n\n- **Implements**: da-2")
    assert links(folder, "t-a") == [
        "traces ac-a",
        "traces ac-b",
        "implements da-2",
        "tested by sc-one",
        "design da-1",
        "document .specs/a/design.md",
    ]
    assert "ac-b (missing)" in folder.run("show", "t-a").stdout


def test_a_requirement_that_no_task_cites(folder):
    def standing(*arguments):
        (match,) = folder.json("show", *arguments)["matches"]
        return match["status"], match["remark"]

    change = "openspec/changes/restart-numbers-yearly"
    speckit(folder, "- [x] T001 A")
    assert standing("FR-001") == ("open", "no task cites it")
    folder.copy_example("openspec")
    assert standing("Invoice numbers", "openspec/specs") == ("done", "")
    assert standing("Invoice numbers", change) == ("open", "")
    folder.replace(change + "/tasks.md", "[ ]", "[x]")
    assert standing("Invoice numbers", change) == ("done", "")


def test_a_requirement_in_a_table_is_its_whole_row(folder):
    row = "| LOAN-01 | — | Buffer |"
    folder.write(".specs/features/a/spec.md", f"| Requirement ID | Story | Status |\n|-|-|-|\n{row}")
    assert folder.json("show", "LOAN-01")["matches"][0]["text"] == row


def test_a_tlc_row_brings_its_story(folder):
    stories = "### P1: Lend ⭐ MVP\n\n1. WHEN a THEN b\n\n### P2: List\n\nDelivers LOAN-02 too.\n\n"
    rows = "| LOAN-01 | P1: Lend |\n| LOAN-02 | P2 |\n"
    table = f"## Requirement Traceability\n\n| Requirement ID | Story |\n|-|-|\n{rows}"
    folder.write(".specs/features/a/spec.md", stories + table)
    folder.write(".specs/features/a/tasks.md", "### T1: Lend\n\n**Requirement**: LOAN-01")
    assert links(folder, "LOAN-02") == ["story 5"]
    assert "    │ 1. WHEN a THEN b\n" in folder.run("show", "T1").stdout


def test_a_scenario_is_quoted_once(folder):
    card(folder, "TSK-01")
    folder.run("gherkin", "tsk-1", "--write")
    assert folder.run("show", "TSK-01").stdout.count("Scenario:") == 1


def test_an_id_in_several_specs_or_in_none(folder):
    speckit(speckit(folder), at="specs/002-more/")
    assert len(folder.json("show", "t1")["matches"]) == 2
    *choices, advice = folder.run("show", "T001").stdout.splitlines()
    assert len(choices) == 2 and "Files" in folder.run(*advice.split("`")[1].split()[1:]).stdout
    result = folder.run("show", "FR-0011")
    assert (result.exit_code, result.stderr) == (
        2,
        "error: FR-0011 is not defined in any spec. Did you mean FR-001?\n",
    )
