"""MIK1 speaks up if and only if Mermaid refuses a chart."""

import re
import time

import pytest

from mermaid_parser import Charts, complaints
from specplumb.lint.edits import apply_edits
from specplumb.model.text import Text
from specplumb.syntax.mermaid import parse_flowchart
from support import reference

GRAPH = "mikado-export.md"
HEAD = "graph TD\nG((Goal: Reports export offline))\n"

DRAWN = [
    "G e1@--> A[a]\ne1@{ animate: true }",
    "G --> A[a] e1@-.-> B[b]\nclass e1 fast",
    "G --> A[a]e1@==>B[b]",
    'G -->|"a|b"| A[a]',
    'G -- "a -- b" --> A[a]',
    "G --> A@{ shape: rect, label: plain words }",
    "G --> A @{ label: 'a, b', shape: rect }",
    "G --> A@{\n  shape: rect\n  label: a, b\n}",
    "G --> A[a]\nA@{ shape: circle, label: b }",
    'G --> A["parse() [x] {A} | #quot;"]',
    'G --> A["`**bold**`"]',
    'G --> A["see <a href="u">this</a>"]',
    'G --> A["a" and more]',
    "G --> A[two\nlines]",
    "G --> A[a; b & c: 50% a@b <br/> ✅]",
    "G --> A(-a-) & B[/b\\] & C>c] & D{{d}}",
    "G --> ending[a] & End[b] & back-end[c] & default[d] & узел[e] & 1[f]",
    "G --> src/app.py[a]",
    "G\n  --> A[a]",
    "subgraph one [a; b]\n  direction LR\n  G --> A[a]\nend",
    'subgraph "Phase (1)"\nend',
    "style G fill:#f9f,stroke-dasharray: 5 5;\nclassDef default color:red",
    'G --> A[a]\nlinkStyle 0 interpolate basis stroke:red\nclick A href "https://a.b" "tip" _blank',
    "%%{\n  init: { 'theme': 'dark' }\n}%%\n%% a (comment)\n%%",
    "accTitle: A (title)\naccDescr {\n  Two\n  lines\n}",
]

# What is written, where the warning stands in it, and what `--fix` makes of it.
REFUSED = [
    ("G --> A[parse()]", "1:9", 'G --> A["parse()"]'),
    ("G --> A[[ ] {A} Step]", "1:9", 'G --> A["[ ] {A} Step"]'),
    ("G --> A((a (b)))", "1:10", 'G --> A(("a (b)"))'),
    ("G --> A[(a) or (b)]", "1:9", 'G --> A["(a) or (b)"]'),
    ("G --> A[a | b]", "1:9", 'G --> A["a | b"]'),
    ("G --> A[/api/users]", "1:9", 'G --> A["/api/users"]'),
    ("G --> A(-5 degrees)", "1:9", 'G --> A("-5 degrees")'),
    ('G --> A[say "hi"]', "1:9", 'G --> A["say #quot;hi#quot;"]'),
    ('G --> A[ "a" ]', "1:9", 'G --> A["a"]'),
    ('G --> A["`parse` fails"]', "1:9", 'G --> A[" `parse` fails"]'),
    ('G --> A["`a` and `b`"]', "1:9", None),
    ("G --> A[a) b (c]", "1:9", None),
    ("G --> A[]", "1:9", None),
    ("G --> A [a]", "1:8", "G --> A[a]"),
    ("G -->|f(x)| A[a]", "1:7", 'G -->|"f(x)"| A[a]'),
    ("G -. see a.py .-> A[a]", "1:6", 'G -. "see a.py" .-> A[a]'),
    ("G == a=b ==> A[a]", "1:6", 'G == "a=b" ==> A[a]'),
    ("G -->|a|\nA[a]", "1:6", None),
    ("G --> A[a]&B[b]", "1:11", "G --> A[a] & B[b]"),
    ("G --> A[a] -> B[b]", "1:12", None),
    ("  G --> A[a] %% why", "1:14", "  %% why\n  G --> A[a]"),
    ("G --> end[a]", "1:7", None),
    ("end[a]", "1:1", None),
    ("G --> style-fix[a]", "1:7", None),
    ("G --> click", "1:7", None),
    ("G --> A[a]:::end", "1:14", None),
    ("G-->o-->A[a]", "1:5", None),
    ("G --> A[a]:::b:::c", "1:15", None),
    ('G --> A@{ label: "a" }:::b', "1:23", None),
    ("G --> A@{ label: a: b }", "1:11", None),
    ("subgraph one\nG --> A[a]", "1:1", None),
    ("G --> A[a]\nend", "2:1", None),
    ("subgraph Phase (1)\nend", "1:10", 'subgraph "Phase (1)"\nend'),
    ("subgraph one [f(x)]\nend", "1:15", 'subgraph one ["f(x)"]\nend'),
    ("subgraph Back end\nG --> A[a]\nend", "1:10", 'subgraph "Back end"\nG --> A[a]\nend'),
    ("class G, A done", "1:7", "class G,A done"),
    ("style G fill:rgb(1,2,3)", "1:17", None),
    ("style G fill:#333;classDef a fill:red", "1:19", None),
    ("G --> A[a]\nlinkStyle 0 stroke:#333;", "2:20", "G --> A[a]\nlinkStyle 0 stroke:#333"),
    ("G --> A[a]\nlinkStyle 1 stroke:red", "2:11", None),
    ("click G https://a.b c", "1:20", None),
    ("direction lr", "1:11", None),
    ("graph LR", "1:1", None),
]


