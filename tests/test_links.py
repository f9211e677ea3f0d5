"""SPEC7: a relative link has no target."""

import pytest

from plans import KIRO, SPECKIT, STORIES, card, kiro, speckit

SPEC = SPECKIT + "spec.md"
ONLY = ("--select", "SPEC7")


@pytest.fixture
def project(repo):
    speckit(repo).write("src/loan desk.py", "").write("src/app.py", "").write(SPECKIT + "plan.md", "# Plan")
    return repo.write(".gitignore", "/reports/\n")


def linking(project, text):
    return project.write(SPEC, f"{text}\n{STORIES}".encode())


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("See [it](gone.md).", 10),
        ("See [it](./gone.md#scope).", 10),
        ('See [it](../../src/gone.py "The desk").', 10),
        ("See [`a[0]`](<gone file.md>).", 15),
        ("![A picture](gone.png)", 14),
        ("| a |\n|-|\n| [it](gone/) |", 8),
        ("[it]: ./gone.md", 7),
        ("[it]: <./gone.md>", 8),
        ("See [it](Plan.md).", 10),
    ],
)
def test_a_broken_link(project, text, column):
    line = text.count("\n") + 1
    assert linking(project, text).found(*ONLY) == [f"SPEC7 spec.md:{line}:{column}"]


@pytest.mark.parametrize(
    "text",
    [
        "[a](plan.md), [b](./plan.md#scope) and [c](../../src/app.py:12-20)",
        "[From the root](src/app.py#L3), [a folder](../../src/) and [above](..)",
        "[a](../../src/loan%20desk.py), [b](<../../src/loan desk.py>) and [c](..\\..\\src\\app.py)",
        "[a](https://example.invalid/a.md), [b](mailto:a@example.invalid), [c](#scope), [d](/docs/a.md)",
        r"It fits /^\d+[dhms]( \d+[dhms])*$/.",
        "[a](link), [b](path/to/file.md), [c]({name}.md) and handlers[0](event.data)",
        "`[a](gone.md)`\n\n```\n[a](gone.md)\n```\n\n<!-- [a](gone.md) -->",
        "[Ignored](../../reports/last.html) and [outside](../../../other/README.md)",
    ],
)
def test_no_broken_link(project, text):
    assert linking(project, text).found(*ONLY) == []


def test_the_likely_target_is_named(project):
    (finding,) = linking(project, "See [it](../src/app.py).").findings(*ONLY)
    assert finding["message"] == (
        "The link to ../src/app.py has no target. Correct it, or remove it. Did you mean ../../src/app.py?"
    )


def test_a_folder_that_moved_is_one_finding(project):
    (finding,) = linking(project, "See [a](../../lib/a.py)\nand [b](../../lib/b/b.py).").findings(*ONLY)
    assert finding["message"].startswith(
        "There is no folder lib at the root, so these links have no target: a.py"
    )


@pytest.mark.parametrize(
    "path",
    [
        SPECKIT + "quickstart.md",
        SPECKIT + "plan.md",
        KIRO + "design.md",
        KIRO + "notes.md",
        "openspec/changes/loans/proposal.md",
        "openspec/specs/loans/spec.md",
        ".specs/features/loans/whiteboard.md",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_document_of_a_spec(project, path, encoding):
    kiro(project, "- [ ] 1. Lend\n").write(".specs/features/loans/requirements.md", "### ac-lend: Lend\n")
    project.write(path, "# Notes\r\n\r\nSee [it](gone.md).\r\n".encode(encoding))
    assert project.found(*ONLY) == [f"SPEC7 {path.rpartition('/')[2]}:3:10"]


def test_a_citadel_task(project):
    project.append(card(project, "TSK-1"), "\nSee [it](gone.md).\n")
    assert project.found(*ONLY) == ["SPEC7 TSK-1.md:15:10"]


def test_a_comment_silences_it_in_a_side_file(project):
    project.write(SPECKIT + "research.md", "See [it](gone.md). <!-- specplumb-ignore SPEC7: to come -->\n")
    assert project.json("check", *ONLY)["summary"]["suppressed"] == 1


def test_an_archived_spec_is_a_record(project):
    kiro(project, "- [x] 1. Lend\n", "See [it](gone.md).", at=".kiro/specs/archive/loans/")
    assert project.found(*ONLY) == []


@pytest.mark.parametrize(
    ("link", "path"),
    [
        ("src/app.py", "src/app.py"),
        ("my%20nöte.md", "my nöte.md"),
        ("n%C3%B6te.md", "nöte.md"),
        ("guide/", "guide/first/a.txt"),
    ],
)
def test_a_commit_that_deletes_the_target_is_told(project, link, path):
    linking(project, f"See [it](../../{link}).").write(path, "").commit()
    assert project.found(*ONLY) == []
    project.git("mv", path, "src/main.py")
    assert project.found(*ONLY, "--staged") == project.found(*ONLY) == ["SPEC7 spec.md:1:10"]


@pytest.mark.parametrize(
    ("box", "target", "level"),
    [
        (" ", "../../src/fees.py", "note"),
        ("x", "../../src/fees.py", "warning"),
        (" ", "../../src/tax.py", "warning"),
    ],
)
def test_a_link_to_code_that_is_still_to_be_written(project, box, target, level):
    linking(project, f"See [it]({target}).").write(
        SPECKIT + "tasks.md", f"- [{box}] T001 [US1] Create src/fees.py"
    ).commit()
    assert [each["level"] for each in project.findings(*ONLY, "--level", "note")] == [level]


def test_a_link_to_a_page_of_the_site_that_the_text_was_copied_from(project):
    linking(project, "[a](reference/fees/late#rates) and [b](reference/fees/late.md)").commit()
    assert [each["level"] for each in project.findings(*ONLY, "--level", "note")] == ["note", "warning"]


def test_a_link_into_a_project_that_was_open_beside_this_one(project):
    linking(project, "[a](Ledger/src/org/Fees.java) and [b](src/org/fees/tax.py)").commit()
    found = project.findings(*ONLY, "--level", "note")
    assert [each["level"] for each in found] == ["note", "warning"]
    assert found[1]["message"].startswith("The link to src/org/fees/tax.py")
