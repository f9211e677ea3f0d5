"""Kiro and Spec Kit as people really write them: each kind, in several spellings."""

import pytest

import lending

KIRO, SPECKIT = ".kiro/specs/seeds", "specs/001-seeds"
SHALL = "WHEN a packet is lent THEN the shelf SHALL note it"
REQUIREMENTS = f"### Requirement 1: Lend\n1. {SHALL}\n2. {SHALL} twice\n"
SPEC = "### User Story 1 - Borrow\nText.\n\n- **FR-001**: It MUST lend.\n- **FR-002**: It MUST list.\n"
FIRST = "- [ ] T001 [US1] Lend\n"


def kiro(folder, requirements=REQUIREMENTS, tasks="- [ ] 1. Lend\n  - _Requirements: 1_\n", **others):
    for name, text in {"requirements": requirements, "tasks": tasks, **others}.items():
        folder.write(f"{KIRO}/{name}.md", text.encode())
    return folder


def speckit(folder, spec=SPEC, tasks=FIRST, **others):
    for name, text in {"spec": spec, "tasks": tasks, **others}.items():
        folder.write(f"{SPECKIT}/{name}.md", text.encode())
    return folder


def read(project, kind):
    (unit,) = project.json("trace")["units"]
    return unit[kind]


def ids(project, kind):
    return [each["id"] for each in read(project, kind)]


def levels(project, *arguments):
    found = project.findings(*arguments)
    return [
        f"{each['level']} {each['rule']} {each['path'].rpartition('/')[2]}:{each['line']}" for each in found
    ]


@pytest.mark.parametrize(
    ("requirements", "cited", "expected"),
    [
        (f"### Requirement 1A: Renew\n1. {SHALL}", "1A.1", ["1A.1"]),
        (f"### Requirement 16b\n1. {SHALL}", "16B.1", ["16b.1"]),
        (f"### Gereksinim 1: Ödünç\n#### Kabul Kriterleri\n1. {SHALL}", "1.1", ["1.1"]),
        ("### Yêu cầu 2: Mượn\n#### Tiêu chí\n1. Kệ ghi lại\n2. Kệ báo", "Yêu cầu 2", ["2.1", "2.2"]),
        (f"## Krav 4 - Låna\n- {SHALL}", "4.1", ["4.1"]),
        (f"**Requirement 3: Lend**\n\n1. {SHALL}", "3.1", ["3.1"]),
        (f"### Requirement 1\n1. {SHALL}\n1a. {SHALL}\n2. {SHALL}", "1.1-1.2", ["1.1", "1.1a", "1.2"]),
        (
            f"### Requirement 1\n1. {SHALL}\n2. {SHALL}\n2.1. {SHALL}",
            "1.1, 1.2, 1.2.1",
            ["1.1", "1.2", "1.2.1"],
        ),
        (f"### Requirement 1\n1. {SHALL}\n   - at once\n   - in ink", "1.1b, 1.1.1", ["1.1"]),
        (f"### Requirement 2\n6. {SHALL}\n7. {SHALL}", "2.1, 2.7", ["2.6", "2.7"]),
        (f"### REQ-1: Lend\n#### REQ-1.1: Start\n- {SHALL}", "REQ-1", ["REQ-1.1.1"]),
        (f"## 1. Lend\n### 1.1 Start\n- {SHALL}", "1", ["1.1.1"]),
        (f"### REQ-1: Lend\n- {SHALL}\n## Non-Functional Requirements\n- {SHALL}", "1", ["REQ-1.1", "NFR.1"]),
        (
            "### Requirement 1\n**WHEN** a\n**THEN** it **SHALL** b\n\nIF c THEN it SHALL d",
            "1.1, 1.2",
            ["1.1", "1.2"],
        ),
        ("### Requirement 1: Days\n| Kind | Days |\n|-|-|\n| Bean | 7 |", "1", ["1.1"]),
        (f"### Requirement 1\n| ID | Text |\n|-|-|\n| AC-7 | {SHALL} |", "AC-7", ["AC-7"]),
        (f"### Requirement 1\n- AC1: {SHALL}\n### Requirement 2\n- AC1: {SHALL}", "1.1, 2.1", ["1.1", "2.1"]),
        (f"### Requirement 1: Lend (US-6.1)\n1. {SHALL}", "US-6.1", ["1.1"]),
        (f"## Lend\n#### Acceptance Criteria\n1. {SHALL}", "1.1", ["1.1"]),
        (f"## A\n### 1. Lend\n- {SHALL}\n## B\n### 1. Count\n- {SHALL}", "1.1", ["1.1", "1#2.1"]),
        (f"### Requirement 1\n1. {SHALL}\n### Requirement 1.1\n1. {SHALL}", "1, 1.1", ["1.1#", "1.1.1"]),
        ("### FR-2: Folders\n```\nsrc/\n```", "FR-2", ["FR-2.1"]),
        (
            "### REQ-1\n- **Now**: a\n- **Wanted**: b\n### REQ-2\n- **Now**: c\n- **Wanted**: d",
            "1, 2",
            ["REQ-1.1", "REQ-2.1"],
        ),
        (f"### Requirement 1\n1. {SHALL}\n##### 2FA screen\n2. {SHALL}", "1.1, 1.2", ["1.1", "1.2"]),
        (REQUIREMENTS, "1.0", ["1.1", "1.2"]),
        (REQUIREMENTS, "１．１、１．２", ["1.1", "1.2"]),
        (f"```markdown\n{REQUIREMENTS}```\n", "1.*", ["1.1", "1.2"]),
        (
            f"### Requirement 1\n9. {SHALL}\n\n**Returns:**\n10. {SHALL}\n11. {SHALL}",
            "1.9-1.11",
            ["1.9", "1.10", "1.11"],
        ),
        (f"## 2 aims\n### 1. Lend\n- {SHALL}\n### 2. Count\n- {SHALL}", "2", ["1.1", "2#2.1"]),
        (f"{REQUIREMENTS}## Order\n| Step | What |\n|-|-|\n| P0 | Lend |\n| P0 | Sum |", "1", ["1.1", "1.2"]),
        (
            "## Acceptance Criteria\n- Lends\n- Lists\n## Ways\n### Option 1\n- Cheap",
            "AC.1",
            ["AC.1", "AC.2"],
        ),
        (f"# SPEC-2: Seeds\n{REQUIREMENTS}", "1", ["1.1", "1.2"]),
        (
            f"### REQ-1\n- FR-1.1: Lend\n- FR-1.2: Sum\n#### Acceptance Criteria\n- AC-1.1: {SHALL}",
            "FR-1.1〜1.2, REQ-1 (AC-1.1)",
            ["AC-1.1", "FR-1.1", "FR-1.2"],
        ),
        (REQUIREMENTS, "1.1, 1.2 / §13.7", ["1.1", "1.2"]),
        ("### Requirement 1\n- WHEN a\n- THEN it SHALL b\n- OR c", "1.1", ["1.1"]),
        ("### FR1\n**Acceptance Criteria:**\n- Lends\n\n**Test Cases:**\n- Empty shelf", "FR1", ["FR1.1"]),
        (f"{REQUIREMENTS}## Analysis\n**Requirement 1:**\n- Edge case", "1", ["1.1", "1.2"]),
        (f"## 1. Overview\n### 1.1 Today\n- Slow\n## 2. Needs\n### 2.1 Lend\n- {SHALL}", "2.1", ["2.1.1"]),
    ],
)
def test_kiro_ids_are_learnt_from_the_document(folder, requirements, cited, expected):
    kiro(folder, requirements, f"- [ ] 1. Lend\n  - _Requirements: {cited}_\n")
    assert (ids(folder, "requirements"), folder.found()) == (expected, [])
    assert read(folder, "tasks")[0]["traces"]


