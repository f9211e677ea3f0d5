"""`rename`: every link or none, every other byte kept, and the findings as they were."""

import os
import random
import re

import pytest

from repositories import REFERENCE
from specplumb.cli.opening import open_catalog
from specplumb.lint.source_lines import SourceLines
from specplumb.project.location import Location
from specplumb.renaming.choosing import is_a_position, original

FEATURE = ".specs/features/month-export"
SPECKIT, KIRO = "specs/001-late-fees", ".kiro/specs/receipt-photos"
RAPID = ".specs/features/payment-reminders/rapid-spec.md"
CARDS = ".work/03-implementation/phase-1-import/EPIC-101"
BASELINE = ".specplumb-baseline.json"
PROJECTS = sorted(str(each.relative_to(REFERENCE / "corpus")) for each in REFERENCE.glob("corpus/*/*/"))


def renamed(project, *arguments):
    result = project.run("rename", *arguments)
    assert result.exit_code == 0, result.output
    return result


def refused(project, *arguments):
    before = project.contents()
    result = project.run("rename", *arguments)
    assert result.exit_code == 2 and project.contents() == before, result.output
    return result.stderr


def replaced(files, old, new):
    return {path.replace(old, new): data.replace(old.encode(), new.encode()) for path, data in files.items()}


@pytest.mark.parametrize(
    ("example", "old", "new"),
    [
        (FEATURE, "ac-export-month", "ac-hand-over"),
        (FEATURE, "t-csv-writer", "t-writer"),
        (SPECKIT, "FR-001", "FR-010"),
        (SPECKIT, "T001", "T010"),
        ("mobile", "TRIP-01", "TRIP-09"),
        (".work", "FR-002", "FR-020"),
        (".work", "TSK-101-01", "TSK-101-09"),
        (".work", "ADR-001", "ADR-007"),
        (".forgeplan", "PRD-001", "PRD-002"),
        ("openspec", "Invoice numbers", "Numbering"),
    ],
)
def test_every_place_follows_and_nothing_else(folder, example, old, new):
    before, found = folder.copy_example(example).contents(), folder.subjects("--level", "note")
    renamed(folder, old, new)
    assert folder.contents() == replaced(before, old, new) != before
    assert sorted(folder.subjects("--level", "note")) == sorted(each.replace(old, new) for each in found)
    renamed(folder, new, old)
    assert folder.contents() == before


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.rstrip().encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("Traces:** ", "Traces:** (😀\u2028) ").encode(),
    ],
)
def test_a_file_stays_as_it_was_saved(folder, save):
    texts = {path: data.decode() for path, data in folder.copy_example(FEATURE).contents().items()}
    for path, text in texts.items():
        folder.write(path, save(text))
    renamed(folder, "ac-export-month", "ac-x")
    assert folder.contents() == {
        path: save(text.replace("ac-export-month", "ac-x")) for path, text in texts.items()
    }


def test_running_text_follows_unless_it_may_mean_something_else(folder):
    plan = """
        FR-001, **FR-001**, FR-002/FR-001 and FR-001の続き. Not NFR-001 or FR-0010.
        As spec 004's FR-001 has it, in [the notes](notes.md#FR-001) and src/FR-001.py.
        <!-- FR-001 -->
        ```
        FR-001
        ```
        """
    folder.copy_example(SPECKIT).write(f"{SPECKIT}/plan.md", plan)
    first, *rest = folder.read(f"{SPECKIT}/plan.md").split("\n")
    only = renamed(folder, "FR-001", "FR-009", "--links-only", "--diff")
    assert "plan.md" not in only.stdout and "plan.md:1:" in only.stderr
    output = renamed(folder, "FR-001", "FR-009").stdout
    assert folder.read(f"{SPECKIT}/plan.md").split("\n") == [first.replace("FR-001", "FR-009", 4), *rest]
    assert re.findall(r"plan.md:(\d+)", output) == ["2", "3", "5"]


def test_the_other_files_of_its_folder(folder):
    texts = {"checklists/a.md": "See FR-002.\n", "api.yaml": "# FR-002\n", "b.md": "<<<<<<< x\nFR-002\n"}
    for name, text in texts.items():
        folder.copy_example(SPECKIT).write(f"{SPECKIT}/{name}", text)
    folder.write(f"{SPECKIT}/logo.png", b"\x89PNG\0FR-002").write("specs/002-other/notes.md", "FR-002\n")
    output = renamed(folder, "FR-002", "FR-012").stdout
    assert [name for name in texts if "FR-012" in folder.read(f"{SPECKIT}/{name}")] == ["checklists/a.md"]
    assert ("api.yaml:1:" in output, "b.md:2:" in output, "002-other" in output) == (True, True, False)


