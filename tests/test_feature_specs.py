import os
import re

import pytest

FEATURE = ".specs/features/month-export"
TASKS, REQUIREMENTS, WHITEBOARD = (f"{FEATURE}/{name}.md" for name in ("tasks", "requirements", "whiteboard"))
TRACES = "> **Traces:** ac-export-month, ac-keeps-accents"
CENTER = "center: A closed month of entries reaches the accountant in one step"


@pytest.fixture
def feature(folder):
    return folder.copy_example(FEATURE)


def test_the_clean_example_is_clean_and_the_faulty_one_is_not(feature):
    assert feature.found("--level", "note") == []
    feature.copy_example(".specs/features/payment-reminders")
    assert feature.found() == ["P3 rapid-spec.md:15:5", "P1 rapid-spec.md:27:15", "SPEC3 rapid-spec.md:28:16"]


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (TASKS, "ac-export-month\n", "ac-exprot-month\n", ["P1 tasks.md:17:15"]),
        (TASKS, "ac-export-month\n", "export-month\n", ["P1 tasks.md:17:15"]),
        (TASKS, "ac-export-month\n", "ac-export-month,\n> ac-gone\n", ["P1 tasks.md:18:3"]),
        (TASKS, "ac-export-month\n", "ac-export-month — mostly, ac-gone\n", ["P1 tasks.md:17:41"]),
        (TASKS, "** t-csv-writer", "** t-csv", ["P2 tasks.md:18:16"]),
        (TASKS, ", ac-keeps-accents", "", ["P3 requirements.md:12:5"]),
        (TASKS, "ac-export-month\n", "n/a\n", ["P4 tasks.md:15:5"]),
        (
            REQUIREMENTS,
            "### sc-month-end",
            "### ac-keeps-accents",
            ["F5 requirements.md:19:5", "P5 requirements.md:19:5"],
        ),
        (TASKS, "(none)", "t-csv-writer", ["P6 tasks.md:10:16"]),
        (
            TASKS,
            "(none)",
            "t-export-button",
            ["P11 tasks.md:10:16", "P6 tasks.md:10:16", "SPEC3 tasks.md:10:16"],
        ),
        (TASKS, "closed month of", "closed year of", ["P7 tasks.md:2:9"]),
        (WHITEBOARD, "  boundary:", "  other:", ["P9 whiteboard.md:3:1"]),
        (TASKS, "> **Wave:** 2\n", "", ["P10 tasks.md:15:5"]),
        (
            TASKS,
            "views/month.py`\n> **Wave:** 2",
            "export.py`\n> **Wave:** 1",
            ["P11 tasks.md:18:16", "P10 tasks.md:19:15"],
        ),
        (TASKS, CENTER, "stage: tasks", ["SPEC1 tasks.md:1:1"]),
        (TASKS, "t-export-button:", "t-export-button", ["SPEC2 tasks.md:15:5"]),
        (TASKS, "### t-export-button", "### T-export-button", ["SPEC2 tasks.md:15:5"]),
        (TASKS, "### t-export-button:", "### Export button:", ["SPEC2 tasks.md:17:5"]),
        (TASKS, "**Depends:** t-", "**Depnds:** t-", ["SPEC2 tasks.md:18:5"]),
        (TASKS, "**Depends:** t-", "**Depends** t-", ["SPEC2 tasks.md:18:5"]),
        (TASKS, "> **Status:** pending", "\n**Status:** pending", ["SPEC2 tasks.md:22:3"]),
        (TASKS, "**Wave:** 2", "**Wave:** 2b", ["SPEC2 tasks.md:20:13"]),
        (TASKS, "pending", "nearly", ["SPEC2 tasks.md:21:15"]),
        (REQUIREMENTS, "## Scenarios", "###ac-new: New", ["SPEC2 requirements.md:17:4"]),
        (REQUIREMENTS, "## Scenarios", "**ac-new: New**", ["SPEC2 requirements.md:17:3"]),
        (REQUIREMENTS, "(ac-export-month)", "(ac-export)", ["SPEC4 requirements.md:21:43"]),
        (REQUIREMENTS, "each entry.", "{{unit}}.", ["SPEC5 requirements.md:10:66"]),
        (REQUIREMENTS, "Given a", "[NEEDS CLARIFICATION: which?] a", ["SPEC5 requirements.md:10:1"]),
    ],
)
def test_a_fault_is_reported_at_its_place(feature, path, old, new, expected):
    assert feature.replace(path, old, new).found() == expected


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (TASKS, TRACES, "> **Traces:** `ac-export-month`, **ac-keeps-accents**."),
        (
            TASKS,
            TRACES,
            "> **traces**: [ac-export-month](requirements.md#ac-export-month-a-closed), _ac-keeps-accents_",
        ),
        (
            TASKS,
            TRACES,
            "> **Traces:**\n> * ac-export-month (all, re-run)\n> * ac-keeps-accents — in names, too\n>",
        ),
        (TASKS, TRACES, "> **Traces:** ac-export-month and\n> <!-- why -->\n> ac-keeps-accents"),
        (TASKS, "imports\n> **Traces", "imports **Traces"),
        (TASKS, "### t-csv-writer:", "#### **`t-csv-writer`**:"),
        (TASKS, "### t-csv-writer:", "### [t-csv-writer](#x):"),
        (TASKS, "(none)", "none — it starts from scratch, really"),
        (TASKS, "complete", "✅ Done (merged)"),
        (TASKS, "pending", "In-Progress"),
        (TASKS, "### t-csv-writer:", '### <a id="w"></a>t\u2011csv-writer:'),
        (TASKS, TRACES, "> **Traces:** [ac-export-month][ac-ref], ac-keeps-accents"),
        (REQUIREMENTS, "Names keep", "Names with status DELETED keep"),
        (REQUIREMENTS, "for each entry.\n", "for each entry.\n\nNo more.\n---\n"),
        (TASKS, CENTER, "center: >-\n  A closed month of entries\n  reaches the accountant in one step"),
        (TASKS, CENTER, "'center': 'A closed month of entries  reaches the accountant in one step'"),
        (TASKS, "# Tasks", "```\n### t-csv-writer: x\n```\n<!--\n### t-ghost: y\n-->\n# Tasks"),
        (
            TASKS,
            "Makes the hand-over one click from the page where the month is closed",
            "月次の引き渡しを一回で終える",
        ),
        (REQUIREMENTS, "Given a", "No TBD markers, `TBD`, [slug] or {id} remain. Given a"),
        (REQUIREMENTS, "Given a", "When ac-export-month is deleted, or has status `DELETED`, given a"),
        (REQUIREMENTS, "## Scenarios", "## re-run: one\n## re-run: two\n## Scenarios"),
    ],
)
def test_another_spelling_reads_the_same(feature, path, old, new):
    assert feature.replace(path, old, new).found("--level", "note") == []
    first = feature.json("trace")["units"][0]["tasks"][0]
    assert (first["id"], first["done"], first["traces"]) == (
        "t-csv-writer",
        True,
        ["ac-export-month", "ac-keeps-accents"],
    )


