import http.server
import json
import sys
import threading

import pytest
from gherkin.parser import Parser

from support import schema_errors

EPIC = ".work/03-implementation/phase-1-import/EPIC-101"
DONE, TASK, BACKLOG = (f"{EPIC}/TSK-101-0{number}.md" for number in (1, 2, 3))
REQUIREMENTS, STATE = ".work/01-requirements/bank-import.md", ".work/state.json"
FEATURE, GATES = ".work/01-requirements/acceptance/import.feature", ".work/03-implementation/PHASE-GATES.md"
DECISION = ".work/02-architecture/decisions/ADR-001-amounts-in-cents.md"


@pytest.fixture
def workspace(folder):
    """The example without its faulty task and requirement."""
    folder.copy_example(".work").replace(
        REQUIREMENTS, "- **NFR-001**: The importer should handle long statements efficiently.\n", ""
    )
    (folder.path / BACKLOG).unlink()
    return folder


def test_the_example(folder):
    assert [each.split()[0] for each in folder.copy_example(".work").subjects()] == [
        "EARS2",
        "EARS6",
        "INV2",
        "INV4",
        "INV5",
        "INV7",
        "INV8",
    ]
    assert schema_errors(folder.json("score"), "score") == []


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (TASK, "[FR-002]", "[FR-002, fr-9]", ["P1 TSK-101-02.md:8:34"]),
        (TASK, "[TSK-101-01]", "\n  - TSK-9: first", ["P2 TSK-101-02.md:8:5"]),
        (TASK, "[TSK-101-01]", "TSK-101-02", ["P6 TSK-101-02.md:7:13"]),
        (TASK, "depends_on", "depend_on", ["SPEC2 TSK-101-02.md:7:1"]),
        (TASK, "Recognise", "TBD", ["SPEC5 TSK-101-02.md:3:8"]),
        (TASK, "1.5", "soon", ["INV5 TSK-101-02.md:2:5", "WORK1 TSK-101-02.md:6:1"]),
        (TASK, "[ADR-001]", "[1, 001, ../decisions/ADR-001-amounts.md, 2]", ["WORK3 TSK-101-02.md:9:53"]),
        (
            TASK,
            "[The same statement again]",
            "import.feature, A third statement",
            ["WORK6 TSK-101-02.md:10:36"],
        ),
        (TASK, "complexity: S", "complexity: very-complex", ["WORK11 TSK-101-02.md:2:5"]),
        (TASK, "title: Recognise", "title: a: b", ["DOC1 TSK-101-02.md:3:9"]),
        (DONE, "status: done", "status: todo", ["WORK8 state.json:6:24"]),
        (DONE, "[x] A refund", "[ ] A refund", ["WORK10 TSK-101-01.md:16:7"]),
        (
            REQUIREMENTS,
            "## Qualities",
            "| ID | Statement |\n|-|-|\n| SEC-1 | It shall lock. |",
            ["P3 bank-import.md:19:3"],
        ),
        (REQUIREMENTS, "## Qualities", "- **FR-001**: It shall lock.", ["P5 bank-import.md:17:5"]),
        (
            REQUIREMENTS,
            "## Qualities",
            "## Index\n| ID | Description |\n|-|-|\n| FR-001 | Import |\n\n- **FR-002**: Skip",
            [],
        ),
        (
            REQUIREMENTS,
            "## Qualities",
            "## X\n| # | ID | Description |\n|-|-|-|\n| 1 | FR-9 | It shall lock. |",
            ["P3 bank-import.md:20:7"],
        ),
        (
            REQUIREMENTS,
            "## Qualities",
            "## X\nFR-9: It should lock.",
            ["P3 bank-import.md:18:1", "EARS2 bank-import.md:18:10"],
        ),
        (
            REQUIREMENTS,
            "## Qualities",
            "## Export (FR-9)\n- **SEC_1** It shall lock.",
            ["SPEC2 bank-import.md:17:12", "SPEC2 bank-import.md:18:5"],
        ),
        (REQUIREMENTS, "When a", "**Requirement:** When a", []),
        (TASK, "depends_on: [TSK-101-01]", "metadata: {dependsOn: TSK-9}", ["P2 TSK-101-02.md:7:23"]),
        (TASK, "[FR-002]", "FR-002..FR-002", ["SPEC2 TSK-101-02.md:8:25"]),
        (
            DECISION,
            "accepted",
            "~~Accepted~~ deprecated",
            ["WORK3 TSK-101-01.md:8:12", "WORK3 TSK-101-02.md:9:12"],
        ),
        (GATES, "Phase 1: Import", "Gate 1: Import\n- [x] a\n## Notes", ["WORK9 PHASE-GATES.md:3:4"]),
        (REQUIREMENTS, "event-driven", "State", ["EARS7 bank-import.md:5:19"]),
        (REQUIREMENTS, "event-driven", "sometimes", ["WORK1 bank-import.md:5:3"]),
        (REQUIREMENTS, "TSK-101-02", "none", ["WORK2 bank-import.md:13:3"]),
        (REQUIREMENTS, "TSK-101-02\n", "TSK-101-02\n**INVEST score:** 6/12\n", ["INV7 bank-import.md:14:19"]),
        (
            DECISION,
            "accepted",
            "Superseded by ADR-002",
            ["WORK3 TSK-101-01.md:8:12", "WORK3 TSK-101-02.md:9:12"],
        ),
        (DECISION, "test: test_", "file: tests/test_", ["WORK4 ADR-001-amounts-in-cents.md:6:11"]),
        (FEATURE, "@FR-002", "@smoke @FR-003", ["WORK6 import.feature:9:23"]),
        (FEATURE, "    When it is", "    Wenn it is", ["WORK5 import.feature:12:5"]),
        (FEATURE, "@FR-002", "@FR-003 # specplumb-ignore WORK6", []),
        (STATE, '"TSK-101-02"', '"TSK-7"', ["WORK8 state.json:5:20"]),
        (STATE, '"blocked_tasks": []', '"blocked_tasks": [{"id": "tsk-101-01"}]', ["WORK8 state.json:7:29"]),
        (STATE, '"rollback_history": []', '"rollback_history": 3', ["WORK1 state.json:8:3"]),
        (STATE, '"EPIC-101",', '"EPIC-101"', ["DOC1 state.json:5:3"]),
        (STATE, '"EPIC-101"', "[" * 65 + "]" * 65, ["DOC1 state.json:4:82"]),
        (STATE, "phase-1-import", "phase-2", ["WORK9 PHASE-GATES.md:6:3", "WORK9 state.json:3:21"]),
        (STATE, "phase-1-import", "03-implementation", []),
        (GATES, "[ ]", "[x]", ["WORK9 PHASE-GATES.md:3:4"]),
    ],
)
def test_a_fault_is_reported_at_its_place(workspace, path, old, new, expected):
    assert workspace.replace(path, old, new).found() == expected


