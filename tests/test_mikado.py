import pytest

GRAPH = "mikado-export.md"
EVIDENCE = "<br/>discovered: abc1234<br/>error: a.py:1: Boom"
HEAD = "graph TD\n%% no-golden-master: covered\nG((Goal: Reports export offline))\n"
NODES = HEAD + "".join(f'{name}["[ ] {{{name}}} Step{EVIDENCE}"]\n' for name in "ABC")
RAIL = """\
[no-golden-master: covered]
[ ] Root: Reports export offline
│ [ ] {N1} Move writes, as {N9} once said
│   requires: {N2}, {N3}
│   [discovered-by: abc1234]
│   [parent-error: a.py:1: list[int] is not {N1}]
│ │ [x] {N2} Add a queue
│ │   [discovered-by: abc1234] [parent-error: a long
│ │     message]
│ [ ] {N3} Drop the cache
│   [discovered-by: abc1234]
│   [parent-error: n/a (coverage seed)]
"""


def edges(project):
    return {
        task["id"] + name for task in project.json("trace")["units"][0]["tasks"] for name in task["depends"]
    }


@pytest.mark.parametrize(
    "links",
    [
        "G --> A --> B --> C",
        "G-->A;A-->B;B-->C;",
        "G ---> A\nA ==> B\nB -.-> C",
        "G --> A\n%% why\nA -.requires.-> B\nB -. requires .-> C",
        'G -->|first| A\nA -.->|requires| B\nB -- "then so" --> C',
        "subgraph one [Phase 1]\ndirection LR\nG --> A\nend\nA --> B:::hot\nB -->\n  C\nG ~~~ C",
        "G --> A --> B --> C\nstyle A fill:#f9f,stroke:#333;\nclassDef hot fill:red\nclass A,B observed\n"
        "linkStyle 0 color:red",
    ],
)
def test_link_spellings(folder, links):
    assert folder.write(GRAPH, f"```mermaid\n{NODES}{links}\n```").found() == []
    assert edges(folder) == {"GA", "AB", "BC"}


@pytest.mark.parametrize(
    "header", ["flowchart LR", "graph BT;", "flowchart", "---\ntitle: x\n---\n%%{init: {}}%%\ngraph TD"]
)
def test_headers_groups_and_nodes_inside_edges(folder, header):
    body = (
        "G((Goal: Reports export offline)) --> A[Golden-master tests]:::anticipated "
        "& B(b):::anticipated --> C{c}\nclass C anticipated"
    )
    assert folder.write(GRAPH, f"```mermaid\n{header}\n{body}\n```").found() == []
    assert edges(folder) == {"GA", "GB", "AC", "BC"}


@pytest.mark.parametrize("line_break", ["<br>", "<BR/>", "<br />", "</br>", "\n"])
@pytest.mark.parametrize("shape", ['["{}"]', '(["{}"])', '["`{}`"]', '@{{ shape: rect, label: "{}" }}'])
def test_labels(folder, shape, line_break):
    label = f"[X] Step; a --> b (c){EVIDENCE}".replace("<br/>", line_break)
    assert folder.write(GRAPH, f"{HEAD}G --> A{shape.format(label)}").found() == []
    assert [(each["id"], each["remark"]) for each in folder.json("next")["ready"]] == [
        ("G", "only the goal remains")
    ]


@pytest.mark.parametrize(
    ("added", "expected"),
    [
        ("A -> B", "MIK1 8:1"),
        ("A --- B", "MIK1 8:1"),
        ("A <--> B", "MIK1 8:1"),
        ("A -->", "MIK1 8:1"),
        ("some stray words", "MIK1 8:1"),
        ('D["open]\nG --> D', "MIK1 8:1"),
        ("D[open --> E[e]", "MIK1 8:1"),
        ('A["again"]', "MIK1 8:1"),
        ("H((Goal: Another))", "MIK1 8:1"),
        (f'G --> D["{{E}} Step{EVIDENCE}"]', "MIK1 8:11"),
        ('G --> D["Step<br>discovered: <sha><br>error: x"]', "MIK2 8:7"),
        ('G --> D["Step<br>discovered: --all<br>error: x"]', "MIK2 8:7"),
        ('G --> D["Step<br>discovered: abc1234<br>error: "]', "MIK2 8:7"),
        (f'G --> D["[✓] Step{EVIDENCE}"]', "MIK1 8:11"),
        (f'G --> D["{{D}} [x] Step{EVIDENCE}"] --> A', "MIK9 8:7"),
        ("A -.requires.-> Z", "MIK3 8:17"),
        ("A --> B\nB -.requires.-> A", "MIK4 8:7"),
        (f'D["Step{EVIDENCE}"]', "MIK6 8:1"),
        (f'G --> D["[x] Step{EVIDENCE}"] --> A', "MIK9 8:7"),
        ('G --> D["[x] Step"]:::anticipated', "MIK10 8:7"),
    ],
)
def test_a_fault_is_one_finding_at_its_place(folder, added, expected):
    assert folder.write(GRAPH, f"{NODES}G --> A & B & C\n{added}").found() == [
        expected.replace(" ", f" {GRAPH}:")
    ]


