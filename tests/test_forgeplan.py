import hashlib
import json

import pytest

from support import Project, reference, schema_errors

NOW = ("--now", "2026-06-01")
ADR, PRD = ".forgeplan/adrs/ADR-001-one-entry-two-shares.md", ".forgeplan/prds/PRD-001-shared-ledgers.md"
EVIDENCE = ".forgeplan/evidence/EVID-001-three-ways-to-share.md"
NOTE = "## Cause\nThe retry has no key.\n"
PIN = hashlib.sha256(NOTE.encode()).hexdigest()[:12]
WORKED_EXAMPLES = {
    "forgeplan": {
        "PRD-001": ("0020--", 25, "WEAK"),
        "PRD-004": ("--21--", 75, "STRONG"),
        "PRD-013": ("0011--", 25, "WEAK"),
        "PRD-039": ("0012--", 38, "WEAK"),
        "PRD-058": ("0021-0", 30, "WEAK"),
        "ADR-005": ("0022--", 50, "NEEDS WORK"),
        "ADR-009": ("0021--", 38, "WEAK"),
        "EPIC-005": ("0021--", 38, "WEAK"),
    },
    "pollmevals": {
        "EPIC-001": ("2222--", 100, "COMPLETE"),
        "ADR-008": ("2122--", 88, "STRONG"),
        "RFC-004": ("02220-", 60, "NEEDS WORK"),
    },
}


@pytest.fixture
def workspace(folder):
    return folder.copy_example(".forgeplan")


def report(project, name="ADR-001"):
    return project.json("methodology", name, *NOW)["reports"][0]


def scores(data):
    return "".join("-" if points is None else str(points) for points in data["scores"].values())


@pytest.mark.parametrize("name", WORKED_EXAMPLES)
def test_real_workspaces(folder, name):
    reports = {
        each["id"]: each
        for each in folder.copy_corpus(f"forgeplan/{name}").json("methodology", "--all", *NOW)["reports"]
    }
    rows = [line.split("\t") for line in reference("expected/forgeplan.tsv").read_text().splitlines()]
    expected = {
        row[1]: (row[2], float(row[3]), set(row[4].split(", ")) - {""}) for row in rows if row[0] == name
    }
    assert {
        key: (each["validate"], each["r_eff"], {f"{v['level']} {v['rule']}" for v in each["violations"]})
        for key, each in reports.items()
    } == expected
    assert {
        key: (scores(reports[key]), reports[key]["percent"], reports[key]["verdict"])
        for key in WORKED_EXAMPLES[name]
    } == WORKED_EXAMPLES[name]


def test_the_example(workspace):
    assert workspace.subjects("--level", "note") == ["S11 ADR-001"]
    assert schema_errors(workspace.json("methodology", "--all"), "methodology") == []
    text = Project(workspace.path / "src/deep").run("methodology", "adr-1").stdout
    assert "Overall: 6/8 (75%) — STRONG — BLOCKED" in text and "Not ready: 1 blocker." in text
    assert workspace.run("methodology", "--all").stdout.startswith("ADR-001  6/8 (75%)")
    assert [workspace.run("methodology", "--all", "--fail-under", limit).exit_code for limit in (75, 76)] == [
        0,
        1,
    ]


def test_markdown_keeps_titles_as_text(workspace):
    markdown = (
        workspace.replace(ADR, "One entry with", "A | <b> @name")
        .run("methodology", "--all", "--format", "markdown")
        .stdout
    )
    assert "| A `\\| <b> @name` two shares |" in markdown and "| S11 BMAD | ❌ | 0/2 |" in markdown


@pytest.mark.parametrize(
    ("fields", "r_eff"),
    [
        ("verdict: weakens\ncongruence_level: 3\ntype: benchmark", 0.4),
        ("congruence_level: CL3", 0.1),
        ("source_tier: tier-3\nevidence_type: audit", 0.4),
        ("- **verdict**: refutes\n| verdict: refutes\n<!--\nverdict: refutes\n-->", 1.0),
        ("```\nverdict: refutes\n```", 0.0),
        ("<!-- open", 0.1),
    ],
)
def test_evidence_scores(workspace, fields, r_eff):
    assert (
        report(workspace.replace(EVIDENCE, "verdict: supports\ncongruence_level: 2", fields))["r_eff"]
        == r_eff
    )