@pytest.mark.parametrize("other", ["a", "z"])
def test_a_scenario_may_be_in_any_of_the_malformed_files_of_one_name(workspace, other):
    workspace.write(FEATURE, "Scenario: The same statement again")
    workspace.write(FEATURE.replace("import.", f"{other}/import."), "Scenario: Another")
    assert workspace.found() == ["WORK5 import.feature:1:1"] * 2


def test_the_rest_is_checked_beside_malformed_files(workspace):
    workspace.write(STATE, "{").write(FEATURE, "Scenario: The same statement again")
    workspace.replace(TASK, "[FR-002]", "[FR-002, FR-9]").replace(TASK, "[TSK-101-01]", "[TSK-101-01, TSK-9]")
    workspace.write(DONE, "---\nid: [\nrequirements_addressed: FR-001\n---")
    assert [each["rule"] for each in workspace.findings()] == ["WORK5", "DOC1", "P2", "P1", "DOC1"]


@pytest.mark.parametrize(
    "metadata",
    [
        "# TSK-101-02: T\n```yaml\nStatus: In Progress\nComplexity: Simple\nEstimate: 1,5\n"
        "Depends-On: tsk-101-01\nRequirements Addressed:\n  - FR-002: all of it\n```",
        "# T\n| Field | Value |\n|-|-|\n| **Status** | in progress |\n| Complexity | S |\n| Hours | 1 |\n"
        "| Requirements addressed | FR-002 |\n## Dependencies\n- TSK-101-01: first\n- A bank's sample files",
        "# T\n**Status**: in progress\n**Complexity:** S | **Hours:** 90m\n"
        "**Blocked by:** `TSK-101-01`\n**Requirements addressed:**\n- [FR-002](#x) (partial, so far)",
        "# T\n- **Status:** in progress\n- **Complexity:** S\n- **Estimated hours:** 1-1.5 h\n"
        "- **Dependencies:**\n  - TSK-101-01\n- **requirements_addressed:** FR-002: first, second",
    ],
)
def test_other_ways_to_write_metadata(workspace, metadata):
    criteria = workspace.read(TASK).partition("---\n\n")[2]
    workspace.write(TASK, f"{metadata}\n\n{criteria}\n## Verification\n`pytest`\n".encode())
    assert workspace.found() == []
    assert workspace.json("score", TASK)["tasks"][0]["total"] == 12
    task = workspace.json("trace")["units"][0]["tasks"][1]
    assert (task["traces"], task["depends"]) == (["FR-002"], ["TSK-101-01"])