def test_a_dangling_edge_is_no_cycle(folder):
    assert folder.write(GRAPH, f"{NODES}G --> A & B & C\nA --> Z --> A").subjects() == ["MIK3 Z"]


def test_reversed_arrows_are_said_once(folder):
    assert folder.write(GRAPH, f"{NODES}C --> B --> A --> G").subjects() == ["MIK6 G"]


@pytest.mark.parametrize("waiver", ["", "%% no-golden-master:", "%% no-golden-master: <reason>"])
def test_a_golden_master_in_prose_or_without_a_reason_does_not_count(folder, waiver):
    graph = NODES.replace("%% no-golden-master: covered", waiver)
    assert folder.write(
        GRAPH,
        f"We have a golden master, or `%% no-golden-master: why`.\n```mermaid\n{graph}G --> A & B & C\n```",
    ).subjects() == ["MIK7 G"]


@pytest.mark.parametrize(
    "wrapping", ["{}", "# Graph\n\n| a |\n|---|\n\n{}\nProse.\n", "Prose.\n\n```text\n{}```\n"]
)
def test_rail(folder, wrapping):
    assert folder.write("export.mikado.md", wrapping.format(RAIL)).found() == []
    assert edges(folder) == {"GoalN1", "GoalN3", "N1N2", "N1N3"}
    assert [each["id"] for each in folder.json("next")["ready"]] == ["N3"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("{N2}, {N3}", "{N2}, {N4}", "MIK3 4:22"),
        ("│ [ ] {N3} Drop", "│ [ ] Drop N3", "MIK1 10:3"),
        ("│ │ [x]", "│ │ │ [x]", "MIK1 7:7"),
        ("{N2}, {N3}", "{N2}, N4", "MIK3 4:21"),
        ("requires:", "needs:", "MIK1 4:5"),
        ("[no-golden-master: covered]", "#", "MIK7 2:5"),
        ("Reports export offline", "<the goal>", "MIK11 2:11"),
    ],
)
def test_rail_faults(folder, old, new, expected):
    assert folder.write(GRAPH, RAIL.replace(old, new)).found() == [expected.replace(" ", f" {GRAPH}:")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```mermaid\n{}```".format(NODES.replace("graph", "grph")), "MIK1 grph"),
        (f"[ ] Goal: Restated\n```mermaid\n{NODES}A --> Z\n```", "MIK3 Z"),
        (f"```mermaid\n{NODES}```\n```mermaid\ngraph TD\nA --> Z\n```", "MIK3 Z"),
        (f"```mermaid\n{NODES}A --> Z\n```".replace("\n", "\n> ").replace("```m", "> ```m"), "MIK3 Z"),
        (f"```text\n{RAIL}```\n```mermaid\n{NODES}```", "MIK1 flowchart"),
    ],
    ids=range(5),
)
def test_no_part_of_a_graph_is_dropped_in_silence(folder, text, expected):
    assert folder.write(GRAPH, text).subjects("--select", "MIK1,MIK3") == [expected]


def test_a_prose_page_is_a_unit_only_when_named(folder):
    folder.write(
        "mikado-method.md", "# The method\n```mermaid\ngraph TD\nTry --> Revert\n```\nPick a goal: any."
    )
    assert folder.run("check").exit_code == 2
    assert "MIK1 goal" in folder.subjects("mikado-method.md")


def test_suppression_and_the_skipped_history(folder):
    report = folder.write(
        GRAPH,
        f"```mermaid\n{NODES}G --> A & B & C\n%% specplumb-ignore MIK2\nG --> D\nD[d]\n"
        "%% specplumb-ignore MIK2\nE[e]\nG --> E\n```",
    ).json("check")
    assert [(each["rule"], each["line"]) for each in report["findings"]] == [("DOC2", 9), ("MIK2", 11)]
    assert "MIK5" in report["skipped"][0]