@pytest.mark.parametrize(
    ("until", "found"), [("2026-06-01", []), ("2026-05-31", ["FP4 EVID-001"]), ("May 2020", [])]
)
def test_expiry(workspace, until, found):
    assert workspace.replace(EVIDENCE, "status:", f"valid_until: {until}\nstatus:").subjects(*NOW) == found
    assert report(workspace)["r_eff"] == (0.1 if found else 0.9)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("**Verdict**: CONCERNS\n## Findings\n| n | what |\n|-|-|\n| 1 | Rounding |", 2),
        ("## Verdict\n**PASS**\n## Findings\n- None", 1),
        ("Profile B\n## Findings\n- Rounding", 1),
        ("**Verdict:** PASS | CONCERNS | BLOCKER\n<!-- **Verdict:** PASS -->", 0),
    ],
)
def test_reviews(workspace, text, points):
    assert report(workspace.append(EVIDENCE, f"\n{text}"))["scores"]["S11"] == points


def test_high_findings_are_no_hypotheses(workspace):
    assert report(workspace.replace(EVIDENCE, "## Hypotheses", "## High findings"))["scores"]["S10"] == 0


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("", 0),
        ("Constraint C4 holds.", 0),
        ("A C4 diagram will follow.", 1),
        ("See docs/c4/ledger.md.", 2),
        ("```mermaid\nflowchart LR\n```", 2),
    ],
)
def test_c4(workspace, text, points):
    data = report(
        workspace.append(ADR, f"\nThe module Ledger calls service `Mailer`.\n### Module: Export\n{text}")
    )
    assert (data["scores"]["C4"], "ledger, mailer, export" in data["details"]["C4"]) == (points, True)
    overridden = report(workspace.write(".specplumb.toml", '[forgeplan]\nc4-not-applicable = ["adr-1"]'))
    assert (
        overridden["scores"]["C4"],
        overridden["percent"],
        "overridden" in overridden["details"]["C4"],
    ) == (None, 75, True)


@pytest.mark.parametrize(
    ("text", "points", "detail"),
    [
        ("", 0, "no research"),
        (f"## Pinned revision\nNOTE-001 at {PIN}: SUFFICIENT", 2, "pins NOTE-001"),
        ("## Pinned revision\nNOTE-001: SUFFICIENT", 2, "unchecked"),
        ("## Pinned revision\nNOTE-001 at 0123456789ab: SUFFICIENT", 1, "stale pin"),
        (f"## Pinned revision\nNOTE-001 at {PIN}: INSUFFICIENT", 1, "falls short"),
        ("## Research\n```\nTraceback\n" + "frame\n" * 9 + "```", 2, "holds the research"),
        ("## Research\n" + "The root cause.\n" * 9, 1, "falls short"),
    ],
)
def test_riper(workspace, text, points, detail):
    workspace.write(
        ".forgeplan/notes/NOTE-001.md",
        f"---\nid: NOTE-001\nstatus: active\n---\n{NOTE}".replace("\n", "\r\n").encode(),
    )
    data = report(
        workspace.replace(PRD, "two ledgers.", "two ledgers. That caused an outage.").append(
            EVIDENCE, f"\n{text}"
        )
    )
    assert (
        data["scores"]["RIPER"],
        detail in data["details"]["RIPER"],
        '"outage"' in data["details"]["RIPER"],
    ) == (points, True, True)


def test_riper_is_not_triggered_by_priorities_or_regression_tests(workspace):
    assert (
        report(
            workspace.replace(
                PRD, "two ledgers.", "two ledgers. P0, with regression tests and no regressions."
            )
        )["scores"]["RIPER"]
        is None
    )


def test_a_wrapped_signal_triggers_riper(workspace):
    assert report(workspace.append(PRD, "\nA production\nbug."))["scores"]["RIPER"] == 0


def test_superseding_needs_a_delta_and_an_orphan_is_blocked(workspace):
    assert report(workspace.replace(ADR, "refines", "supersedes"))["scores"]["S12"] == 1
    assert report(workspace.append(ADR, "\n## Delta-spec\n"))["scores"]["S12"] == 2
    assert (
        scores(
            report(workspace.write(".forgeplan/specs/SPEC-001.md", "---\nid: SPEC-001\n---\n"), "SPEC-001")
        )
        == "0000--"
    )