def test_the_configuration_adds_aliases(workspace):
    workspace.replace(TASK, "depends_on: [TSK-101-01]", "after: [TSK-9]").write(
        ".specplumb.toml", '[citadel.aliases]\ndepends_on = ["after"]'
    )
    assert workspace.subjects() == ["P2 TSK-101-02"]


def test_a_dot_work_folder_of_another_tool_is_no_unit(folder):
    assert folder.write(".work/notes.md", "# Notes").run("check").exit_code == 2


def test_a_workspaces_own_schema_sees_the_raw_values(workspace):
    workspace.write(
        ".work/schemas/task.schema.json", '{"properties": {"estimated_hours": {"$ref": "whole.schema.json"}}}'
    )
    assert workspace.write(".work/schemas/whole.schema.json", '{"type": "integer"}').found() == [
        "WORK1 TSK-101-02.md:6:1"
    ]
    assert workspace.write(".work/schemas/task.schema.json", '{\n"type": 3}').found() == [
        "DOC1 task.schema.json:2:1"
    ]


def test_no_ref_is_fetched(workspace):
    requests = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        workspace.write(
            ".work/schemas/state.schema.json",
            json.dumps({"$ref": f"http://127.0.0.1:{server.server_port}/s"}),
        )
        (finding,) = workspace.findings()
        server.shutdown()
    assert (requests, "$ref" in finding["message"]) == ([], True)


def test_gherkin_prints_a_valid_tagged_feature(workspace):
    feature = Parser().parse(workspace.run("gherkin", "tsk-101-02").stdout)["feature"]
    assert [tag["name"] for tag in feature["tags"]] == ["@TSK-101-02", "@FR-002"]
    steps = [
        [step["keyword"] + step["text"] for step in child["scenario"]["steps"]]
        for child in feature["children"]
    ]
    assert steps[1:] == [
        [
            "Given two statements overlap",
            "When the later one is uploaded",
            "Then the importer shall add only its new days",
        ],
        ["Then Two equal payments on one day remain two entries"],
    ]
    assert workspace.run("gherkin", "TSK-9").exit_code == 2


def configure_fitness(project, code):
    script = f"import sys; open('ran', 'a').write(sys.argv[1]); sys.exit({code})"
    return project.write(
        ".specplumb.toml",
        f"[citadel]\nfitness-command = {json.dumps([sys.executable, '-c', script, '$(x) {adr}'])}",
    )


def test_only_fitness_runs_the_command_and_without_a_shell(workspace):
    assert workspace.run("fitness").exit_code == 2
    configure_fitness(workspace, 3).run("check")
    result = workspace.run("fitness")
    assert (result.exit_code, "ADR-001" in result.stderr, workspace.read("ran")) == (1, True, "$(x) ADR-001")


def test_the_fitness_hook_runs_for_tasks_that_a_commit_marks_done(workspace, install_hooks):
    install_hooks(configure_fitness(workspace.init(), 1), "specplumb-fitness")
    workspace.append(TASK, "\nA remark.\n").commit()
    done = workspace.replace(TASK, "in progress", "done").process("git", "commit", "-am", "Finish")
    assert (done.returncode, "Fitness failed for ADR-001" in done.stderr) == (1, True)
