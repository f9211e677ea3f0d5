"""Every cell of the INVEST table."""

import pytest

FOLDER = ".work/03-implementation/phase-1/EPIC-1"
TASK = f"{FOLDER}/TSK-1.md"
GOOD = ["One row an entry", "Totals match", "Accents survive"]
KEYS = {"complexity": "M", "hours": "4", "verification": "pytest", "requirements_addressed": "FR-1"}


def write_task(project, criteria=GOOD, **changes):
    project.write(".work/01-requirements/all.md", "- **FR-1**: The app shall export.")
    for name, status in (("2", "done"), ("3", "todo"), ("4", "todo")):
        project.write(f"{FOLDER}/TSK-{name}.md", f"**Status:** {status}")
    keys = "".join(f"{key}: {value}\n" for key, value in (KEYS | changes).items() if value is not None)
    boxes = "".join(f"- [ ] {each}\n" for each in criteria)
    return project.write(TASK, f"---\n{keys}---\n## Steps\n- [ ] Use no criterion\n## AC\n{boxes}")


@pytest.mark.parametrize(
    ("criterion", "changes", "points"),
    [
        ("independent", {}, 2),
        ("independent", {"depends_on": "tsk-2"}, 2),
        ("independent", {"blocked_by": "[TSK-3]"}, 1),
        ("independent", {"dependencies": "TSK-2, TSK-3, TSK-4"}, 1),
        ("independent", {"depends_on": "TSK-3, TSK-4, TSK-99"}, 0),
        ("negotiable", {}, 2),
        (
            "negotiable",
            {"criteria": ["Clear the cache of the user(s) on GitHub", "It lands in export.csv"]},
            2,
        ),
        ("negotiable", {"criteria": ["Use a queue", *GOOD[:2]]}, 1),
        *(
            ("negotiable", {"criteria": [each, GOOD[0]]}, 0)
            for each in ("In src/a.py", "Calls save()", "ExportService works", "Kept in Redis", "It is fast")
        ),
        ("negotiable", {"criteria": []}, 0),
        ("valuable", {"requirements_addressed": "[fr-1 (partial)]"}, 2),
        ("valuable", {"requirements_addressed": None, "type": "Infrastructure"}, 1),
        ("valuable", {"requirements_addressed": "FR-9", "type": "enabler"}, 1),
        ("valuable", {"requirements_addressed": "FR-9"}, 0),
        ("estimable", {}, 2),
        ("estimable", {"verification": None}, 1),
        ("estimable", {"verification": None, "hours": None}, 1),
        ("estimable", {"verification": None, "hours": None, "complexity": None}, 0),
        *(
            ("small", {"complexity": tier, "hours": top + extra}, points)
            for tier, top in (("Simple", 2), ("m", 8), ("C", 24), ("Very Complex", 40))
            for extra, points in ((-0.5, 2), (0, 1), (0.5, 0))
        ),
        *(
            ("small", {"hours": hours}, points)
            for hours, points in (("7,5", 2), ("0.5d", 2), ("1d", 1), ("4-8h", 1), ("2 days", 0), (None, 0))
        ),
        ("small", {"complexity": None}, 0),
        ("testable", {}, 2),
        ("testable", {"verification": None}, 1),
        ("testable", {"criteria": GOOD[:2]}, 1),
        ("testable", {"criteria": []}, 0),
    ],
)
def test_cell(folder, criterion, changes, points):
    (task,) = write_task(folder, **changes).json("score", TASK)["tasks"]
    assert task["scores"][criterion] == points, task["reasons"]


@pytest.mark.parametrize(
    ("changes", "total", "levels"),
    [
        ({}, 6, ["warning"]),
        ({"status": "in_progress"}, 6, ["error"]),
        ({"status": "done"}, 6, []),
        ({"hours": 8}, 7, []),
    ],
)
def test_six_points_are_not_enough_and_seven_are(folder, changes, total, levels):
    write_task(folder, **{"criteria": [], "hours": 9} | changes)
    assert folder.json("score", TASK)["tasks"][0]["total"] == total
    assert [
        each["level"] for each in folder.findings("--select", "INV7") if each["subject"] == "TSK-1"
    ] == levels
    assert ("TSK-1" in [each["id"] for each in folder.json("next")["ready"]]) == (total == 7)


def test_the_words_that_cost_a_point_are_shown(folder):
    assert (
        'criterion 2 says "quickly"'
        in write_task(folder, criteria=[GOOD[0], "It ends quickly"]).run("score").stdout
    )