@pytest.mark.parametrize(
    ("line", "column"),
    [
        ("**验证需求: 1.1, 1.9**", 18),
        ("**對應需求**：1.9", 14),
        ("_Satisface: Requirement 1.9 (in part)_", 29),
        ("**Property 1: Dates** - Valide : Exigences 1.9", 48),
        ("\\_Requirements: 1.9\\_", 21),
        ("Test it<br>_Requirements: 1.9_", 31),
        ("<em>Requirements: 1.9</em>", 23),
        ("Test it (Req 1.9)", 18),
        ("_Requirements: 1.1…1.9_", 24),
        ("_Täcker: 1.1, 1.2, 1.1, 1.9_", 29),
    ],
)
def test_a_labelled_list_is_a_trace_in_any_language(folder, line, column):
    (found,) = kiro(folder, tasks=f"- [ ] 1. Lend\n  - {line}\n").findings("--select", "P1")
    assert (found["level"], found["line"], found["column"]) == ("error", 2, column)


@pytest.mark.parametrize(
    "line", ["Versions: 3.11, 3.12", "Priority: 1", "Design: 1.1, 7.2", "Takes: 1.5 hours"]
)
def test_other_labels_are_no_traces(folder, line):
    kiro(folder, tasks=f"- [ ] 1. Lend\n  - {line}\n  - _Requirements: 1.2_\n")
    assert read(folder, "tasks")[0]["traces"] == ["1.2"]


@pytest.mark.parametrize(
    ("tasks", "expected"),
    [
        ("- [ ] (P) 4. Lend\n- [x ] 5. List\n- \\[ \\]\\* 5.1 Test\n- [✔️] 6. End", ["4", "5", "5.1", "6"]),
        (
            "### 1. Lend\n**Requirements**: 1.1\n- [ ] **1.1** Table\n### Sub-task 2.1: End",
            ["1", "1.1", "2.1"],
        ),
        ("### Görev 1: Ödünç\nMetin.\n### Görev 2: İade\nMetin.", ["1", "2"]),
        ("1. Lend\n   - _Requirements: 1_\n2. List", ["1", "2"]),
        ("## Phase 1\n- [ ] 1. Lend\n## Phase 2\n- [ ] 1. Count\n- [ ] 2. Sum", ["1", "1#2", "2#2"]),
        (
            "### 1.1 Lend\n- [x] Table\n- [ ] Form\n- _Requirements: 1_\n### 1.2 List\n- [ ] Page",
            ["1.1", "1.2"],
        ),
        ("- [ ] 1. Lend\n- [ ] 2. List\n## Completion Criteria\n- [ ] All is well", ["1", "2"]),
        ("- [ ] 1. Lend\n- [ ] 2. List\n## Later\n- [ ] Count", ["1", "2", "#3"]),
        ("- ✅ Task 1.1-1.2: done\n## Plan\n- [x.] 1.1 Lend\n- [x] 1.2 List", ["1.1", "1.2"]),
        ("1. Urgent\n2. Later\n### - [ ] Lend\n- [ ] Table\n### - [x] 7. List", ["#1", "7"]),
        ("- [ ] 1. Lend\n## Order\n- 任务 1-2 必须首先完成", ["1"]),
        (
            "- [ ] 1. A\n- [ ] 2. B\n- [ ] 3. C\n## Features\n- [x] Tabs\n- [x] Sort\n- [x] Help",
            ["1", "2", "3"],
        ),
        ("- [x] 1. Lend\n## Summary\n### Task 1: Lend ✅", ["1"]),
        ("- [ ] 1. Lend\n  - [ ] 24-hour hold\n  - [ ] 24-hour fee", ["1"]),
    ],
)
def test_kiro_tasks_in_other_forms(folder, tasks, expected):
    assert (ids(kiro(folder, tasks=tasks), "tasks"), folder.found("--select", "P5,DOC3,SPEC2")) == (
        expected,
        [],
    )


@pytest.mark.parametrize(
    ("design", "expected"),
    [
        ("| Requirement | Part |\n|-|-|\n| 1.1 | Store |\n| 1.9 | Till |", ["P1 design.md:4:3"]),
        ("| Part | 要件 |\n|-|-|\n| Store | 1.1, 1.2, 1.9 |", ["P1 design.md:3:21"]),
        ("| Field | Requirement |\n|-|-|\n| n | 1 through 13 |\n| m | Is set |\n| k | Is kept |", []),
        ("| Tool | Requirement |\n|-|-|\n| Python | 3.11 |\n| Node | 20.1 |", []),
    ],
)
def test_a_column_of_the_design(folder, design, expected):
    assert kiro(folder, design=design).found() == expected


