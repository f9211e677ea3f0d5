"""What an author has said that makes a warning needless, or makes many into one."""

import pytest

from test_reading import FIRST, SHALL, SPEC, kiro, levels, speckit
from test_reading_plans import FOUR, boxes


@pytest.mark.parametrize(("question", "found"), [("...", []), ("how long?", ["SPEC5 spec.md:7:14"])])
def test_advice_on_marking_questions_is_no_question(folder, question, found):
    spec = f"{SPEC}## Notes\nMark gaps as [NEEDS CLARIFICATION: {question}]"
    assert speckit(folder, spec).found() == found


def test_one_open_task_that_many_went_past_is_one_finding(folder):
    speckit(folder, tasks=FIRST + "".join(f"- [x] T00{each} Sum (depends on T001)\n" for each in "234"))
    (finding,) = folder.findings()
    assert finding["message"].startswith("T001 is open, but done tasks depend on it: T002, T003, T004.")


@pytest.mark.parametrize(("verb", "level"), [("handle the list", "warning"), ("collapse the list", "note")])
def test_appropriately_decides_only_after_an_empty_verb(folder, verb, level):
    kiro(folder, f"### Requirement 1\n1. THE shelf SHALL {verb} appropriately\n")
    assert levels(folder, "--select", "EARS6", "--level", "note") == [f"{level} EARS6 requirements.md:2"]


def test_a_spanish_sentence_may_drop_its_subject(folder):
    kiro(folder, "### Requisito 1\n1. WHEN se presta un sobre THEN SHALL guardar los datos\n")
    assert levels(folder) == []


def test_a_dependency_in_passing_gives_a_note(folder):
    speckit(folder, tasks=FIRST + "- [x] T002 Sum; the icon is pending T001.\n")
    assert levels(folder, "--select", "SPEC3", "--level", "note") == ["note SPEC3 tasks.md:2"]


def test_a_task_may_mean_either_of_two_properties_with_one_number(folder):
    design = "".join(
        f"## Part\n### Property 1: Kept\n**Validates: Requirements 1.{each}**\n" for each in "12"
    )
    kiro(folder, tasks="- [ ] 1. Test\n  - **Property 1: Kept**\n  - _Requirements: 1.2_\n", design=design)
    assert folder.found("--select", "SPEC12") == []


def test_a_file_in_a_quoted_message_is_not_changed(folder):
    speckit(
        folder,
        tasks=boxes(*(f'T00{each} [P] Print "Wrote seeds.yaml in full" in a{each}.py' for each in "12")),
    )
    assert folder.found("--select", "P10") == []


def test_a_struck_requirement_needs_no_task(folder):
    assert (
        levels(kiro(folder, f"### Requirement 1\n1. {SHALL}\n### ~~Requirement 2: Fees~~\n1. {SHALL}\n"))
        == []
    )


def test_a_task_that_says_it_is_partly_done_is_left_alone(folder):
    kiro(folder, tasks="- [x] 1. Lend (partial)\n  - [ ] 1.1 Rest\n")
    assert folder.found("--select", "SPEC3") == []


@pytest.mark.parametrize(
    "tasks",
    [
        "- [x] 1. Lend\n  - [x] 1.1 Dig\n- [ ] 1.5. Put in later\n",
        "- [ ] 1. Lend\n- [ ] 2. Checkpoint\n- [x] 3. List\n- [x] 4. Checkpoint\n",
    ],
)
def test_open_work_that_is_another_tasks_business(folder, tasks):
    assert kiro(folder, tasks=tasks).found("--select", "SPEC3") == []


def test_a_leftover_template_is_one_finding(folder):
    kiro(folder, tasks="- [ ] {{NUMBER}}. {{TITLE}}\n  - {{DETAIL}}\n")
    assert levels(folder, "--select", "SPEC5") == ["warning SPEC5 tasks.md:1"]


def test_a_task_may_cover_criteria_through_a_property(folder):
    design = "### Property 1: Kept\n**Validates: Requirements 1.2**\n"
    kiro(
        folder, tasks="- [ ] 1. Lend\n  - _Requirements: 1.1_\n- [ ] 2. **Property 1** Kept\n", design=design
    )
    assert levels(folder) == []


@pytest.mark.parametrize("remark", ["（已实现）", "(EXISTING - KEEP)", "(implementado)"])
def test_a_requirement_may_say_in_any_way_that_it_is_built(folder, remark):
    assert (
        levels(kiro(folder, f"### Requirement 1\n1. {SHALL}\n### Requirement 2 {remark}\n1. {SHALL}\n")) == []
    )


def test_a_property_that_another_task_agrees_on_is_left_alone(folder):
    tasks = boxes(*(f"{n}. Test\n  - **Property 1: Kept**\n  - _Requirements: 1.{n}_" for n in "12"))
    kiro(folder, tasks=tasks, design="### Property 1: Kept\n**Validates: Requirements 1.1**\n")
    assert folder.found("--select", "SPEC12") == []


