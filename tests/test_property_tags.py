"""CODE2: a test's "Property N" title is another number's in the design."""

import pytest

from plans import DESIGN, KIRO, kiro

TEST = "tests/test_loans.py"
SHIFTED = "# Feature: loans, Property 1: Renewal moves the date\n"
ONLY = ("--select", "CODE2")


@pytest.fixture
def project(repo):
    return kiro(repo, "- [x] 1. Lend\n  - _Requirements: 1.1, 1.2_\n", DESIGN)


@pytest.mark.parametrize(
    ("path", "text", "column"),
    [
        (TEST, SHIFTED, 19),
        (TEST, '"""**Feature: loans, Property 1: Renewal Moves the Date**"""', 22),
        ("web/loans.test.ts", "it('Feature: loans, Property 7: Renewal moves the dates', () => {})", 21),
        ("web/loans.spec.ts", "/** **Feature: loans**, **Property 1: Renewal moves the date** */", 27),
        ("loans_test.go", "// Feature: Loans, Property 1 - Renewal moves the date. Validates: 1.2", 20),
    ],
)
def test_a_shifted_number(project, path, text, column):
    (finding,) = project.write(path, text).findings(*ONLY)
    assert (finding["path"], finding["line"], finding["column"]) == (path, 1, column)
    assert " is Property 2 in design.md, not Property " in finding["message"]


@pytest.mark.parametrize(
    "text",
    [
        "# Feature: loans, Property 2: Renewal moves the date",
        "# Feature: loans, Property 1: All loans are due some day",
        "# Feature: fines, Property 1: Renewal moves the date",
        "# Property 1: Renewal moves the date",
    ],
)
def test_a_right_number_a_paraphrase_or_another_feature(project, text):
    assert project.write(TEST, text).found(*ONLY) == []


def test_an_edit_of_the_test_is_not_answered_from_the_cache(project):
    project.write(TEST, SHIFTED).commit()
    assert project.found(*ONLY) == ["CODE2 test_loans.py:1:19"]
    assert project.replace(TEST, "Property 1", "Property 2").found(*ONLY) == []
    assert project.replace(TEST, "Property 2", "Property 3").found(*ONLY) == ["CODE2 test_loans.py:1:19"]
    (project.path / TEST).unlink()
    assert project.found(*ONLY) == []
    assert project.write("new_test.go", SHIFTED).found(*ONLY) == ["CODE2 new_test.go:1:19"]
    assert project.write("new_test.go", "\n\n" + SHIFTED).stage().found(*ONLY) == ["CODE2 new_test.go:2:19"]


@pytest.mark.parametrize(("saved", "end"), [("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n")])
def test_a_tracked_file_however_it_is_saved(project, saved, end):
    project.write(TEST, f"{SHIFTED}# café\n{SHIFTED}".replace("\n", end).encode(saved)).stage()
    project.git("config", "grep.column", "true")
    assert project.found(*ONLY) == ["CODE2 test_loans.py:1:19", "CODE2 test_loans.py:3:19"]


def test_the_commit_that_renumbers_the_design_is_told(project):
    project.write(TEST, SHIFTED.replace("1", "2")).commit()
    project.replace(KIRO + "design.md", "### Property 2", "### Property 2: Fines add up\n\n### Property 3")
    assert project.stage().found(*ONLY, "--staged") == ["CODE2 test_loans.py:1:19"]
    project.commit()
    assert project.append(KIRO + "design.md", "\nMore.\n").stage().found(*ONLY, "--staged") == []


def test_an_untracked_test_below_a_root_inside_the_repository(repo):
    kiro(repo, "- [x] 1. Lend\n", DESIGN, at="app/" + KIRO).commit()
    repo.write("app/Tests/Loans.py", SHIFTED).write(TEST, SHIFTED)
    assert repo.found(*ONLY, "--root", "app") == ["CODE2 Loans.py:1:19"]


def test_outside_git(folder):
    kiro(folder, "- [x] 1. Lend\n", DESIGN).write(TEST, SHIFTED)
    assert folder.found(*ONLY) == ["CODE2 test_loans.py:1:19"]


def test_a_baseline_keeps_it_when_the_test_moves_down(project):
    project.write(TEST, SHIFTED).run("baseline")
    assert project.write(TEST, "import loans\n\n" + SHIFTED).found(*ONLY) == []