@pytest.mark.parametrize(
    ("definition", "cited", "name"),
    [
        ("- **FR-001-002**: It MUST sort.", "FR-001-002", "FR-001-002"),
        ("### FR-SEED-7: Sort\nIt MUST sort.", "FR-SEED-007", "FR-SEED-7"),
        ("**FR-003**：It MUST sort.", "FR-003", "FR-003"),
        ("### 5.16 FR-032 — Sort\nIt MUST sort.", "FR-032", "FR-032"),
        ("#### FR3: Sort\nIt MUST sort.", "FR-3", "FR3"),
        ("| ID | Text |\n|-|-|\n| NFR-1 | It MUST sort. |", "NFR-001", "NFR-1"),
        ("- **A11Y-01** It MUST speak.\n- **A11Y-02** It MUST glow.", "A11Y-02", "A11Y-02"),
        ("- **ORD0-01**: It MUST sort.\n- **ORD0-02**: It MUST sum.", "ORD0-02, ORD1-02", "ORD0-02"),
        ("- **FR-003**: It MUST (a) sort and (b) count.", "FR-003b", "FR-003"),
        ("- **FR-003**: It MUST:\n  - sort\n  - count", "FR-003.2", "FR-003"),
        ("#### US-2: Return\nText.", "US2-AC1", "US2"),
        ("### Story 2: Return\nText.", "US2-3", "US2"),
    ],
)
def test_speckit_ids_are_learnt_from_the_document(folder, definition, cited, name):
    speckit(
        folder,
        f"{SPEC}\n{definition}\n".replace("### User", "#### User"),
        f"{FIRST}- [ ] T002 Sort ({cited})",
    )
    assert (read(folder, "tasks")[1]["traces"], folder.found()) == ([name], [])


@pytest.mark.parametrize(
    "tasks",
    [
        "### T001: Lend\n### T002: List\n**Depends on**: T009",
        "- T001 Lend\n\n- **T002** List (depends on T009)",
        "- [ ] **TASK-001**: Lend\n- [ ] **[TASK-002]** List\n  - Depende de: TASK-009",
        "- [ ] T1.1 Lend\n\n- [ x] T1.2 List (blocked by T9.9)",
        "[X] T001 Lend\n\n[ ] T002 List (depends on T009)",
        "| ID | Work | Depends on |\n|-|-|-|\n| T2 | List | T9 |\n| T1 | Lend | none |",
        "- [ ] US1-001 Lend\n\n- [ ] US1-002 List (depends on US1-009)",
        "### FR-T1: Lend\n### FR-T2: List\n**Depends on**: FR-T9",
        "### T-α-02 — Lend\n### T-β-02 — List\n**Depende de:** T-α-09",
        "### Tarefa 1: Emprestar\n### Tarefa 2: Listar\n**Dependências:** Tarefa 9",
    ],
)
def test_speckit_tasks_in_other_forms(folder, tasks):
    assert (len(ids(speckit(folder, tasks=tasks), "tasks")), levels(folder)) == (2, ["error P2 tasks.md:3"])


@pytest.mark.parametrize(
    ("words", "level"),
    [
        ("Sort (FR-009)", "error"),
        ("Sort, per FR-001〜FR-009", "error"),
        ("Sort. Covers FR-009.", "error"),
        ("Sort — FR-001, FR-009", "error"),
        ("Add the check per US9/AC2", "error"),
        ("Sort per FR-001b", "error"),
        ("Note why there is no FR-009 in the spec", "note"),
        ("Sort (FR-AUTH-009)", "note"),
        ("Sort (SC-001)", "warning"),
        ("Keep 002 FR-009 working", None),
        ("Keep it working (002-fees FR-008, FR-009)", None),
        ("Write `- FR-009: sample text` to a fixture", None),
        ('Show "see FR-009 for more"', None),
        ("Upload to S3 (ADR-009)", None),
    ],
)
def test_only_a_sure_link_is_an_error(folder, words, level):
    expected = [f"{level} P1 tasks.md:2"] if level else []
    assert levels(speckit(folder, tasks=f"{FIRST}- [ ] T002 [US1] {words}"), "--level", "note") == expected


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("## Progress log\n### Week 1\n- [x] T001 finished, tests pass", []),
        ("## 進捗\n- [x] T001 完了", []),
        ("## What can run together\n- [P] T001 can run alone", []),
        ("- [x] T002-T003 all done\n- [ ] T002 List\n- [ ] T003 Sum", []),
        ("## Phase 2\n- [ ] T002 List\n- [x] T001 Done (see above)", []),
        ("## Phase 2\n- [ ] T002 List\n- [x] T001 [US1] Lend", ["warning P5 tasks.md:5"]),
        ("## Details\n### T001: Lend a packet", []),
        ("## Phase 2\n- [ ] T001 Count the shelves", ["error P5 tasks.md:4"]),
        ("## Afterthoughts\n- [ ] T001 Count the shelves", ["warning P5 tasks.md:4"]),
        ("- [ ] T002 List\n- [ ] T001 Count\n- [ ] T002 Sum", ["error P5 tasks.md:4"]),
        ("## Phase 2\n- [ ] T002 List\n- [x] T001 blocks the rest", []),
        ("### T002: List\n#### T002: Closed", []),
    ],
)
def test_a_log_defines_nothing_and_a_duplicate_is_one_finding(folder, more, expected):
    assert levels(speckit(folder, tasks=f"## Phase 1\n{FIRST}{more}")) == expected


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("| ID | Target |\n|-|-|\n| FR-009 | It MUST speak |", []),
        ("## FR-009: Speech\nIt MUST speak.", []),
        ("| ID | Part |\n|-|-|\n| FR-001 | Store |\n| FR-009 | Voice |", ["P1 tasks.md:1:25"]),
    ],
)
def test_another_file_may_define_but_a_summary_does_not(folder, other, expected):
    assert speckit(folder, tasks="- [ ] T001 [US1] Speak (FR-009)", metrics=other).found() == expected


