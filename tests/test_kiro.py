import pytest

FEATURE = ".kiro/specs/receipt-photos"
TASKS, REQUIREMENTS, DESIGN = (f"{FEATURE}/{name}.md" for name in ("tasks", "requirements", "design"))
NEW = "WHEN the camera is denied THEN the system SHALL offer the gallery"


@pytest.fixture
def feature(folder):
    return (
        folder.copy_example(FEATURE)
        .replace(REQUIREMENTS, "an appropriate format", "a ZIP file")
        .replace(TASKS, ": 2.1_", ": 2.1, 2.2_")
    )


def read(project):
    (unit,) = project.json("trace")["units"]
    return [each["id"] for each in unit["requirements"]], {each["id"]: each for each in unit["tasks"]}


def test_the_example(folder):
    assert folder.copy_example(FEATURE).found("--level", "note") == [
        "P3 requirements.md:24:1",
        "EARS6 requirements.md:24:72",
    ]
    assert [each["id"] for each in folder.json("next")["ready"]] == ["1.2"]


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (TASKS, "2.1, 2.2", "2.1, 2.2, 1.10", ["P1 tasks.md:13:30"]),
        (TASKS, "2.1, 2.2", "2.1-2.4", ["P1 tasks.md:13:24"]),
        (TASKS, "2.1, 2.2", "2, 3", ["P1 tasks.md:13:23"]),
        (TASKS, "Depends: 1.1", "Depends: 1.7", ["P2 tasks.md:8:15"]),
        (TASKS, "Depends: 1.1", "Depends: 1.2", ["P6 tasks.md:8:15"]),
        (TASKS, "3. Checkpoint", "2. Checkpoint", ["P5 tasks.md:15:7"]),
        (TASKS, "Checkpoint - all", "Make sure", ["P4 tasks.md:15:7"]),
        (TASKS, "[ ] 1. Take", "[X] 1. Take", ["SPEC3 tasks.md:3:7"]),
        (TASKS, "- [ ] 3.", "-[ ] 3.", ["SPEC2 tasks.md:15:1"]),
        (
            TASKS,
            "tests pass",
            'tests pass\n\n## Task Dependency Graph\n```json\n{"waves": [["1.2"], ["1.1", 2]]}\n```',
            ["P11 tasks.md:8:15"],
        ),
        (
            TASKS,
            "tests pass",
            'tests pass\n```json\n{"waves": [{"id": 0, "tasks": ["9"]}]}\n```',
            ["SPEC2 tasks.md:17:33"],
        ),
        (
            TASKS,
            "tests pass",
            "tests pass\n- [ ] 3.1 (P) Checkpoint a.py\n- [ ] 3.2 (P) Checkpoint\n  - Update `a.py`",
            ["P10 tasks.md:18:13"],
        ),
        (
            REQUIREMENTS,
            "a ZIP file",
            "TBD\n### Requirement 2\n1. It SHALL x",
            ["SPEC5 requirements.md:24:69", "P5 requirements.md:25:17"],
        ),
        (
            REQUIREMENTS,
            "a ZIP file",
            "x\n### Sharing\n#### Acceptance Criteria\n1. It SHALL x",
            ["SPEC2 requirements.md:25:5"],
        ),
    ],
)
def test_a_fault_is_reported_at_its_place(feature, path, old, new, expected):
    assert feature.replace(path, old, new).found("--level", "note") == expected


