"""Each fault is asserted at its line. With `openspec` on the PATH, the verdict is compared with its own."""

import json
import shutil

import pytest

MAIN = "openspec/specs/invoicing/spec.md"
CHANGE = "openspec/changes/restart-numbers-yearly"
DELTA = f"{CHANGE}/specs/invoicing/spec.md"
SCENARIO = "#### Scenario: S\n- **WHEN** a\n- **THEN** b\n"
NEW = f"### Requirement: New\nIt SHALL work.\n{SCENARIO}"
OLD = "### Requirement: Invoice numbers"
RENAME = f"## RENAMED Requirements\n- FROM: `{OLD}`\n- TO: `### Requirement: New`\n"


@pytest.fixture
def tree(folder):
    return folder.copy_example("openspec").write(DELTA, f"## ADDED Requirements\n{NEW}")


def failed_by_openspec(project):
    done = project.process("openspec", "validate", "--all", "--json", env={"DO_NOT_TRACK": "1"})
    return {item["id"] for item in json.loads(done.stdout)["items"] if not item["valid"]}


def assert_agrees_with_openspec(project):
    findings = project.findings("--select", "OS,P5,DOC1")
    errors = {each["path"].split("/")[2] for each in findings if each["level"] == "error"}
    assert errors <= failed_by_openspec(project) <= {each["path"].split("/")[2] for each in findings}


@pytest.fixture(params=["position", "verdict"])
def verify(request):
    """Each case runs twice, so that a missing `openspec` shows as a skip and not as a pass."""
    if request.param == "verdict" and not shutil.which("openspec"):
        pytest.skip("needs openspec on the PATH")

    def run(project, found, expected):
        assert found == expected
        if request.param == "verdict":
            assert_agrees_with_openspec(project)

    return run


def outcome(project):
    return [f"{each['rule']} {each['level']} {each['line']}" for each in project.findings()]


def test_the_example(folder):
    assert folder.copy_example("openspec").found() == ["OS6 spec.md:3:18"]
    assert [each["id"] for each in folder.json("next")["ready"]] == ["1.2"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("## Purpose", "## Aim", ["OS1 error 1"]),
        ("## Requirements", "## Rules", ["OS1 error 1"]),
        ("## Requirements", "# Requirements", ["OS1 error 1"]),
        ("## Requirements", "## Requirements\n## Notes", ["OS1 error 10"]),
        ("used up\n", "used up\n## ADDED Requirements\n", ["OS1 error 22"]),
        ("used up\n", f"used up\n{OLD}\nIt SHALL x.\n{SCENARIO}", ["P5 error 22"]),
        ("used up\n", "used up\n### Notes\nIt SHALL x.", ["OS3 error 22"]),
        ("The system SHALL number invoices without gaps.", "", ["OS2 error 9"]),
        ("system SHALL", "system does", ["OS2 warning 9"]),
        ("The system SHALL", "**ID**: R-1\nThe system\nSHALL", []),
        ("numbers\n\n", "numbers\n```\n### Requirement: Fenced\n```\n", []),
        ("- **THEN** no number is used up", "", ["OS3 warning 18"]),
        ("without gaps.\n", "without gaps\n---\n", []),
        ("## Purpose", "Purpose\n---", ["OS1 error 1"]),
        ("## Purpose", "## Purpose ##", ["OS1 error 1"]),
        ("used up\n", "used up\n### Requirement: B\nIt SHALL.\n##### Scenario: S\n- a", ["SPEC2 warning 24"]),
        (
            "used up\n",
            "used up\n### Requirement: B\nIt SHALL.\n  #### Scenario: S\n- a",
            ["OS3 error 22", "SPEC2 warning 24"],
        ),
        ("Turns a", "TBD - a", ["SPEC5 warning 5"]),
    ],
)
def test_a_main_spec(tree, verify, old, new, expected):
    verify(tree, outcome(tree.replace(MAIN, old, new)), expected)