@pytest.mark.parametrize(
    ("example", "path", "old", "new", "alike", "other"),
    [
        (SPECKIT, "plan.md", "FR-002", "FR-012", "All of FR-001-002.", "FR-001-0020"),
        (SPECKIT, "research.md", "FR-002", "FR-012", "FR-001/002", "NFR-001/002"),
        (KIRO, "design.md", "2", "5", "As requirement 2.1 says.", "Take 2 photos, for Requirement 21."),
        ("openspec", "specs/invoicing/spec.md", "Invoice numbers", "Numbering", "See Invoice numbers.", "x"),
    ],
)
def test_what_may_be_the_id_is_listed(folder, example, path, old, new, alike, other):
    path = f"{example}/{path}"
    text = folder.read(path) if (folder.copy_example(example).path / path).exists() else ""
    folder.write(path, f"{other}\n\n{alike}\n\n{text}")
    output = renamed(folder, old, new, *[f"{KIRO}/requirements.md"] * (example == KIRO)).stdout
    assert re.findall(r"(?m)^  (\S+:[0-9]+):", output) == [f"{path}:3"]


def test_code_that_may_mean_another_spec_is_listed_apart(repo):
    repo.copy_example(SPECKIT).replace(f"{SPECKIT}/tasks.md", "T004", "T5-004")
    repo.write("src/fees.ts", "// TODO(T5-004/T5-005)\n// T5-0041\n").commit()
    output = renamed(repo, "T5-004", "T5-009").stdout
    assert output.endswith("another spec's id, 1 line:\n  src/fees.ts:1: // TODO(T5-004/T5-005)\n")


def test_other_spellings_keep_their_manner(folder):
    folder.copy_example(SPECKIT).replace(f"{SPECKIT}/tasks.md", "per FR-002", "per FR-001..002 and FR-2")
    renamed(folder, "FR-002", "FR-012")
    renamed(folder, "US2", "US7")
    tasks = folder.read(f"{SPECKIT}/tasks.md")
    assert "per FR-001..012 and FR-12" in tasks and "User Story 7 - " in tasks and "[US7]" in tasks
    assert "### User Story 7 - Waive" in folder.read(f"{SPECKIT}/spec.md")


def depends(project, task):
    return next(each["depends"] for each in project.json("trace")["units"][0]["tasks"] if each["id"] == task)


@pytest.mark.parametrize(
    ("old", "written", "ids"),
    [("T003", "T001-T030", ["T001", "T002", "T030"]), ("T002", "T001-T003", ["T001", "T030", "T003"])],
)
def test_a_range_takes_in_the_same_tasks(folder, old, written, ids):
    folder.copy_example(SPECKIT).replace(f"{SPECKIT}/tasks.md", "T002-T003", "T001-T003")
    assert "tasks.md:14" in renamed(folder, old, "T030").stderr
    assert f"(depends on {written})" in folder.read(f"{SPECKIT}/tasks.md") and depends(folder, "T004") == ids


def test_a_range_that_cannot_hold_the_name_is_spelt_out(folder):
    folder.copy_example(SPECKIT).replace(f"{SPECKIT}/tasks.md", "per FR-002", "per FR-001..002")
    assert "spelt out" in renamed(folder, "FR-001", "FEE-001").stderr
    assert "per FEE-001, FR-002" in folder.read(f"{SPECKIT}/tasks.md")


def test_criteria_follow_their_requirement(folder):
    folder.copy_example(KIRO).append(
        f"{KIRO}/tasks.md", "\n| Requirement | Tasks |\n|--|--|\n| 1.3 | 1.2 |\n"
    )
    found = folder.found()
    renamed(folder, "1", "7", f"{KIRO}/requirements.md")
    tasks = folder.read(f"{KIRO}/tasks.md")
    assert "_Requirements: 7.1-7.2_" in tasks and "Requirements 7.3**" in tasks and "| 7.3 | 1.2 |" in tasks
    assert "_Depends: 1.1_" in tasks and folder.found() == found


def test_a_node_is_renamed_in_its_label_and_its_style(folder):
    graph = "docs/mikado/mikado-read-only-reports.md"
    folder.copy_example(graph).replace(
        graph, "  A --> B\n", "  A --> B\n  class B,A urgent\n  style A fill:#A00\n"
    )
    before = folder.read(graph)
    renamed(folder, "A", "Audit")
    assert folder.read(graph) == re.sub(r"\bA\b", "Audit", before)


def test_links_to_a_renamed_file_follow(repo):
    repo.copy_example(".work").append(
        f"{CARDS}/TSK-101-02.md", "\nSee [the first](TSK-101-01.md).\n"
    ).commit()
    before = repo.contents()
    patch = renamed(repo, "TSK-101-01", "TSK-101-09", "--diff").stdout
    assert repo.contents() == before
    assert repo.process("git", "apply", input=patch).returncode == 0
    assert repo.contents() == replaced(before, "TSK-101-01", "TSK-101-09")