@pytest.mark.parametrize(
    ("line", "traces"),
    [
        ("- Requirements: 1.1–1.3, 2.2", ["1.1", "1.2", "1.3", "2.2"]),
        ("*Requirements: 1.3 - 2.1 (in part, at first), and 1.1*", ["1.3", "2.1", "1.1"]),
        ("**Requirements**: Requirement 2", ["2.1", "2.2"]),
        ("**参照**: 要件2（検索）", ["2.1", "2.2"]),
        ("_Requirements: `1.1`,\n  **1.2**, [R1.3](requirements.md)_", ["1.1", "1.2", "1.3"]),
        ("_Requirements: 1.1-2_", ["1.1", "1.2"]),
        ("_需求: 1.1, 2.2_", ["1.1", "2.2"]),
        ("_Requisitos: 1.1_ _Requirements Addressed: 1.2_", ["1.1", "1.2"]),
        ("- **Requirements:**\n    - 1.1\n    - 2.2 (most)", ["1.1", "2.2"]),
        ("_Requirements: 1.1, 2_ _Properties: 2, 7_", ["1.1", "2.1", "2.2"]),
        ("_Requirements: 1.1; Design: 3.1, 3.2_", ["1.1"]),
        ("**Validates: Properties 2, 7 — Requirements 2.1-2.2**", ["2.1", "2.2"]),
        ("_Requirements: other-spec 7.1, 7.2_", []),
        ("_Requirements: All requirements validation_", []),
        ("_Requirements: 4 GB of memory, Design 9.9, other-feature 7.1_", []),
        ("`_Requirements: 9.9_` is the syntax", []),
        ("```\n  _Requirements: 9.9_\n  ```", []),
    ],
)
def test_references(feature, line, traces):
    feature.write(TASKS, f"- [ ] 1. A task\n  {line}".encode())
    assert (read(feature)[1]["1"]["traces"], feature.found("--select", "P1")) == (traces, [])


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("## Glossary\n1. A\n### 要件3：題\n#### 受け入れ基準\n1. あ\n2. い\n4. う", ["3.1", "3.2", "3.4"]),
        ("### Requirement 1\n**Acceptance Criteria:**\n1. a\n   - detail\n1. b\n1. c", ["1.1", "1.2", "1.3"]),
        ("## 1. Introduction\n- a\n## 2. Export\n- 2.1 a\n- 2.5 b", ["2.1", "2.5"]),
        (
            "### FR-3: Zoom\n- **When** a\n- **Then** b\n- **And** c\n- **When** d\n### NFR-3\nIt is\nquick.",
            ["FR-3.1", "FR-3.2", "NFR-3.1"],
        ),
        (
            "### Requirement 1\n```\n### Requirement 2\n```\n1. a\n2. ~~b~~\n3. c\n<!--\n    4. d\n-->",
            ["1.1", "1.3"],
        ),
        ("## Non-Functional Requirements\n- a\n- b", ["NFR.1", "NFR.2"]),
        ("### 🔐 Requisito 2\n#### Critérios de Aceitação\n1. a\n### User Story 3\n1. b", ["2.1", "3.1"]),
        ("## Functional Requirements\n- **FR-1**: It SHALL a\n- **FR-4**: It SHALL b", ["FR-1", "FR-4"]),
        ("", []),
    ],
)
def test_criteria(folder, text, ids):
    assert read(folder.write(REQUIREMENTS, text))[0] == ids


def test_a_bugfix_and_its_design(folder):
    folder.write(
        f"{FEATURE}/bugfix.md",
        "### Current Behavior (Defect)\n1.1 WHEN a THEN it fails\n### Expected\n"
        "2.1 WHEN a THEN it SHALL end in\n2.5 seconds\n2.2 It SHALL b",
    )
    folder.write(TASKS, "- [ ] 1. Fix\n  - _Requirements: 2.1_").write(
        DESIGN, "**Validates: Requirements 2.2, 2.3**"
    )
    assert folder.found() == ["P3 bugfix.md:6:1", "P1 design.md:1:32"]


def test_tasks_in_every_shape(folder):
    lines = [
        "1. [ ] First",
        "+ [~] 2. Second",
        "  - [x] a step",
        r"- [ ]\* 2.1 Optional",
        "* [-] No id",
        "## Task 7: Heading",
        "- [x] step",
        "## タスク8: 題",
        "- [ ] 8.1 子",
    ]
    tasks = read(folder.write(TASKS, "\n".join(lines)))[1]
    assert {name: each["done"] for name, each in tasks.items()} == {
        "1": False,
        "2": False,
        "2.1": False,
        "#4": False,
        "7": True,
        "8": False,
        "8.1": False,
    }


@pytest.mark.parametrize(
    ("line", "name"),
    [("**TASK-001**: a", "TASK-001"), ("✅ 1.3 b", "1.3"), ("1.7实现", "1.7"), ("4 pages load", "#1")],
)
def test_task_ids(folder, line, name):
    assert list(read(folder.write(TASKS, f"- [ ] {line}"))[1]) == [name]


def test_tasks_that_cite_nothing_get_one_note(feature):
    assert feature.write(TASKS, "- [ ] 1. A\n- [ ] 2. B").subjects("--level", "note") == ["P3 receipt-photos"]


def test_a_spec_root_in_each_package(folder):
    for package in "ab":
        folder.write(f"packages/{package}/{TASKS}", "- [ ] 1. A\n  - _Requirements: 1.1_").write(
            f"packages/{package}/{REQUIREMENTS}", ""
        )
    assert len({each["fingerprint"].partition(":")[0] for each in folder.findings("--select", "P1")}) == 2