def fenced(chart):
    return f"```mermaid\n{chart}\n```\n"


def malformed(project):
    return [
        f"{each['level']} {each['line']}:{each['column']}" for each in project.findings("--select", "MIK1")
    ]


def parsed(chart):
    return parse_flowchart(Text.of_file(chart, GRAPH))


def is_faulted(chart):
    return bool((read := parsed(chart)).errors or read.refusals)


@pytest.mark.parametrize("body", DRAWN)
def test_what_mermaid_draws_is_read(folder, body):
    assert folder.write(GRAPH, fenced(HEAD + body)).found("--select", "MIK1,MIK3,MIK6") == []


@pytest.mark.parametrize(("body", "place", "fixed"), REFUSED)
def test_what_mermaid_refuses_is_one_warning(folder, body, place, fixed):
    line, column = map(int, place.split(":"))
    assert malformed(folder.write(GRAPH, fenced(HEAD + body))) == [f"warning {line + 3}:{column}"]
    folder.run("check", "--fix")
    assert folder.read(GRAPH) == fenced(HEAD + (fixed or body))


@pytest.mark.parametrize(
    ("head", "place"), [("", "2:1"), ("graph;\n", "2:1"), ("---\ntitle: a: b\n---\ngraph TD\n", "3:1")]
)
def test_the_head_of_a_chart(folder, head, place):
    assert malformed(folder.write(GRAPH, fenced(f"{head}G((Goal: Offline))"))) == [f"warning {place}"]


def test_one_run_fixes_every_fault_of_a_statement(folder):
    folder.write(GRAPH, fenced(f"{HEAD}G --> A [a()] -->|b()| B[c()] %% why")).run("check", "--fix")
    assert folder.read(GRAPH) == fenced(f'{HEAD}%% why\nG --> A["a()"] -->|"b()"| B["c()"]')


def test_a_comment_in_a_quoted_chart_is_not_moved_out_of_the_quote(folder):
    text = re.sub("(?m)^(?=.)", "> ", fenced(f"{HEAD}G --> A[a] %% why"))
    folder.write(GRAPH, text).run("check", "--fix")
    assert (folder.read(GRAPH), malformed(folder)) == (text, ["warning 4:14"])


@pytest.mark.parametrize(
    "body", ["G --- A[a]", "G <--> A[a]", "G --x A[a]", "G -- A\nA --> B", "A[a() --> B[b]", "G -> A"]
)
def test_what_says_no_order_is_an_error_alone(folder, body):
    assert malformed(folder.write(GRAPH, fenced(HEAD + body))) == ["error 4:1"]


def test_a_label_among_properties_is_read(folder):
    folder.write(GRAPH, fenced(HEAD + "G --> A@{ label: 'Add a queue' }\nclass A anticipated"))
    assert [(each["id"], each["title"]) for each in folder.json("next")["ready"]] == [("A", "Add a queue")]


@pytest.mark.parametrize(
    "piece", ["A>x\n", "A@{x\n", "subgraph end\n", "graph TD;", "A-->", "я", "%%{", "<a ", "style:", "a;"]
)
def test_long_runs_take_linear_time(piece):
    started = time.process_time()
    parsed("graph TD\n" + piece * 20_000 + "(@\ndirection TB")
    assert time.process_time() - started < 10


def test_mermaid_agrees_with_the_tables():
    drawn = DRAWN + [fixed for _, _, fixed in REFUSED if fixed]
    bodies = drawn + [body for body, _, _ in REFUSED]
    verdicts = complaints([HEAD + body for body in bodies])
    assert [body for body, complaint in zip(bodies, verdicts, strict=True) if not complaint] == drawn


def test_mermaid_agrees_on_generated_charts_before_and_after_their_fixes():
    source = Charts(seed=1)
    charts = [source.chart() for _ in range(2_000)]
    for chart in list(charts):
        if fixes := [each.fix.edits for each in parsed(chart).refusals if each.fix and each.fix.safe]:
            charts.append(apply_edits({GRAPH: chart}, fixes)[0][GRAPH])
    verdicts = dict(zip(charts, complaints(charts), strict=True))
    assert [chart for chart, complaint in verdicts.items() if bool(complaint) != is_faulted(chart)] == []
    assert 0.3 < sum(map(bool, verdicts.values())) / len(verdicts) < 0.7


def test_mermaid_agrees_on_real_charts():
    charts = [
        re.sub(r"(?m) +$", "", chart)
        for file in reference("corpus").rglob("*.md")
        for chart in re.findall(
            r"(?s)```mermaid\n(\s*(?:graph|flowchart)\b.*?)```", file.read_text("utf-8", "replace")
        )
    ]
    refused = [chart for chart, complaint in zip(charts, complaints(charts), strict=True) if complaint]
    assert refused and [chart for chart in charts if parsed(chart).refusals] == refused