@pytest.mark.parametrize(
    "marker",
    [
        "~~the old ac-keeps-accents~~",
        "ac-export-month stays, and ac-keeps-accents REMOVED",
        "`ac-keeps-accents` (Deleted)",
        "## Removed\n\n- **ac-keeps-accents**, see ac-export-month",
    ],
)
def test_removal_markers(feature, marker):
    assert feature.write(f"{FEATURE}/log.md", marker).found() == ["P8 requirements.md:12:5"]


def test_a_trace_to_a_struck_heading_says_that_it_was_removed(feature):
    feature.replace(REQUIREMENTS, "ac-keeps-accents:", "~~ac-keeps-accents~~:")
    (finding,) = feature.findings("--select", "P")
    assert (finding["rule"], finding["line"], finding["related"][0]["line"]) == ("P1", 9, 12)
    assert "was removed" in finding["message"]


def test_atoms_and_bold_scenarios_can_be_traced(feature):
    table = (
        "| ID | For |\n|---|---|\n| da-writer | ac-gone |\n\n### da-writer: Details\n\n"
        "**sc-audit:** A year later.\n"
    )
    feature.write(f"{FEATURE}/design.md", f"---\n{CENTER}\n---\n{table}")
    feature.replace(TASKS, "ac-export-month\n", "da-writer, sc-audit\n")
    assert feature.found() == ["SPEC4 design.md:6:15"]


def test_paths_with_brackets_clash_and_prose_does_not(feature):
    for old in ("`tally/export.py` (create)", "`tally/views/month.py`"):
        feature.replace(TASKS, old, "all other files, src/app/(reports)/page.tsx (new, small)")
    feature.replace(TASKS, "**Wave:** 2", "**Wave:** 1")
    assert feature.found("--select", "P10") == ["P10 tasks.md:19:31"]


@pytest.mark.parametrize(("one", "other"), [("src/{a,b}.py", "lib/{c,b}.py"), ("TBD", "TBD")])
def test_what_is_not_the_same_file_does_not_clash(feature, one, other):
    feature.replace(TASKS, "`tally/export.py`", one).replace(TASKS, "`tally/views/month.py`", other)
    assert feature.replace(TASKS, "**Wave:** 2", "**Wave:** 1").found("--select", "P10") == []


def test_a_misnamed_task_list_is_pointed_out(feature):
    (feature.path / TASKS).rename(feature.path / FEATURE / "task.md")
    assert feature.found() == ["SPEC2 task.md:7:5"]