@pytest.mark.parametrize("name", ["tasks-phase2.md", "Tasks.md", "ui-tasks.md", "tasks/later.md"])
def test_further_task_lists_are_read(folder, name):
    kiro(folder).write(f"{KIRO}/{name}", "- [ ] 2. More\n  - _Requirements: 1.9_\n")
    assert folder.found() == folder.found(f"{KIRO}/{name}") == [f"P1 {name.rpartition('/')[2]}:2:20"]


@pytest.mark.parametrize(
    "matrix",
    [
        "| Requirement | Tasks |\n|-|-|\n| FR-002 | T001 (in part) |\n| FR-009 | T001 |",
        "| Task | Covers |\n|-|-|\n| T001 | FR-002 AC1, FR-009 |",
        "- FR-002 → T001\n- **FR-009**: T001",
    ],
)
def test_a_matrix_gives_traces_but_no_error(folder, matrix):
    speckit(folder, tasks=f"{FIRST}\n## Coverage\n\n{matrix}")
    assert read(folder, "tasks")[0]["traces"] == ["US1", "FR-002", "FR-009"]
    assert [each.split()[:2] for each in levels(folder, "--level", "note")] == [["note", "P1"]]


@pytest.mark.parametrize(
    "tasks",
    [
        "### T001: Lend\n**Story**: [User Story 1 – Borrow (P1)](spec.md)",
        "- [ ] T001 Test User Story 1 alone",
    ],
)
def test_a_story_without_a_tag(folder, tasks):
    speckit(folder, tasks=tasks)
    assert read(folder, "tasks")[0]["traces"] == ["US1"]


def test_stories_that_only_the_plan_spells_out(folder):
    head = "### US1: Borrow\n## Work\n**Note**: US1 goes before all else\n"
    tasks = f"{head}{FIRST}- [ ] T002 Tidy\n- [ ] T003 [US7] Sum\n## Order\n- **User Story 7**: Last"
    speckit(folder, "# Seeds\n- **FR-001**: It MUST lend.", tasks)
    assert [each["traces"] for each in read(folder, "tasks")] == [["US1"], [], ["US7"]]
    assert folder.found() == ["P1 tasks.md:6:13"]


def test_an_id_is_not_found_inside_another(folder):
    kiro(folder, f"### NFR-1: Speed\n1. {SHALL}", "- [ ] 1. Lend\n  - _Requirements: NFR-1, FR-1_")
    assert levels(folder) == ["warning P1 tasks.md:2"]


@pytest.mark.parametrize(
    ("cited", "traces"),
    [
        ("1 (AC2)", ["1.2"]),
        ("REQ-1 AC2", ["1.2"]),
        ("1 (in part)", ["1.1", "1.2"]),
        ("Task 1", []),
        ("1 - 5 ways", ["1.1", "1.2"]),
    ],
)
def test_what_stands_beside_a_number_counts(folder, cited, traces):
    assert (
        read(kiro(folder, tasks=f"- [ ] 1. Lend\n  - _Requirements: {cited}_"), "tasks")[0]["traces"]
        == traces
    )


def test_a_second_plan_may_number_from_one_again(folder):
    kiro(folder).write(f"{KIRO}/polish-tasks.md", "- [ ] 1. Shine\n- [ ] 1.1 Wax\n  - _Requirements: 1.9_")
    assert ids(folder, "tasks") == ["1", "1#polish-tasks", "1.1#polish-tasks"]
    assert folder.found() == ["P1 polish-tasks.md:3:20"]


def test_the_purpose_of_a_phase_is_no_trace(folder):
    speckit(folder, tasks=f"{FIRST}## Polish\n**Purpose**: FR-001 (speed), final checks\n- [ ] T002 Tidy")
    assert read(folder, "tasks")[1]["traces"] == []


def test_a_figure_is_no_requirement(folder):
    speckit(folder, tasks=f"{FIRST}  - Lines: 1,002\n  - Result: 2/41 pass")
    assert read(folder, "tasks")[0]["traces"] == ["US1"]


@pytest.mark.parametrize(
    ("tasks", "depends"),
    [
        ("- [ ] T002 List (after T001)", ["T001"]),
        ("- [ ] T002 List, **requires T001 complete**", ["T001"]),
        ("- [ ] T002 List (depends on US1 T001)", ["T001"]),
        ("- [ ] T002 List (depends on T001-T002)", ["T001", "T002"]),
        ("- [ ] T002 List\n  - Later: T003 (depends on T001)", []),
        ("- [ ] T002 List\n  - T001 に依存", ["T001"]),
        ("- [ ] T002 List\n  - **依賴於**：T001", ["T001"]),
        ("### T002 List\n| Field | Value |\n|-|-|\n| Depends | T001 |", ["T001"]),
        ("- [ ] T002 List\n  - Try it (after T001)", []),
        ("- [ ] T002 List\n  - Dependencies: none (runs beside T001), React 18.2", []),
        ("- [ ] T002 List\n  - **Dependency**: Blocked by T001 (its model)", ["T001"]),
        ("- [ ] T002 List\n  - Dependencies: all of the models (T001-T001)", ["T001"]),
        ("- [ ] T002 List\n  - Dependencies: can run in parallel with T001", []),
        ("  - **Blocks**: T002, T009\n- [ ] T002 List", ["T001"]),
        ("- [ ] T002 List\n  - Execute after T001 completes", ["T001"]),
        ('- [ ] T002 List\n  - Mark it skip("depends on T001")', []),
        ("### T002-T003: List\nDependencies: T001", ["T001"]),
        ("- [ ] T002 List (requer T001)", ["T001"]),
        ("- [ ] T002 List\n  - Dependencies: beside the rest in parallel, but requires T001", ["T001"]),
        ("- [ ] T002 List\n  - Prerequisites: Docker, 1,000+ packets", []),
        ("- [ ] T002 List (T001 must be complete)", ["T001"]),
        ("- [ ] T002 List (BLOCKED: requires T001)", ["T001"]),
        ("- [ ] T002 List\n  - Tests pass (some pending T001)", []),
        ("- [ ] T002 List, after T001; it needs T5 too", ["T001"]),
        ("- [ ] T002 List\n- [ ] T003 Sum (depends on T002; same file as T001)", []),
        ("- [ ] T002 Put the rule after T001 comment", []),
        ("- [ ] T002 一覧 ※T001に依存", ["T001"]),
        ("- [ ] T002 一覧（T001 依存）", ["T001"]),
        ("- [ ] T002 목록 (T001 완료 후)", ["T001"]),
        ("- [ ] T002 List (depends\n  on T001; T002 and T007 touch one file)", ["T001"]),
        ("- [ ] T002 List (depends on T001; T002 too)", ["T001", "T002"]),
        ("- [ ] T002 List\n  - Dep: T001", ["T001"]),
        ("- [ ] T002 一覽（T002 依賴 T001 完成）", ["T001"]),
        ("- [ ] T002 List\n  - T002 depends on T001", ["T001"]),
        ("- [ ] T002 List after **T001** lands", ["T001"]),
        (f'- [ ] T002 Show "All {"packets " * 30}" on top. Depends on T001.', ["T001"]),
        ("  - **Blocks T002.**\n- [ ] T002 List", ["T001"]),
    ],
)
def test_dependencies(folder, tasks, depends):
    assert read(speckit(folder, tasks=FIRST + tasks), "tasks")[1]["depends"] == depends


