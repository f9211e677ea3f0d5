import pytest

FEATURE = "specs/001-late-fees"
SPEC, TASKS = f"{FEATURE}/spec.md", f"{FEATURE}/tasks.md"


@pytest.fixture
def feature(folder):
    return folder.copy_example(FEATURE).replace(TASKS, "fees.py, per FR-002", "lines.py, per FR-002")


def test_the_example(folder):
    assert folder.copy_example(FEATURE).found("--level", "note") == ["P10 tasks.md:10:36"]
    tasks = folder.json("trace")["units"][0]["tasks"]
    assert [(each["traces"], each["depends"]) for each in tasks[2:]] == [
        (["US1", "FR-002"], []),
        (["US2"], ["T002", "T003"]),
    ]


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (TASKS, "FR-002", "FR-002/FR-009", ["P1 tasks.md:10:63"]),
        (TASKS, "FR-002", "FR-001..FR-004", ["P1 tasks.md:10:64"]),
        (TASKS, "FR-002", "FR-009 of feature 002, 003-tax/FR-007 and ISO-8601", []),
        (TASKS, "[US2]", "[FND] [US3]", ["P3 spec.md:9:5", "P1 tasks.md:14:19"]),
        (TASKS, "2: User Story 1", "2: User Story 4", ["P3 spec.md:5:5", "P1 tasks.md:7:13"]),
        (TASKS, "on T001", "on\n  T001, and T019", ["P2 tasks.md:10:13"]),
        (TASKS, "settings.py", "settings.py (depends on T002)", ["P6 tasks.md:5:62", "SPEC3 tasks.md:5:62"]),
        (TASKS, "T004", "**T003**", ["P5 tasks.md:14:9"]),
        (TASKS, "T004", "T-004", []),
        (TASKS, "lines.py, per FR-002", "fees.py (depends on T002)", []),
        (TASKS, "lines.py", "lines.py, following tally/fees.py", []),
        (TASKS, "# Tasks", "T009 depends on T099.\n\n- [ ] No id\n\n# Tasks", []),
        (
            SPEC,
            "**FR-002**: System MUST show the fee as a line of its own.",
            "~~**FR-002**: Gone~~",
            ["P1 tasks.md:10:56"],
        ),
        (SPEC, "User Story 2", "用户故事 2", []),
        (SPEC, "User Story 2", "US2", []),
        (SPEC, "- **FR-002**:", "- 🆕 **FR-002**:", []),
        (SPEC, "**FR-002**:", "FR-002 —", []),
        (TASKS, "FR-002", "FR-002.9", ["P1 tasks.md:10:56"]),
        (TASKS, "T004 [US2]", "T003-TEST [US2]", []),
        (TASKS, "T004 [US2]", "✅ [US2] T004A", []),
        (TASKS, "T004 [US2]", "T004-T006 [US1-US2] [Depends: T099]", ["P2 tasks.md:14:37"]),
        (TASKS, "T002-T003)", "T002; T003 depends on T004)\n- [ ] T001-T002 complete", []),
        (TASKS, "Story 2 - Waive", "Story 2, 15 tasks - Waive", []),
        (SPEC, "**SC-001**:", "**FR-001:**", ["P5 spec.md:17:5"]),
        (SPEC, "a line of", "[NEEDS CLARIFICATION: which part?] of", ["SPEC5 spec.md:16:43"]),
        (SPEC, "a line of", "a\n  suitable line of", ["EARS6 spec.md:17:3"]),
    ],
)
def test_a_fault_is_reported_at_its_place(feature, path, old, new, expected):
    assert feature.replace(path, old, new).found() == expected


def test_deleting_the_spec_is_noticed(feature):
    (feature.path / SPEC).unlink()
    (finding,) = feature.findings("--select", "P1")
    assert finding["level"] == "error" and "there is no spec.md" in finding["message"]


def test_an_unreadable_spec_is_reported(folder):
    assert folder.write(SPEC, b"x" * (6 << 20)).found() == ["DOC1 spec.md:1:1"]


@pytest.mark.parametrize(("selector", "count"), [("EARS", 0), ("EARS2", 2)])
def test_a_level_for_a_family_turns_on_no_rule_that_is_off(feature, selector, count):
    assert len(feature.write(".specplumb.toml", f'[levels]\n{selector} = "error"').findings()) == count


def test_an_unrelated_specs_folder_is_no_unit(folder):
    assert (
        folder.write("specs/http/spec.md", "# HTTP\n- [ ] Read RFC-9110")
        .write("specs/http/checklists/a.md", "- **FR-001**: x")
        .run("check")
        .exit_code
        == 2
    )
