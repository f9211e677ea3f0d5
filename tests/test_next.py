"""`next`: each format's own order, and why nothing is ready."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plans import KIRO, SPECKIT, WORK, card, kiro, ready, speckit
from specplumb.model.elements import Reference, Task
from specplumb.model.schedule import Schedule
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from support import schema_errors

WAVES = '\n## Task Dependency Graph\n\n```json\n{"waves": [["1.1", "2.1"], ["1.2"]]}\n```\n'


def test_a_spec_kit_feature_from_start_to_finish(repo):
    speckit(repo)
    rounds = []
    while offers := repo.json("next")["ready"]:
        rounds.append([each["id"] for each in offers])
        for offer in offers:
            (task,) = repo.json("show", offer["id"], offer["path"])["matches"]
            links = {relation: [] for relation in ("traces", "file", "depends")}
            for each in task["links"]:
                links.setdefault(each["relation"], []).append(each)
            assert task["status"] == "ready" and all(each["status"] == "done" for each in links["depends"])
            assert [each["text"] for each in links["traces"]] == [each["text"] for each in offer["criteria"]]
            assert ("a loan is stored" in str(links["traces"])) == ("[US1]" in task["text"])
            for file in links["file"]:
                repo.write(file["id"], "built")
            repo.replace(task["path"], task["text"], task["text"].replace("[ ]", "[x]"))
        assert repo.found() == []
    assert rounds == [["T001"], ["T002", "T003"], ["T004"], ["T005", "T006"], ["T007"], ["T008"]]
    assert sorted(each.name for each in repo.path.glob("shelf/*")) == [
        "app.py",
        "loans.py",
        "returns.py",
        "views.py",
    ]
    assert repo.run("next").stdout == "No task that was read is ready to start.\n1 spec done: 001-shelf.\n"


def test_citadel_tasks_from_start_to_finish(repo):
    card(repo, "TSK-1")
    card(repo, "TSK-2", more="depends_on: [TSK-1]\n")
    card(repo, "TSK-3", phase=2)
    repo.write(WORK + "PHASE-GATES.md", "# Phase 1\n\n- [ ] Reviewed\n").commit()

    def finish_the_next():
        (offer,) = repo.json("next")["ready"]
        (task,) = repo.json("show", offer["id"])["matches"]
        assert [each["text"] for each in offer["criteria"]] == [
            "When a book is lent, the desk shall record the loan.",
            "When a book is lent, the desk shall store 1 loan",
        ]
        finished = task["text"].replace("pending", "done").replace("[ ]", "[x]")
        repo.replace(task["path"], task["text"], finished).commit()
        assert repo.found() == []
        return offer["id"]

    assert [finish_the_next(), finish_the_next(), ready(repo)] == ["TSK-1", "TSK-2", []]
    assert "TSK-3 Lend a book (phase 1 has not passed its gate: PHASE-GATES.md:3)" in repo.run("next").stdout
    repo.replace(WORK + "PHASE-GATES.md", "[ ]", "[x]")
    assert finish_the_next() == "TSK-3"
    assert repo.json("next")["idle"] == [{"unit": ".work", "spec": ".work", "stage": "done", "waiting": []}]


@pytest.mark.parametrize(
    ("tasks", "expected"),
    [
        ("- [ ] 1. A\n- [ ] 2. B", ["1"]),
        ("- [ ] 1. A\n- [x] 1.1 B\n- [ ] 1.2 C\n- [ ] 2. D", ["1.2"]),
        ("- [ ] 1. A\n- [ ]* 1.1 Test\n- [ ] 2. D", ["1", "1.1"]),
        ("- [x] 1. A\n- [ ]* 1.1 Test\n- [ ] 2. D\n- [ ]* 3. E", ["2", "1.1"]),
        ("- [ ]* 1. Tests\n- [ ] 1.1 B\n- [ ] 2. D", ["2", "1.1"]),
        ("- [ ] 1. (cancelled) A\n- [ ] 1.1 B\n- [ ] 2. D", ["2"]),
        ("- [ ] 1. A (SKIPPED until there is a second branch of the library)\n- [ ] 2. B", ["2"]),
        (
            "- [ ] 1. A (skipped - too dear)\n- [ ] 2. Count rows (skipped rows too, and those that fail)",
            ["2"],
        ),
        ("- [x] 1. A\n- [ ] 1.1 B\n- [ ] 1.2 C\n- [ ] 2. D", ["1.1"]),
        ("- [ ] 1. A\n\n### Storage\n\n- [x] 1.1.1 B\n- [ ] 1.1.2 C\n- [ ] 2. D", ["1.1.2"]),
        ("- [ ] 1.1* A\n- [ ] *1.2* B\n- [ ] 1.3 C", ["1.2", "1.1"]),
        # A heading that nobody ticks is finished with its sub-tasks.
        ("- [ ] 1. A\n- [x] 1.1 B\n- [ ] 2. C\n  - _Depends: 1_", ["2"]),
        ("- [ ] 1. A\n  - _Requirements: 1.1_\n- [x] 1.1 Test\n- [ ] 2. C", ["1", "2"]),
        ("- [ ] 1. A\n  - _Depends: 1.1_\n- [ ] 1.1 B", ["1.1"]),
        # cc-sdd
        ("- [ ] 1. A\n- [ ] 1.1 (P) B\n- [ ] 1.2 (P) C\n- [ ] 1.3 D", ["1.1", "1.2"]),
        ("- [ ] 1.1 B\n- [ ] 2.1 (P) C\n- [ ] 2.2 (P) D", ["1.1"]),
        ("- [ ] 1. (P) A\n- [ ] 1.1 B\n- [ ] 1.2 C\n- [ ] 2. (P) D\n- [ ] 2.1 E", ["1.1", "2.1"]),
        ("- [ ] 1.1 (P) B\n- [ ] 1.2 (P) C\n  - _Depends: 1.1_", ["1.1"]),
        ("- [ ] 1. A\n  - _Blocked: no key_\n- [ ] 2. B\n  - _Depends: 1_\n- [ ] 3. C", ["3"]),
        ("- [ ] 1. A _Blocked:_ no key\n- [ ] 1.1 B\n- [ ] 2. C", ["2"]),
        ("- [ ] 1. A (BLOCKED)\n- [ ] 2. B\n  - **Status:** on hold\n- [ ] 3. C", ["3"]),
        ("- [ ] 1. Show blocked: users\n  - Blocked: no\n- [ ] 2. B", ["1"]),
        ("- [ ] 1. A\n  - _Depends: 3_\n- [ ] 2. B\n  - _Depends: 1_\n- [ ] 3. C", ["3"]),
        # Waves
        ("- [ ] 1.1 A\n- [ ] 1.2 B\n- [ ] 2.1 C\n- [ ] 3. Checkpoint" + "\n" + WAVES, ["1.1", "2.1"]),
        ("- [x] 1.1 A\n- [ ] 1.2 B\n- [ ] 2.1 C\n- [ ] 3. Checkpoint" + "\n" + WAVES, ["2.1"]),
        ("- [x] 1.1 A\n- [x] 1.2 B\n- [x] 2.1 C\n- [ ] 3. Checkpoint" + "\n" + WAVES, ["3"]),
    ],
)
def test_kiro_order(folder, tasks, expected):
    assert ready(kiro(folder, tasks)) == expected


def test_waves_of_feature_specs_and_the_sequence_of_a_change(folder):
    folder.write(".specs/a/tasks.md", "### t-a: A\n> **Wave:** 2\n\n### t-b: B\n> **Wave:** 1\n")
    for change in ("one", "two"):
        folder.write(f"openspec/changes/{change}/tasks.md", "- [x] 1.1 A\n- [ ] 1.2 B\n- [ ] 2.1 C\n")
    assert ready(folder) == ["t-b", "1.2", "1.2"]
    assert [each["spec"] for each in folder.json("next", "openspec/changes/two")["ready"]] == [
        "openspec/changes/two"
    ]


@pytest.mark.parametrize(
    ("tasks", "reasons"),
    [
        ("- [ ] 1. A\n  - _Blocked: no API key_\n- [ ] 2. B\n  - _Depends: 1_", ["blocked: no API key"]),
        ("- [ ] 1. A\n  - _Depends: 9_\n- [ ] 2. B", ["needs 9, which does not exist"]),
        ("- [ ] 1. A\n  - _Depends: 2_\n- [ ] 2. B\n  - _Depends: 1_", ["waits for 2", "waits for 1"]),
    ],
)
def test_why_nothing_is_ready(folder, tasks, reasons):
    answer = kiro(folder, tasks).json("next")
    assert [each["remark"] for each in answer["idle"][0]["waiting"]] == reasons
    assert (answer["ready"], schema_errors(answer, "next")) == ([], [])
    assert f"{KIRO[:-1]} is waiting:\n  {KIRO}tasks.md:1: 1 A ({reasons[0]})" in folder.run("next").stdout


def test_closed_specs_are_left_out_and_named(folder):
    for place in ("archive/old", "rejected/bad"):
        folder.write(f".specs/{place}/tasks.md", f"### t-{place[-3:]}: A")
    folder.write(".specs/features/later/tasks.md", "---\nstatus: paused\n---\n### t-later: A")
    speckit(folder).replace(SPECKIT + "spec.md", "Draft", "**Superseded** by 002")
    assert (ready(folder), ready(folder, "--all")) == ([], ["t-old", "t-bad", "T001"])
    assert folder.run("next").stdout.splitlines()[1:] == [
        "1 spec paused: later.",
        "1 spec archived: old. --all adds the 1 open task there.",
        "2 specs rejected: bad, 001-shelf. --all adds the 9 open tasks there.",
    ]


@pytest.mark.parametrize(
    ("status", "expected"), [("Done", []), ("Draft | Done", ["T1"]), ("Done up to T0", ["T1"])]
)
def test_a_plan_that_calls_itself_done_vouches_for_tasks_without_a_box(folder, status, expected):
    folder.write(".specs/features/a/spec.md", "| Requirement ID | Story |\n|-|-|\n| LOAN-01 | P1: Lend |")
    tasks = "### T1: Lend\n\n**Requirement**: LOAN-01\n\n### T2: List\n\n**Depends on**: T1"
    assert (
        ready(folder.write(".specs/features/a/tasks.md", f"# Tasks\n\n**Status**: {status}\n\n{tasks}"))
        == expected
    )


def test_many_optional_tasks_take_one_line(folder):
    kiro(folder, "".join(f"- [ ]* {number}. Test\n" for number in range(1, 6)) + "- [ ] 6. Build")
    assert folder.run("next").stdout.splitlines() == [
        f"{KIRO}tasks.md:6: 6 Build",
        f"{KIRO}tasks.md:1: 5 optional tasks: 1, 2, 3, 4, 5",
    ]
    assert len(ready(folder)) == 6


@given(st.lists(st.tuples(st.integers(0, 3), st.booleans(), st.integers(0, 30)), max_size=12), st.randoms())
def test_whatever_the_order_a_plan_without_a_cycle_can_be_finished(shapes, random):
    """Its dependencies may run against the order of the list."""
    order = random.sample(range(len(shapes)), len(shapes))
    tasks = []
    for index, (turn, optional, needed) in enumerate(shapes):
        span = Span("tasks.md", index + 1)
        depends = (Reference(str(order[needed]), span),) if needed < order.index(index) else ()
        tasks.append(Task(str(index), span, span, "", optional=optional, depends=depends, turn=turn))
    while not all(each.done for each in tasks):
        unit = Unit(format="kiro", path="a", name="a", files=(), tasks=tuple(tasks))
        task, _ = random.choice(Schedule(unit).startable(unit.tasks))
        assert all(tasks[int(each.id)].done or tasks[int(each.id)].optional for each in task.depends)
        tasks[int(task.id)] = task._replace(status="done")