@pytest.mark.parametrize(
    ("delta", "expected"),
    [
        ("Some notes.", ["OS4 error 1"]),
        ("## ADDED Requirements\n", ["OS4 error 1"]),
        (f"## ADDED Requirements\n{NEW}## ADDED Requirements\n{NEW}", ["P5 error 8"]),
        (
            f"## ADDED Requirements\n{NEW}## ADDED Requirements\n### Requirement: B\nIt SHALL.\n"
            "#### Scenario: Empty\n",
            ["OS3 error 8"],
        ),
        (
            "## ADDED Requirements\n### Requirement: B\nIt SHALL.\n- **Scenario: S**\n",
            ["OS3 error 2", "SPEC2 warning 4"],
        ),
        (f"## ADDED Requirements\n{NEW}## Notes\n### Requirement: Lost\n", ["SPEC2 warning 8"]),
        (f"## ADDED Requirements\n{NEW}## Unchanged rules\n### Requirement: Kept\n", []),
        (f"## ADDED Requirements\n{NEW}## MODIFIED Requirements\n{NEW}", ["OS5 error 8"]),
        (f"## ADDED Requirements\n{NEW}## REMOVED Requirements\n- `### Requirement: New`", ["OS5 error 8"]),
        (f"{RENAME}## ADDED Requirements\n{NEW}", ["OS5 error 5"]),
        (f"{RENAME}## REMOVED Requirements\n{OLD}", ["OS5 error 5"]),
        (f"{RENAME}## MODIFIED Requirements\n{OLD}\nIt SHALL.\n{SCENARIO}", ["OS5 error 5", "OS6 error 5"]),
        (f"{RENAME}## MODIFIED Requirements\n{NEW}", ["OS6 error 5"]),
        (f"{RENAME}- FROM: `### Requirement: Other`", ["OS4 error 4"]),
        (RENAME + RENAME, ["P5 error 5", "P5 error 6"]),
        (RENAME, []),
        (
            f"## ADDED Requirements\n### Requirement: B\nIt SHALL.\n### Details\n{SCENARIO}",
            ["OS8 warning 2", "SPEC2 warning 4"],
        ),
        (f"## REMOVED Requirements\n{OLD}\n{OLD}", ["P5 error 3"]),
        ("## REMOVED Requirements\n### Requirement: Invoice number", ["OS7 warning 2"]),
    ],
)
def test_a_delta(tree, verify, delta, expected):
    verify(tree, outcome(tree.write(DELTA, delta)), expected)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, ["OS4 warning 1"]),
        ({".openspec.yaml": "schema: spec-driven\nskip_specs: true"}, []),
        ({".openspec.yaml": "skip_specs: true"}, ["OS4 warning 1"]),
        (
            {
                ".openspec.yaml": "schema: spec-driven\nskip_specs: true",
                "specs/a/spec.md": f"## ADDED Requirements\n{NEW}",
            },
            ["OS4 error 2"],
        ),
        ({"specs/spec.md": f"## ADDED Requirements\n{NEW}"}, ["OS4 error 1"]),
        ({"specs/a/delta.md": f"## ADDED Requirements\n{NEW}"}, ["OS4 error 1"]),
        (
            {
                "specs/invoicing/spec.md": f"## MODIFIED Requirements\n{NEW}",
                "tasks.md": "- [ ] 1.1 a\n- [ ] 1.1 b",
            },
            ["P5 warning 2"],
        ),
    ],
)
def test_a_change(tree, verify, files, expected):
    for name, text in ({"proposal.md": "## Why"} | files).items():
        tree.write(f"openspec/changes/other/{name}", text).write(f"openspec/changes/archive/old/{name}", text)
    verify(tree, outcome(tree), expected)


@pytest.mark.parametrize(("project", "failing"), [("expense-tracker", 0), ("openspec", 3)])
def test_real_projects(folder, verify, project, failing):
    findings = folder.copy_corpus(f"openspec/{project}").findings("--select", "OS")
    verify(folder, len({each["path"].split("/")[2] for each in findings}), failing)


def test_a_spec_with_headings_one_level_up_is_valid(tree, verify):
    tree.write(MAIN, f"# Purpose\n{'It numbers invoices. ' * 4}\n# Requirements\n{NEW.replace('###', '##')}")
    verify(tree, outcome(tree), ["OS1 warning 1", "SPEC2 warning 4", "SPEC2 warning 6"])


@pytest.mark.parametrize(
    ("rest", "advice"),
    [
        ("## ADDED Requirements\nNone.\n", ["Delete its section."]),
        (f"## REMOVED Requirements\n{NEW}", ["Delete its section.", "Delete it."]),
        (
            f"## ADDED Requirements\n{NEW}",
            [
                'Merge what is below it into "## Requirements".',
                'Move it there; "## ADDED Requirements" ends that section.',
            ],
        ),
    ],
)
def test_only_what_a_pasted_delta_brings_is_to_be_merged(tree, rest, advice):
    findings = tree.append(MAIN, rest).findings("--select", "OS1")
    assert [each["message"].rpartition(". ")[2] for each in findings] == advice


def test_a_scenario_that_may_be_renamed_is_named(tree):
    tree.write(MAIN, f"## Requirements\n{NEW}")
    tree.write(DELTA, f"## MODIFIED Requirements\n{NEW.replace(': S', ': Ss')}")
    (finding,) = tree.findings("--select", "OS6")
    assert finding["message"].endswith('if "Ss" replaces it, rename it in the main spec too.')


def test_a_second_section_of_requirements_is_named_as_the_cause(tree):
    (finding,) = tree.append(MAIN, f"## Requirements\n{NEW}").findings("--select", "OS1")
    assert finding["message"].endswith("only the first such section is read.")


def test_a_delta_that_is_copied_over_its_main_spec_is_said_to_lose_requirements(repo):
    repo.copy_example("openspec").commit()
    repo.write(MAIN, f"## ADDED Requirements\n{NEW}")
    (finding,) = repo.findings("--base", "HEAD", "--select", "OS1")
    assert finding["message"].endswith("It has lost 1 requirement. Restore it, and merge the delta into it.")