@pytest.mark.parametrize(
    ("example", "arguments", "reason"),
    [
        (FEATURE, ("ac-export-month", "ac-keeps-accents"), "is taken: .*requirements.md:12"),
        (SPECKIT, ("FR-001", "FR-2"), "is taken: .* as FR-002"),
        (FEATURE, ("ac-exprot-month", "ac-x"), "not defined.* Did you mean ac-export-month"),
        (FEATURE, ("ac-export-month", "t-x"), "would not be read as defining it"),
        (FEATURE, ("ac-export-month", "two words"), "would not be read as defining it"),
        (FEATURE, ("ac-export-month", "ac-a\nb"), "cannot be an id"),
        (".work", ("TSK-101-01", "../TSK-1"), "cannot be part of a file's name"),
        (KIRO, ("1.2", "1.9"), "positional id.* moving the item"),
        (KIRO, ("1", "7"), r"2 places: .*requirements.md:9 \(requirement\), .*\(positional task\)"),
    ],
)
def test_refusals(folder, example, arguments, reason):
    assert re.search(reason, refused(folder.copy_example(example), *arguments))


def test_a_path_chooses_among_specs(folder):
    for path, data in folder.copy_example(SPECKIT).contents().items():
        folder.write(path.replace("001-", "002-"), data)
    assert "specs/002-late-fees/spec.md:15" in refused(folder, "FR-001", "FR-009")
    renamed(folder, "FR-001", "FR-009", "specs/002-late-fees")
    changed = sorted(path for path, data in folder.contents().items() if b"FR-009" in data)
    assert changed == ["specs/002-late-fees/spec.md", "specs/002-late-fees/tasks.md"]


def test_all_files_or_none(folder):
    folder.copy_example(FEATURE)
    os.chmod(folder.path / FEATURE / "tasks.md", 0o444)
    assert "tasks.md cannot be written: it is read-only" in refused(folder, "ac-export-month", "ac-x")
    folder.write(f"{FEATURE}/design.md", "<<<<<<< ours\nac-export-month\n=======\n>>>>>>> theirs\n")
    assert "design.md:1 may name ac-export-month" in refused(folder, "ac-export-month", "ac-x")


def test_code_is_listed_and_left_alone(repo):
    test = "# 001-late-fees FR-001\ndef test_fee():\n    pass\n"
    repo.copy_example(SPECKIT).write("tests/test_fees.py", test).commit()
    assert "tests/test_fees.py:1: # 001-late-fees FR-001" in renamed(repo, "FR-001", "FR-009").stdout
    assert repo.read("tests/test_fees.py") == test


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_baseline_follows(repo, line_end):
    repo.copy_example(RAPID)
    subject = next(each["subject"] for each in repo.findings() if each["rule"] == "P3")
    repo.run("baseline")
    before = repo.write(BASELINE, repo.read(BASELINE).replace("\n", line_end).encode()).contents()
    for old, new in ((subject, "ac-other"), ("t-send-reminder", "t-send")):
        renamed(repo, old, new)
        assert repo.findings() == [] and repo.json("check")["summary"]["stale_baseline_entries"] == 0
        renamed(repo, new, old)
        assert repo.contents() == before


def test_an_old_fault_does_not_block_the_commit_of_a_rename(repo):
    repo.copy_example(RAPID).commit()
    renamed(repo, "t-send-reminder", "t-send")
    assert repo.stage().found("--staged") == []
    repo.replace(RAPID, "ac-first-remnider", "ac-gone")
    assert repo.stage().subjects("--staged") == ["P1 t-send"]


@pytest.mark.parametrize("name", PROJECTS)
def test_a_random_id_of_a_real_project_there_and_back(folder, name):
    before, chance = folder.copy_corpus(name).contents(), random.Random(name)
    catalog = open_catalog(Location(root=str(folder.path), no_git=True))
    lines = SourceLines(catalog.project.source)
    units = {site: catalog.unit(site) for site in catalog.discovery.units_of(catalog.project.source.paths)}
    ids = [
        (site, original(unit, each))
        for site, unit in units.items()
        if not any(defect.level == "error" for file in unit.files for defect in file.defects)
        for each in unit.symbols
        if not is_a_position(each, lines)
    ]
    linked = [(site, each) for site, each in ids if units[site].table.links_to(each)]
    if not ids:
        pytest.skip("it has no id that is not a position")
    # A bare number is half a position: some documents cite it in ways that no other number would fit.
    site, symbol = chance.choice([each for each in linked if not each[1].id.isdigit()] or linked or ids)
    new = re.sub(r"[0-9]+(?=[a-z]?$)|$", lambda old: "8" * max(2, len(old[0])), symbol.id, count=1)

    def findings():
        found = folder.findings(site.path, "--level", "note", "--now", "2026-06-01")
        return sorted((each["rule"], each["level"], each["line"]) for each in found)

    found = findings()
    renamed(folder, symbol.id, new, symbol.span.path)
    assert findings() == found and folder.contents() != before
    renamed(
        folder, new, symbol.id, symbol.span.path if (folder.path / symbol.span.path).exists() else site.path
    )
    assert folder.contents() == before