def test_traces_under_a_heading_hold_for_its_tasks_and_are_renumbered_once(repo):
    kiro(
        repo,
        tasks="## Phase 1\n- [ ] 1. A\n- [ ] 2. B\n## Phase 2 (Requirements 1.2)\n- [ ] 3. A\n- [ ] 4. B",
    )
    assert [each["traces"] for each in read(repo, "tasks")] == [[], [], ["1.2"], ["1.2"]]
    repo.commit()
    repo.replace(f"{KIRO}/requirements.md", "\n2. ", "\n2. IF it rots THEN the shelf SHALL bin it\n3. ")
    assert len(repo.found("--base", "HEAD", "--select", "GIT3")) == 1
    assert repo.found("--base", "HEAD", "--select", "GIT3", "--fix") == []
    assert "(Requirements 1.3)" in repo.read(f"{KIRO}/tasks.md")


def test_a_translated_task_list_adds_nothing(folder):
    kiro(folder).write(f"{KIRO}/tasks.ja.md", "- [ ] 1. 貸す\n  - _Requirements: 1_\n")
    assert (ids(folder, "tasks"), folder.found()) == (["1"], [])


def test_unread_text_is_one_warning_a_file_and_shows_in_the_trace(folder):
    speckit(folder, tasks=f"{FIRST}-- [ ] T002 List\n-- [ ] T003 Sum\n- [ ] T004 End (depends on T003)")
    (found,) = folder.findings()
    assert (found["rule"], found["line"], [each["line"] for each in found["related"]]) == ("DOC3", 2, [3])
    assert "2 lines" in found["message"] and "- [ ] T001" in found["message"]
    assert [each["line"] for each in read(folder, "unread")] == [2, 3]
    assert f"not read {SPECKIT}/tasks.md:3  -- [ ] T003 Sum" in folder.run("trace").stdout


@pytest.mark.parametrize(
    "path",
    [f"{KIRO}/requirements.md", f"{KIRO}/tasks.md", f"{SPECKIT}/spec.md", ".specs/features/a/spec.md"],
)
def test_a_file_with_text_and_no_element_is_reported(folder, path):
    assert folder.write(path, "# Seeds\n\nPeople borrow them.\n").found("--level", "note") == [
        f"DOC3 {path.rpartition('/')[2]}:3:1"
    ]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "requirements.md",
            "People borrow seeds.",
            ["warning DOC3 requirements.md:1", "error P1 tasks.md:2"],
        ),
        ("tasks.md", "Lend them, then list them.", ["error P3 requirements.md:2", "warning DOC3 tasks.md:1"]),
    ],
)
def test_an_edit_that_makes_a_feature_unreadable_is_seen(repo, name, text, expected):
    kiro(repo).commit()
    found = levels(repo.write(f"{KIRO}/{name}", text).stage(), "--staged")
    assert found == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Text.", "Text. [NEEDS CLARIFICATION: who may?]", ["SPEC5 spec.md:2:7"]),
        ("MUST list.", "MUST list ［NEEDS CLARIFICATION：what］", ["SPEC5 spec.md:5:28"]),
        ("Text.", "Use [NEEDS CLARIFICATION: specific question] for any doubt.", []),
        ("MUST list.", "MUST list ${{ github.ref }}.", []),
        ("Text.", "### User Story 2 - Swap (Priority: P3) [DEFERRED]", []),
        ("Text.", "### User Story 2 - Swap (Priority: Future)", []),
        ("Text.", "### User Story 2 - Cancel a deferred loan", ["P3 spec.md:2:5"]),
        ("MUST list.", "MUST take the fast path.", []),
        ("MUST list.", "MUST show an appropriate error message.", []),
        ("MUST list.", "MUST list in an appropriate order.", ["EARS6 spec.md:5:34"]),
        ("MUST list.", "MUST list.\n## Open questions\n1. **FR-002**: In which order?", []),
        ("MUST list.", "MUST open the appropriate page.", []),
        ("MUST list.", "MUST retry 3 times to ensure a robust link.", []),
        ("MUST list.", "MUST be fast.", ["EARS6 spec.md:5:26"]),
        ("MUST list.", "MUST use a suitable colour (green or red).", []),
        ("MUST list.", "MUST give a proper code; proper means 1 to 9.", []),
        ("MUST list.", "MUST list quickly and efficiently.", ["EARS6 spec.md:5:28"]),
        ("MUST list.", "MUST quickly list only the packets on loan.", []),
        ("MUST list.", "MUST detect the kind and use appropriate shelves.", []),
        ("MUST list.", "MUST list efficiently with an index.", []),
        ("MUST list.", "MUST render {{ content }}.", []),
        ("MUST list.", "MUST list {{WHAT}}.", ["SPEC5 spec.md:5:28"]),
    ],
)
def test_warnings_worth_reading(folder, old, new, expected):
    assert speckit(folder, SPEC.replace(old, new)).found() == expected


def test_a_plan_that_is_still_the_template(folder):
    assert speckit(folder, plan="# Implementation Plan: [FEATURE]\n").found() == ["SPEC5 plan.md:1:24"]