@pytest.mark.parametrize(
    ("edits", "before", "after"),
    [
        ([("1. WHEN a photo", f"1. {NEW}\n1. WHEN a photo")], "1.1, 1.2, 2.1", "1.2, 1.3, 2.1"),
        ([("1. WHEN a photo", f"1. {NEW}\n1. WHEN a photo")], "1.1–1.3 (all)", "1.2–1.4 (all)"),
        ([("2. IF", f"2. {NEW}\n3. IF"), ("3. WHILE", "4. WHILE")], "1.1-1.3", "1.1, 1.3-1.4"),
        ([("2. IF", f"2. {NEW}\n3. IF"), ("3. WHILE the phone", "4. WHILE the tablet")], "1.3, 1", "1.4, 1"),
        (
            [
                (
                    "2. IF a photo is larger than 10 MB THEN the system SHALL "
                    "scale it down to 10 MB or less\n3.",
                    "2.",
                )
            ],
            "1.1-1.3",
            "1.1-1.2",
        ),
        ([("1. WHEN a photo", f"1. {NEW}\n1. WHEN a photo")], "R1.1, R1.2-R1.3", "R1.2, R1.3-R1.4"),
        (
            [
                (
                    "2. IF a photo is larger than 10 MB THEN the system SHALL "
                    "scale it down to 10 MB or less\n3.",
                    "2.",
                )
            ],
            "1.1, 1.2, 1.3",
            "1.1, 1.2",
        ),
        (
            [("### Requirement 2", f"### Requirement 2\n1. {NEW}\n### Requirement 3")],
            "1.3-2.2, 2",
            "1.3, 3.1-3.2, 3",
        ),
    ],
)
def test_renumbering_is_caught_and_repaired(feature, edits, before, after):
    feature.init().write(TASKS, f"- [x] 1. A\n  - _Requirements: {before}_\n").write(
        DESIGN, f"Property 1\n\n**Validates: Requirements {before}**\n"
    ).commit()
    for old, new in edits:
        feature.replace(REQUIREMENTS, old, new)
    found = feature.stage().findings("--staged", "--select", "GIT3")
    assert {(each["level"], each["line"]) for each in found} == {("error", 2), ("error", 3)}
    for _ in range(2):
        assert feature.found("--hook", "--fix", "--select", "GIT3,P1") == []
        assert f": {after}_" in feature.read(TASKS) and f" {after}**" in feature.read(DESIGN)


def insert_first(project, text=NEW):
    return project.replace(REQUIREMENTS, "Criteria\n\n", f"Criteria\n\n1. {text}\n")


def test_edits_nearby_hide_no_shifted_reference(feature):
    feature.init().write(TASKS, "- [ ] 1. A\n  - _Requirements: 1.1, 1.2_").write(
        DESIGN, "### Property 1: Photos are kept\n**Validates: Requirements 1.1**"
    ).commit()
    insert_first(feature).replace(TASKS, "1.2_", "1.2, 2.1_").replace(
        DESIGN, "1: Photos are kept", "2: Photos are stored"
    ).run("check", "--base", "HEAD", "--fix")
    assert "1.2, 1.3, 2.1_" in feature.read(TASKS) and "1.2**" in feature.read(DESIGN)


def test_a_line_that_was_renumbered_once_is_not_guessed_at_again(feature):
    feature.init().write(
        TASKS, "- [ ] 1. A\n  - _Requirements: 1.1_\n- [ ] 2. B\n  - _Requirements: 1.2, 1.3_"
    ).commit()
    insert_first(feature).run("check", "--base", "HEAD", "--fix")
    fixed = feature.read(TASKS)
    found = insert_first(feature, "It SHALL ask").findings("--base", "HEAD", "--fix", "--select", "GIT3")
    assert ([(each["level"], each["line"]) for each in found], feature.read(TASKS)) == (
        [("warning", 2), ("warning", 4)],
        fixed,
    )


def test_a_split_requirement_has_not_moved(feature):
    feature.init().write(TASKS, "- [ ] 1. A\n  - _Requirements: 1_").commit()
    assert (
        feature.replace(REQUIREMENTS, "2. IF", "### Requirement 7\n2. IF").found(
            "--base", "HEAD", "--select", "GIT3"
        )
        == []
    )


def test_renumbering_alone_makes_no_old_finding_new(folder):
    folder.copy_example(FEATURE).init().commit()
    folder.replace(REQUIREMENTS, "2. WHEN a month", f"2. {NEW}\n3. WHEN a month").replace(
        TASKS, ": 2.1_", ": 2.1, 2.2_"
    )
    assert folder.found("--base", "HEAD") == []


def test_a_deleted_criterion_whose_number_is_taken_over(feature):
    feature.init().replace(TASKS, "2.1, 2.2", "2.1").commit()
    feature.replace(
        REQUIREMENTS, "1. WHEN an entry is opened THEN the system SHALL show its photos\n2.", "1."
    )
    assert [(each["rule"], each["level"], each["line"]) for each in feature.findings("--base", "HEAD")] == [
        ("GIT3", "warning", 13)
    ]


def test_drift(feature):
    feature.init().commit()
    assert feature.replace(REQUIREMENTS, "SHALL store", "MAY store").subjects(
        "--base", "HEAD", "--select", "GIT"
    ) == ["GIT2 1.1", "GIT4 1.1"]
