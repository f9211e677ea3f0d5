"""Where specs are found, what is said of the folders passed over, and the tlc format."""

import pytest

from test_reading import FIRST, REQUIREMENTS, SPEC, levels, speckit

TLC = "mobile/.specs/features/mileage-log"
TLC_SPEC, TLC_TASKS = f"{TLC}/spec.md", f"{TLC}/tasks.md"


def formats(project):
    return [(each["path"], each["format"]) for each in project.json("trace")["units"]]


@pytest.mark.parametrize(
    "place", [".spec-workflow/specs/a", ".claude/specs/a", "specs/a", "web/docs/specs/a"]
)
def test_kiro_in_other_places(folder, place):
    folder.write(f"{place}/requirements.md", REQUIREMENTS)
    folder.write(f"{place}/tasks.md", "- [ ] T001 Lend\n  - _Requirements: 1, 1.9_")
    assert (formats(folder), folder.found()) == ([(place, "kiro")], ["P1 tasks.md:2:23"])


def test_a_checklist_a_template_and_an_extension_are_no_features(folder):
    speckit(folder).write("specs/001-seeds/checklists/requirements.md", REQUIREMENTS)
    folder.write("specs/templates/requirements.md", REQUIREMENTS)
    folder.write(".kiro/settings/templates/specs/requirements.md", REQUIREMENTS)
    folder.write(".specify/extensions/helper/specs/001-helper/spec.md", SPEC)
    assert (formats(folder), folder.json("check")["skipped"]) == ([("specs/001-seeds", "speckit")], [])


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("spec.md", "### FR-001: Lend\nIt MUST lend."),
        ("spec.md", "| FR1 | Lend |"),
        ("tasks.md", "### T1.1 Lend"),
    ],
)
def test_discovery_accepts_what_the_reader_reads(folder, path, text):
    assert formats(folder.write(f"specs/loans/{path}", text)) == [("specs/loans", "speckit")]


@pytest.mark.parametrize(
    ("path", "named"),
    [
        (".specs/auth/design.md", ".specs/auth"),
        (".specs/old/auth/SPEC-001.md", ".specs/old/auth"),
        (".work/notes/today.md", ".work"),
        (".kiro/specs/auth/notes.md", ".kiro/specs/auth"),
        ("specs/http/spec.md", "specs/http"),
    ],
)
def test_a_folder_of_another_convention_is_named(folder, path, named):
    alone = folder.write(path, "# Title\n\nSome prose.\n").run("check")
    assert alone.exit_code == 2 and f"{named} was not checked" in alone.output
    report = speckit(folder).json("check")
    assert report["findings"] == [] and [each.split()[0] for each in report["skipped"]] == [named]


def test_a_commit_that_takes_a_spec_out_of_view_is_told_so(repo):
    repo.write("specs/loans/tasks.md", FIRST).write(".specs/auth/design.md", "Prose.").commit()
    repo.write("specs/loans/tasks.md", "Lend them.").write(".specs/auth/design.md", "More prose.").stage()
    assert [each.split()[0] for each in repo.json("check", "--staged")["skipped"]] == ["specs/loans"]


def test_a_change_nested_in_another_folder(folder):
    folder.write("openspec/changes/desk/renewals/proposal.md", "## Why\nMembers asked.")
    assert levels(folder) == ["error OS4 proposal.md:1"]


def test_the_tlc_example(folder):
    folder.copy_example(TLC).write("mobile/.specs/project/PROJECT.md", "# Tally\n\nBookkeeping.")
    report = folder.write("mobile/tally/trips.py", "").json("check", "--level", "note")
    assert (formats(folder), report["findings"], report["skipped"]) == ([(TLC, "tlc")], [], [])
    assert [each["id"] for each in folder.json("next")["ready"]] == ["T2"]


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (TLC_TASKS, ": TRIP-01", ": TRIP-01, TRIP-09", ["P1 tasks.md:17:27"]),
        (TLC_TASKS, ": TRIP-01", ": TRIP-01–04", ["P1 tasks.md:17:26"]),
        (TLC_TASKS, "**Requirement**: TRIP-01", "**Requisitos:** TRIP-01 (docs)", []),
        (TLC_TASKS, ": TRIP-01", ": TRIP-01.2 (the second criterion)", []),
        (TLC_TASKS, "TRIP-02, TRIP-03", "TRIP-02", ["P3 spec.md:18:3"]),
        (TLC_TASKS, "on**: T1", "on**: T1, T7", ["P2 tasks.md:16:21"]),
        (TLC_TASKS, "on**: T1", "on**: T1, T-AUTH-7", []),
        (TLC_TASKS, "on**: None", "on**: T2", ["P6 tasks.md:6:17", "SPEC3 tasks.md:6:17"]),
        (TLC_TASKS, "### T2", "### T1", ["P5 tasks.md:13:5"]),
        (TLC_SPEC, "| TRIP-03", "| TRIP-04 | Map | Deferred |\n| TRIP-03", []),
    ],
)
def test_a_tlc_fault_is_reported_at_its_place(folder, path, old, new, expected):
    assert folder.copy_example(TLC).replace(path, old, new).found() == expected


def test_parallel_tlc_tasks_on_one_file(folder):
    more = "".join(
        f"\n### T{n}: Chart [P]\n**Where**: `tally/chart.py`\n**Depends on**: T2\n" for n in (3, 4)
    )
    assert folder.copy_example(TLC).append(TLC_TASKS, more).found() == ["P10 tasks.md:28:13"]