@pytest.mark.parametrize(
    ("tasks", "expected"),
    [
        (["[ ] Add a.py", "[ ] Test a.py", "[ ] Mend a.py"], ["warning P10 tasks.md:2"]),
        (["[ ] Add a.py", "[ ] Test a.py\n\nT001 and T002 share one file, in separate functions."], []),
        (["[ ] Verify the dates in a.py", "[ ] Review a.py"], []),
        (["[ ] Add README.md for the client", "[ ] Add README.md for the server"], []),
        (["[x] Add a.py", "[ ] Test a.py"], ["note P10 tasks.md:2"]),
        (["[ ] Add a README.md in ui/README.md", "[ ] Add a README.md in db/README.md"], []),
        (["[ ] Add a.py: [notes.md §1](notes.md)", "[ ] Add b.py: [notes.md §2](notes.md)"], []),
        (["[ ] Add a.py", "[ ] Test a.py\n\n**[P]** = different files or independent code sections"], []),
        (["[ ] Add a.py", "[ ] Test a.py\n\nTests run in parallel (same file, other cases)."], []),
        (["[ ] Add a.py", "[ ] Test a.py\n\n[P]: separate files or logic, no serial dependencies"], []),
        (["[ ] Add a.py", "[ ] Test a.py\n\nSame file = sequential (no [P])"], ["warning P10 tasks.md:2"]),
        (["[ ] Add a.py (reference b.md)", "[ ] Add c.py (reference b.md)"], []),
        (["[ ] Add api/a/+server.ts", "[ ] Add api/b/+server.ts"], []),
        (["[ ] (cancelled) Add a.py", "[ ] Test a.py"], ["note P10 tasks.md:2"]),
    ],
)
def test_parallel_tasks(folder, tasks, expected):
    lines = (f"- {each[:3]} T00{number} [P] [US1] {each[4:]}\n" for number, each in enumerate(tasks, 1))
    speckit(folder, tasks="".join(lines)).write("notes.md", "")
    assert levels(folder, "--level", "note") == expected


@pytest.mark.parametrize(
    "line", ["Validate the sizes: 0, 1, 50", "Validation: 1-100", "Sample: 1/1〜2/1", "Opacity: 0.9, 1.0"]
)
def test_figures_after_a_label_are_no_traces(folder, line):
    kiro(folder, tasks=f"- [ ] 1. Lend\n  - {line}\n- [ ] 2. Sum\n  - _Requirements: 1_")
    assert (read(folder, "tasks")[0]["traces"], folder.found()) == ([], [])


@pytest.mark.parametrize(
    ("cited", "traces"),
    [("FR-001/002", ["FR-001", "FR-002"]), ("FR-003a-c", ["FR-003a", "FR-003b", "FR-003c"])],
)
def test_shortened_lists(folder, cited, traces):
    spec = SPEC + "".join(f"- **FR-003{letter}**: It MUST count.\n" for letter in "abc")
    assert read(speckit(folder, spec, f"- [ ] T001 [US1] Lend ({cited})"), "tasks")[0]["traces"][1:] == traces


def test_a_mention_of_what_a_change_removed_is_a_warning(repo):
    speckit(repo, tasks=f"{FIRST}- [ ] T002 [US1] Note why FR-002 is hard").commit()
    repo.write(f"{SPECKIT}/spec.md", SPEC.partition("- **FR-002")[0])
    assert levels(repo, "--base", "HEAD") == ["warning P1 tasks.md:2"]


@pytest.mark.parametrize("name", ["specification", "feature-spec", "PRD"])
def test_the_spec_under_another_name(folder, name):
    folder.write(f"{SPECKIT}/{name}.md", SPEC)
    folder.write(f"{SPECKIT}/tasks.md", FIRST)
    assert (ids(folder, "requirements"), folder.found()) == (["US1", "FR-001", "FR-002"], [])


@pytest.mark.parametrize("marker", ["```", "````"])
def test_a_fenced_spec_above_other_text(folder, marker):
    speckit(
        folder, f"{marker}markdown\n# Seeds\n```\nflow\n```\n{SPEC}{marker}\n# Template\n```\nflow\n```\nEnd"
    )
    assert (ids(folder, "requirements"), folder.found()) == (["US1", "FR-001", "FR-002"], [])


def test_tasks_in_a_code_fence_are_reported_but_a_sample_is_not(folder):
    fenced = [f"- [ ] T00{number} Sort\n" for number in (2, 3, 4)]
    assert speckit(folder, tasks=f"{FIRST}```text\n{''.join(fenced[:2])}```").found() == []
    (found,) = speckit(folder, tasks=f"{FIRST}```text\n{''.join(fenced)}```").findings()
    assert (found["rule"], found["line"]) == ("DOC3", 3) and "code fence" in found["message"]


def test_a_backup_of_the_task_list_is_passed_over(folder):
    tasks = f"{FIRST}- [ ] T002 [US1] List\n"
    assert speckit(folder, tasks=tasks, **{"tasks.old": f"{tasks}- [ ] T003 Sum\n"}).found() == []


def test_a_requirement_that_is_marked_as_built_needs_no_task(folder):
    assert kiro(folder, f"{REQUIREMENTS}### Requirement 2: Count ✅ IMPLEMENTED\n1. {SHALL}").found() == []


@pytest.mark.parametrize(
    ("tasks", "expected"),
    [
        (
            "### Group 1\n" + "".join(f"* **JOB-UI-0{n}**: Lend\n" for n in "123"),
            "JOB-UI-01 JOB-UI-02 JOB-UI-03",
        ),
        ("".join(f"### Step 1.{n}: Lend\n" for n in "123") + "## Checklist\n- [ ] Tests pass", "1.1 1.2 1.3"),
        ("- [ ] To do\n- [x] Done\n## Plan\n" + "".join(f"- [ ] {n}. Lend\n" for n in "123"), "1 2 3"),
    ],
)
def test_what_stands_around_the_tasks_is_none(folder, tasks, expected):
    assert ids(kiro(folder, tasks=tasks), "tasks") == expected.split()


def test_the_main_list_may_be_an_index(folder):
    part = "# 1. Lend\n**Validates:** Requirement 1\n" + "".join(f"- [ ] 1.{n}. Sort\n" for n in "123")
    kiro(folder, tasks="- [ ] 1. Lend\n  - _Requirements: 1_", **{"tasks/lend": part})
    assert (ids(folder, "tasks"), folder.found()) == (["1", "1.1", "1.2", "1.3"], [])
    assert kiro(folder, tasks="See [the first part](tasks/lend.md).").found() == []