def test_a_story_whose_tasks_were_not_read_is_not_untraced_too(folder):
    speckit(folder, FOUR, f"{FIRST}## Returns\n\n\t- [ ] T002 [US2] Return\n")
    assert levels(folder) == ["warning SPEC2 tasks.md:4"]


def test_all_requirements_in_vietnamese(folder):
    kiro(folder, tasks="- [ ] 1. A\n  - _Requirements: 1.1_\n- [ ] 2. B\n  - _Requirements: Tất cả_\n")
    assert levels(folder) == []


@pytest.mark.parametrize("remark", ["ya entregada, sin tareas", "absorbed in phase 2", "タスクなし"])
def test_a_story_may_be_excused_in_other_languages(folder, remark):
    speckit(folder, f"{SPEC}### User Story 2 - Swap\n", f"{FIRST}## Order\n- **US2**: {remark}")
    assert folder.found() == []


@pytest.mark.parametrize(("legend", "found"), [("US7", []), ("US8", ["error P1 tasks.md:5"])])
def test_a_legend_may_define_a_tag_that_the_spec_lacks(folder, legend, found):
    speckit(folder, tasks=f"- **[{legend}]**: the manual\n\n## Work\n{FIRST}- [ ] T002 [US7] Write\n")
    assert levels(folder) == found


def test_a_label_above_requirements_obliges_to_nothing(folder):
    speckit(folder, f"{SPEC}\n**Later (US1) - MUST requirements**:\n- **FR-003**: It MUST swap.\n")
    assert folder.found() == []


@pytest.mark.parametrize(
    ("field", "found"), [("Assignee", []), ("Due", []), ("Limit", ["SPEC5 tasks.md:2:16"])]
)
def test_a_task_may_have_no_assignee_yet(folder, field, found):
    assert speckit(folder, tasks=f"{FIRST}  - **{field}**: TBD\n").found() == found


def test_a_spec_may_be_a_linked_file_with_the_folders_name(folder):
    folder.write("specs/001-seeds.md", SPEC).write("specs/001-seeds/plan.md", "# Plan\n")
    folder.write("specs/001-seeds/tasks.md", f"See [the spec](../001-seeds.md).\n\n{FIRST}")
    assert levels(folder) == ["warning P1 tasks.md:3"]


@pytest.mark.parametrize(
    ("tasks", "found"),
    [
        (["T001-T004 [P] Add the samples to seeds.py"], []),
        (["T001 [P] Set up the backend's app.json", "T002 [P] Set up the front-end's app.json"], []),
        (["T001 [P] Set up the backend's app.json", "T002 [P] Add to app.json the frontend"], ["P10"]),
    ],
)
def test_one_name_need_not_be_a_clash(folder, tasks, found):
    speckit(folder, tasks=boxes(*tasks))
    assert [each["rule"] for each in folder.findings("--select", "P10")] == found


def test_a_spec_may_be_in_a_numbered_folder_of_the_same_name(folder):
    speckit(folder).write("specs/feature/seeds/tasks.md", FIRST).write(
        "specs/feature/seeds/plan.md", "# Plan"
    )
    assert levels(folder) == ["warning P1 tasks.md:1"]


def test_a_vague_word_in_a_reason_is_a_note(folder):
    speckit(folder, f"{SPEC}- **SC-001**: Lists are paged to ensure efficient reading\n")
    assert levels(folder, "--select", "EARS6", "--level", "note") == ["note EARS6 spec.md:6"]


def test_a_task_with_two_properties_may_give_the_criteria_of_one(folder):
    design = "".join(f"### Property {at}: Kept\n**Validates: Requirements 1.{at}**\n" for at in "12")
    tasks = "- [ ] 1. Test\n  - **Property 1: Kept**\n  - **Property 2: Kept**\n  - _Requirements: 1.1_\n"
    assert kiro(folder, tasks=tasks, design=design).found("--select", "SPEC12") == []


@pytest.mark.parametrize(("title", "level"), [("Loans are kept", "note"), ("Fees add up", "warning")])
def test_a_property_with_its_own_title_has_the_right_number(folder, title, level):
    design = "### Property 1: Loans are kept\n**Validates: Requirements 1.1**\n"
    kiro(
        folder, tasks=f"- [ ] 1. Test\n  - **Property 1: {title}**\n  - _Requirements: 1.2_\n", design=design
    )
    assert levels(folder, "--select", "SPEC12", "--level", "note") == [f"{level} SPEC12 tasks.md:2"]


@pytest.mark.parametrize("mark", ["- ", ""])
def test_a_missing_clause_in_a_tasks_details_earns_no_error(folder, mark):
    speckit(folder, tasks=f"{FIRST}  {mark}Both are kept (FR-001a)\n- [ ] T002 [US1] List (FR-002a)\n")
    assert levels(folder, "--select", "P1") == ["error P1 tasks.md:3"]