def test_a_cycle_and_a_long_chain_of_links(workspace):
    for number in range(2, 1502):
        link = {"target": f"PRD-{number + 1:03}" if number < 1501 else "ADR-001", "relation": "refines"}
        workspace.write(
            f".forgeplan/prds/PRD-{number:03}.md",
            f"---\nid: PRD-{number:03}\nstatus: active\nlinks: [{json.dumps(link)}]\n---\n",
        )
    data = report(workspace.replace(ADR, "PRD-001", "PRD-002"))
    assert (data["r_eff"], data["scores"]["S13"], "weakest link PRD-002" in data["details"]["S13"]) == (
        0.0,
        1,
        True,
    )


def test_errors(workspace, tmp_path):
    result = workspace.run("methodology", "PRD-9", "ADR-001", "EVID-001")
    assert (result.exit_code, "Overall" in result.stdout) == (2, True)
    assert result.stderr.startswith(
        "ERROR: Artifact PRD-9 not found in the forgeplan workspace.\nERROR: Artifact EVID-001 is of kind"
    )
    other_tool = (
        Project(tmp_path / "other").write(".forgeplan/manifest.yaml", "a: b").run("methodology", "PRD-1")
    )
    assert (other_tool.exit_code, "No forgeplan workspace" in other_tool.stderr) == (2, True)


def test_unreadable_evidence_is_said_and_the_rest_is_scored(workspace):
    workspace.replace(ADR, "links:", "links:\n  - {target: EVID-002, relation: informs}").write(
        ".forgeplan/evidence/EVID-002-x.md", "---\nid: [\n---"
    )
    data = report(workspace)
    assert (scores(data), "EVID-002: body unavailable" in data["details"]["S10"]) == ("2022--", True)
    assert "EVID-002-x.md" in workspace.run("methodology", "ADR-001").stderr
    assert [each["rule"] for each in workspace.findings()] == ["DOC1"]
    (workspace.path / EVIDENCE).unlink()
    assert (report(workspace)["r_eff"], report(workspace)["scores"]["S13"]) == (None, 1)


def test_findings_stand_at_their_place(workspace):
    workspace.write(".forgeplan/adrs/ADR-001-z.md", "---\nid: ADR-001\n---").replace(
        ADR, "PRD-001", "PRD-007"
    ).replace(PRD, "## Goals", "## Aims")
    assert [each.replace(each.split()[1].split(":")[0], "") for each in workspace.found()] == [
        "FP1 :8:13",
        "FP2 :2:5",
        "FP3 :2:5",
    ]


def test_expired_evidence_names_what_rests_on_it(workspace):
    (finding,) = workspace.replace(EVIDENCE, "status:", "valid_until: 2026-05-31\nstatus:").findings(*NOW)
    assert (
        finding["message"]
        == "EVID-001 expired on 2026-05-31, and is still evidence for ADR-001, PRD-001. Refresh it."
    )


def test_a_second_front_matter_block_is_no_prose(workspace):
    def neighbours(body):
        workspace.write(".forgeplan/prds/PRD-002.md", f"---\nid: PRD-002\n---\n\n{body}\n\n# Title\n")
        return workspace.json("methodology", "PRD-002")["reports"][0]["scores"]["S12"]

    assert (neighbours("parent: PRD-001"), neighbours("---\nparent: PRD-001\n---")) == (2, 0)


RATING = "verdict: supports\ncongruence_level: 2"


@pytest.mark.parametrize(
    ("fields", "place", "words"),
    [
        ("", "2:5", "no verdict or congruence level"),
        ("verdict: weakens", "2:5", "no congruence level"),
        (f"<!--\n{RATING}\n-->", "2:5", "no verdict or congruence level"),
        ("congruence_level: 2\n| Verdict | supports / weakens / refutes |", "2:5", "no verdict that"),
        ("congruence_level: 2\n- **Verdict**: Refutes", "14:1", "Write `verdict: refutes` in"),
        ("verdict: PASS\ncongruence_level: 2", "13:1", "counts it as support"),
        ("verdict: supports\n  congruence_level: CL2 (close)", "14:3", "level 0; later"),
    ],
)
def test_unrated_evidence(workspace, fields, place, words):
    (finding,) = workspace.replace(EVIDENCE, RATING, fields).findings()
    assert f"{finding['rule']} {finding['line']}:{finding['column']}" == f"FP5 {place}"
    assert words in finding["message"]