def test_a_criterion_and_a_heading_with_one_number(folder):
    tasks = "- [ ] 1. Lend\n  - _Requirements: 1.1, 1.2_\n- [ ] 2. Renew\n  - _Requirements: 1.1.1_"
    kiro(folder, f"{REQUIREMENTS}### Requirement 1.1\n1. {SHALL}", tasks)
    assert [each["traces"] for each in read(folder, "tasks")] == [["1.1#", "1.2"], ["1.1.1"]]


def test_a_fence_that_its_list_item_ends(folder):
    tasks = "- [ ] 1. Lend\n  - _Requirements: 1_\n  ```js\n  say(`a\nb`)\n"
    (found,) = kiro(folder, tasks=tasks).findings()
    assert (found["rule"], found["line"]) == ("DOC1", 3) and "ends early, at line 5" in found["message"]


def test_what_a_story_waits_for_does_not_deliver_it(folder):
    speckit(folder, tasks="- [ ] T001 Set up\n- [ ] T002 [US1] Lend\n## Order\n- **US1**: Depends on T001")
    assert [each["traces"] for each in read(folder, "tasks")] == [[], ["US1"]]


def test_what_is_put_off_or_reported_on_is_not_unread(folder):
    report = "".join(f"- [ ] Phase {n} complete\n" for n in "345")
    requirements = f"1.1 {SHALL}\n\n### Future Scope\n\n1.2 (DEFERRED) Fines"
    assert kiro(folder, requirements, **{"tasks-complete": report}).found() == []


def test_a_bullet_may_leave_its_subject_to_the_line_above(folder):
    kiro(folder, f"### Requirement 1\n- {SHALL}\n- SHALL NOT lose it\n- WHEN it is late THEN SHALL ask")
    assert levels(folder) == ["warning EARS3 requirements.md:4"]


def test_a_remark_on_a_criterion_makes_its_gap_a_note(folder):
    tasks = "- [ ] 1. Lend\n  - _Requirements: 1.1_\n## Notes\n- Requirement 1.2 is checked on the day"
    assert levels(kiro(folder, tasks=tasks), "--level", "note") == ["note P3 requirements.md:3"]


def test_a_task_put_in_after_a_checkpoint_is_no_part_of_it(folder):
    tasks = "- [x] 1. Checkpoint\n- [ ] 1.5. Lend\n  - _Requirements: 1_\n## Review\n- **T-04**: Add a test"
    assert (ids(kiro(folder, tasks=tasks), "tasks"), folder.found()) == (["1", "1.5"], [])


def test_each_bracket_of_a_line_is_read(folder):
    kiro(folder, tasks="- [ ] 1. Note it (Req 1.1); note it again (Req 1.2)")
    assert read(folder, "tasks")[0]["traces"] == ["1.1", "1.2"]


def test_a_chapter_of_rules_makes_requirements_of_any_series(folder):
    rules = "## Regras de negócio\n" + "".join(f"- RN{number}: Empresta.\n" for number in "123")
    speckit(folder, SPEC + rules, "- [ ] T001 [US1] Lend (RN2)")
    assert (ids(folder, "requirements")[-1], read(folder, "tasks")[0]["traces"]) == ("RN3", ["US1", "RN2"])


@pytest.mark.parametrize(
    ("status", "expected"), [("Draft", ["warning SPEC3 tasks.md:7"]), ("✅ Complete", [])]
)
def test_a_finished_plan_may_leave_its_steps_unticked(folder, status, expected):
    tasks = "### T001: Lend [US1]\n- [ ] Try it\n\n### T002: List ✅\n**Depends on**: T001"
    assert levels(speckit(folder, tasks=f"**Status**: {status}\n\n{tasks}"), "--select", "SPEC3") == expected


def test_a_numbered_heading_may_only_group_tasks(folder):
    tasks = "".join(f"### 1A.{n} Part\n\n- [ ] 1.{n} Lend\n  - _Requirements: 1_\n" for n in "123")
    assert kiro(folder, tasks=tasks).found() == []


@pytest.mark.parametrize("heading", ["###\nRequirement 2", "### Req\nuirement 2: Fees"])
def test_a_heading_glued_to_the_line_above_is_reported_as_unread(folder, heading):
    tasks = "- [ ] 1. Lend\n  - _Requirements: 1, 2.1_\n\n## Ready\n- Tasks 1.x: Lending\n- Tasks 2.x: Fees"
    kiro(folder, f"{REQUIREMENTS.strip()}{heading}\n\n1. {SHALL}", tasks)
    assert (levels(folder), ids(folder, "tasks")) == (["warning DOC3 requirements.md:4"], ["1"])


def test_a_matrix_in_two_halves_and_a_sentence_about_order(folder):
    matrix = (
        "| Id | Task | Id | Task |\n|-|-|-|-|\n| FR-001 | T001 | FR-002 | T002 |\n\n- US1: start with T001"
    )
    speckit(
        folder,
        SPEC.replace("User Story", "Primary User Story"),
        f"- [ ] T001 Lend\n- [ ] T002 List\n\n{matrix}",
    )
    assert [each["traces"] for each in read(folder, "tasks")] == [["FR-001"], ["FR-002"]]
    assert ids(folder, "requirements")[0] == "US1"


def test_a_heading_that_is_broken_over_two_lines(folder):
    requirements = f"{REQUIREMENTS}### Exi\ngence 2\n#### Critères d'acceptation\n1. Le système DOIT noter"
    kiro(folder, requirements, "- [ ] 1. Lend\n  - _Requirements: 1, 2.1_")
    assert levels(folder) == ["warning SPEC2 requirements.md:4", "warning P1 tasks.md:2"]


def test_bullets_may_be_counted_otherwise_under_a_lettered_heading(folder):
    kiro(folder, f"### REQ-2: Lend\n- {SHALL}", "- [ ] 1. Lend\n  - _Requirements: 2.1, 2.4_")
    assert levels(folder) == ["warning P1 tasks.md:2"]