def test_express_mode_waives_links_and_waves(folder):
    folder.write(
        ".specs/x/rapid-spec.md", "---\nmode: express\n---\n### ac-a: A\n### t-a: A\n> **Traces:** ac-a\n"
    )
    assert folder.subjects() == ["SPEC1 rapid-spec.md"]


def test_a_feature_without_tasks_gets_one_note(feature):
    (feature.path / TASKS).unlink()
    assert [(each["rule"], each["level"]) for each in feature.findings("--level", "note")] == [("P3", "note")]


def test_a_long_chain_and_a_long_cycle(folder):
    tasks = "".join(f"### t-{n}: x\n> **Depends:** t-{(n + 1) % 5000}\n" for n in range(5000))
    (finding,) = folder.write(".specs/x/tasks.md", tasks).findings("--select", "P6")
    assert (finding["line"], len(finding["message"]) < 200) == (2, True)


def test_a_tangle_shows_its_shortest_cycle(folder):
    links = {"a": "t-b", "b": "t-c", "c": "t-d", "d": "t-a, t-c, t-gone"}
    folder.write(
        ".specs/x/tasks.md",
        "".join(f"### t-{name}: x\n> **Depends:** {ids}\n" for name, ids in links.items()),
    )
    (finding,) = folder.findings("--select", "P6")
    assert "t-c → t-d → t-c" in finding["message"]


def test_next_lists_open_tasks_that_wait_for_nothing(feature):
    assert [each["id"] for each in feature.json("next")["ready"]] == ["t-export-button"]
    feature.replace(TASKS, "complete", "blocked")
    assert feature.json("next")["ready"] == []


@pytest.mark.parametrize(
    ("content", "cause", "line"),
    [
        (b"x" * (5 * 1024**2 + 1), "larger than 5 MiB", 1),
        (b"\0\1" * 100, "binary", 1),
        (b"\xff\xfea", "UTF-16", 1),
        (b"# a\n<<<<<<< HEAD\n", "conflict", 2),
        (b"# a\n```\n### ac-export-month: x\n", "never closed", 2),
        (b"# a\n<!--\n### ac-export-month: x\n", "never closed", 2),
    ],
    ids=range(6),
)
def test_an_unreadable_file_is_one_finding(feature, content, cause, line):
    (finding,) = feature.write(REQUIREMENTS, content).findings("--ignore", "SPEC1")
    assert (finding["rule"], finding["level"], finding["line"]) == ("DOC1", "error", line)
    assert cause in finding["message"]


@pytest.mark.parametrize(
    ("yaml", "cause"),
    [
        ("a: b: c", "not valid YAML"),
        ("a: " + "x" * 256 * 1024, "256 KiB"),
        ("a: " + "[" * 65 + "]" * 65, "64 levels"),
        (
            "a0: &a0 [x, x]\n" + "\n".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(40)),
            "10,000 nodes",
        ),
    ],
    ids=range(4),
)
def test_invalid_front_matter_leaves_the_body_checked(feature, yaml, cause):
    feature.replace(TASKS, CENTER, yaml).replace(TASKS, "ac-export-month\n", "ac-gone\n")
    first, second = feature.findings()
    assert (first["rule"], second["rule"], cause in first["message"]) == ("DOC1", "P1", True)


def test_links_out_of_the_root_and_special_files_are_not_opened(feature, tmp_path):
    (tmp_path / "secret.md").write_text("### ac-secret: x")
    (feature.path / FEATURE / "design.md").symlink_to(tmp_path / "secret.md")
    os.mkfifo(feature.path / FEATURE / "log.md")
    assert feature.found() == ["DOC1 design.md:1:1", "DOC1 log.md:1:1"]


def test_lesser_defects_are_warnings(feature):
    feature.write(REQUIREMENTS, (feature.read(REQUIREMENTS) + "```\nx").encode("cp1252"))
    assert feature.found() == ["DOC1 requirements.md:15:1", "DOC1 requirements.md:23:1"]
    assert feature.run("check").exit_code == 0


def test_pasted_colour_codes_are_pointed_out(feature):
    assert feature.append(TASKS, "\n\x1b[1m### t-lost: x\x1b[0m\n").found() == ["DOC1 tasks.md:23:1"]


def test_a_fence_that_runs_into_the_next_is_reported(feature):
    feature.append(TASKS, "\n```sh\nmake\n\n### t-lost: x\n\n```sh\nmake\n```\n")
    assert feature.found() == ["DOC1 tasks.md:23:1"]


def test_an_unreadable_file_is_said_even_if_its_rule_is_off(feature):
    result = feature.write(REQUIREMENTS, b"\0" * 50).run("check", "--select", "P1")
    assert re.search(r"skipped: .*requirements\.md cannot be read", result.stderr)