def test_a_rating_in_the_front_matter_is_not_read(workspace):
    workspace.replace(EVIDENCE, "verdict: supports\n", "").replace(
        EVIDENCE, "status:", "verdict: weakens\nstatus:"
    )
    assert workspace.found() == ["FP5 EVID-001-three-ways-to-share.md:5:1"]


def changes(project, layer, name="ADR-001"):
    return [
        (each["path"], each["change"]) for each in report(project, name)["changes"] if each["layer"] == layer
    ]


def test_advice_for_a_related_table_can_be_followed(workspace):
    workspace.write(".forgeplan/specs/SPEC-001.md", "---\nid: SPEC-001\n---\n")
    workspace.append(ADR, "\n## Related\n| PRD-001 | SPEC-001 | EVID-001 | FR-2 |\n\nTODO\n")
    (_, placeholder), (path, drift) = changes(workspace, "S13")
    assert (path, placeholder.endswith(f"on line {workspace.line_of(ADR, 'TODO')}")) == (ADR, True)
    assert drift.startswith("add SPEC-001 from") and "put EVID-001, FR-2 in backticks" in drift
    assert f"S13: In {ADR}:\n     - replace the TODO" in workspace.run("methodology", "ADR-001").stdout
    assert schema_errors(workspace.json("methodology", "--all"), "methodology") == []
    workspace.replace(ADR, "links:", f"links:\n  - {drift.split('`')[3]}").replace(ADR, "TODO", "")
    assert report(workspace.replace(ADR, "EVID-001 | FR-2", "`EVID-001` | `FR-2`"))["scores"]["S13"] == 2


@pytest.mark.parametrize(
    ("file", "old", "new", "path", "words"),
    [
        (EVIDENCE, "supports", "refutes", EVIDENCE, "scores 0.0 for ADR-001"),
        (
            EVIDENCE,
            RATING,
            "verdict: weakens\ncongruence_level: CL2",
            EVIDENCE,
            "write `congruence_level: 2`",
        ),
        (EVIDENCE, "target: ADR-001", "target: PRD-001", ".forgeplan/evidence/", "supports ADR-001"),
        (EVIDENCE, "target: PRD-001", "target: ADR-001", ".forgeplan/evidence/", "{target: PRD-001, "),
        (ADR, "links:", "links:\n  - {target: EVID-001, relation: informs}", ADR, "remove EVID-001"),
    ],
)
def test_advice_names_the_file_that_brings_r_eff_to_zero(workspace, file, old, new, path, words):
    ((named, change),) = changes(workspace.replace(file, old, new), "S13")
    assert (named, words in change) == (path, True)


def test_advice_names_the_evidence_to_complete(workspace):
    workspace.replace(EVIDENCE, "- **H3:**", "Not").append(EVIDENCE, "\n**Verdict:** PASS\n")
    assert [path for layer in ("S10", "S11") for path, _ in changes(workspace, layer)] == [EVIDENCE] * 2


@pytest.mark.parametrize(
    ("verdicts", "is_cautioned"),
    [
        (["BLOCKER"], True),
        (["BLOCKER", "BLOCKER"], True),
        (["BLOCKER", "PASS"], False),
        (["CONCERNS"], False),
    ],
)
def test_a_blocker_is_a_caution_and_costs_no_points(workspace, verdicts, is_cautioned):
    for number, verdict in enumerate(verdicts, 2):
        workspace.write(
            f".forgeplan/evidence/EVID-00{number}.md",
            f"---\nid: EVID-00{number}\nlinks: [{{target: ADR-001, relation: informs}}]\n---\n"
            f"**Verdict:** {verdict}\n## Findings\n- Rounding\n",
        )
    data = report(workspace)
    assert (data["percent"], any("EVID-002.md" in each for each in data["cautions"])) == (100, is_cautioned)
    for form in ("text", "markdown"):
        assert (
            "Caution:" in workspace.run("methodology", "ADR-001", "--format", form).stdout
        ) is is_cautioned