def test_a_story_that_the_task_list_puts_off(folder):
    spec, order = f"{SPEC}### User Story 2 - Swap\n", f"{FIRST}## Order\n- **US2**: "
    assert speckit(folder, spec, f"{order}Deferred; no tasks yet").found() == []
    assert levels(speckit(folder, spec, f"{order}After US1")) == ["warning P3 spec.md:6"]


def test_a_dependency_put_in_words_makes_no_cycle(folder):
    tasks = "- [ ] T001 [US1] Lend (depends on T002)\n- [ ] T002 List\n  - Dependencies: the model of T001"
    assert (read(speckit(folder, tasks=tasks), "tasks")[1]["depends"], folder.found()) == (["T001"], [])


def test_a_second_plan_under_a_heading_of_status_is_no_log(folder):
    tasks = "- [ ] 1. Lend\n  - _Requirements: 1.1_\n## Remaining\n- [ ] 1. Count\n  - _Requirements: 1.2_"
    assert (ids(kiro(folder, tasks=tasks), "tasks"), folder.found()) == (["1", "1#2"], [])


def test_a_task_may_have_a_file_of_its_own(folder):
    details = "# T002: List\n**Depends On**: T001 complete\n\n- [ ] 8 shelves\n- [ ] 9 rows\n- [ ] 10 boxes"
    speckit(folder, tasks=f"{FIRST}- [ ] T002 [US1] List", **{"tasks/T002-list": details})
    assert (read(folder, "tasks")[1]["depends"], folder.found()) == (["T001"], [])


def test_a_skipped_task_and_a_requirement_that_only_forbids(folder):
    requirements = f"{REQUIREMENTS}### Requirement 2\n1. THE shelf SHALL NOT move"
    tasks = "- [x] 1. Lend - **SKIPPED**\n  - [ ] 1.1 Note it\n  - _Requirements: 1_"
    assert kiro(folder, requirements, tasks).found() == []


def test_stories_by_another_name(folder):
    assert speckit(folder, SPEC.replace("Story", "Scenario")).found() == []
    assert ids(folder, "requirements")[0] == "US1"


def test_a_star_may_touch_the_number_and_a_note_may_open_with_a_criterion(folder):
    tasks = (
        "- [x] 1. Lend\n- [x] 1.1 Note\n  - _Requirements: 1_\n- [ ]*1.3 Test\n## Later\n- **1.2** (slow): no"
    )
    assert (ids(kiro(folder, tasks=tasks), "tasks"), folder.found()) == (["1", "1.1", "1.3"], [])


def test_a_summary_and_a_legend_below_the_tasks_are_none(folder):
    tasks = "".join(f"- [ ] {n}. Lend\n" for n in "123") + "## Summary\n1. Lending (Requirements 1.1-1.2)\n"
    assert ids(kiro(folder, tasks=f"{tasks}## Task legend\n- [ ] Open\n- [x] Done"), "tasks") == list("123")


def test_figures_after_a_phrase_are_no_trace(repo):
    kiro(repo, tasks="- [ ] 1. A\n  - Set the points requirements: [0, 500, 1000]\n  - _Requirements: 1.9_")
    assert repo.found("--select", "P1") == ["P1 tasks.md:3:20"]


@pytest.mark.parametrize("repeat", ["### R1: Again", "**R1.3** The shelf SHALL hum."])
def test_one_repeated_id_does_not_make_positions_of_the_others(repo, repeat):
    criteria = "### R1: Shelves\n\n**R1.1** It SHALL cool.\n\n**R1.3** It SHALL light up.\n\n"
    kiro(repo, tasks="- [ ] 1. A\n  - _Requirements: R1.1, R1.3_")
    repo.write(f"{KIRO}/requirements.md", criteria + repeat)
    assert repo.found("--level", "error") == [f"P5 requirements.md:7:{5 if '#' in repeat else 3}"]


@pytest.mark.parametrize("date", ["2026年1月{}日", "2026-01-{}", "2026/1/{}", "Update 2026.01.{}"])
def test_a_dated_heading_is_no_task(repo, date):
    log = "".join(f"### {date.format(day)} Done\n\nRequirements: 1.1\n\n" for day in (19, 20, 20))
    kiro(repo, tasks="- [ ] 1. A\n  - _Requirements: 1.1, 1.2_\n\n" + log)
    assert [each["id"] for each in read(repo, "tasks")] == ["1"]


def test_an_introduction_that_names_requirements_in_passing_is_no_trace(repo):
    kiro(repo, tasks="# Plan\n\nThe option for splitting (Requirements 1.2, 50/50) is put off.\n\n- [ ] 1. A")
    assert [each["traces"] for each in read(repo, "tasks")] == [[]]


def test_a_criterion_may_open_in_lower_case_after_its_dotted_number(repo):
    criteria = "### Requirement 1\n\n1.1. The shelf SHALL cool.\n\n1.2. iOS SHALL show its state."
    kiro(repo).write(f"{KIRO}/requirements.md", criteria)
    assert [each["id"] for each in read(repo, "requirements")] == ["1.1", "1.2"]


@pytest.mark.parametrize(
    ("cited", "broken"),
    [("1.1, ADR-011/012", []), ("RFC-007, 008, 1.1", []), ("ADR-3/4, 1.9", ["1.9"]), ("ADR-3/1.9", ["1.9"])],
)
def test_bare_numbers_after_another_documents_id_are_of_that_series(repo, cited, broken):
    lending.write_tasks(lending.write_criteria(repo, [lending.LEND]), cited)
    found = repo.findings("--select", "P1")
    assert [(each["line"], each["message"].split()[2]) for each in found] == [(4, f"{n},") for n in broken]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_criterion_that_an_addendum_may_define_earns_no_error(repo, gap):
    lending.write_tasks(lending.write_criteria(repo, [lending.LEND], [lending.FINE]), "1.2", "1.3", "2.2")
    repo.append(lending.REQUIREMENTS, f"\n## Later wishes\n\nFor Requirement 1:{gap}2. {lending.RENEW}\n")
    found = repo.findings("--select", "P1")
    assert [(each["line"], each["level"]) for each in found] == [(4, "warning"), (6, "error"), (8, "error")]
    assert not any("#" in each["message"] for each in found)
