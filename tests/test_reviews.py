import pytest

REVIEW = "docs/reviews/card-payments.md"
FINDING = (
    "| P1 | Charged at most once | The client sends no key | Charge succeeds → reply "
    "times out → job retries | Send an idempotency key |\n"
)
EVIDENCE = "The client sends no key"


@pytest.fixture
def review(folder):
    return (
        folder.copy_example(REVIEW)
        .replace(REVIEW, "** sound", "** revise")
        .write("src/pay/client.py", "a\nb\nc\n")
    )


def found(project, *arguments):
    return [f"{each['rule']} {each['level']} {each['line']}" for each in project.findings(*arguments)]


def test_the_example(folder):
    assert folder.copy_example(REVIEW).found() == ["REV14 card-payments.md:5:14"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("**Verdict:** revise", "**verdict**: `Revise`.", []),
        ("### Unknowns", "### Open points", ["REV1 error 3"]),
        ("The job retries on any exception.", "n/a", ["REV1 error 38"]),
        ("The job retries on any exception.", "\n  - The job retries", []),
        ("## Architecture review", "## Notes", ["REV1 warning 1"]),
        ("### Unknowns\n", "### Unknowns\n\n**Decision:** Again.\n", ["REV2 warning 34"]),
        ("revise", "revise, mostly", ["REV3 error 5"]),
        ("revise", "sound\n**Verdict:** revise", ["REV3 error 6"]),
        ("reminder job.", "job. And `a. B` too.", ["REV4 warning 7"]),
        ("| Risk |", "| Danger |", ["REV5 error 28"]),
        ("| Tally |", "| Tally | extra |", ["REV5 error 17"]),
        ("| Tally |", "| `a|b` or c \\| d |", []),
        ("| Tally |", "| ? |", ["REV6 error 17"]),
        ("| P1 |", "| **P1** (broken path) |", []),
        (FINDING, f"\n{FINDING}", ["REV14 error 5", "REV5 error 25"]),
        (
            FINDING,
            "\n#### More\n| Severity | Invariant at risk | Evidence | Failure "
            "sequence | Required change |\n|-|-|-|-|-|\n" + FINDING,
            [],
        ),
        ("The reminder job and the", "\n- src/pay/client.py:9, and the", ["REV18 warning 12"]),
        ("None.", "TODO: ask", ["REV19 error 34"]),
        ("| P1 |", "| High |", ["REV7 error 24"]),
        (
            FINDING,
            FINDING * 8,
            [f"REV12 warning {line}" for line in range(25, 31)] + ["REV8 error 31", "REV12 warning 31"],
        ),
        (EVIDENCE, "—", ["REV9 error 24"]),
        ("Charge succeeds → reply times out → job retries", "Double charge", ["REV10 warning 24"]),
        (
            "| F1, a double charge | A concurrent-retry test against the gateway's sandbox |",
            "| - | |",
            ["REV11 error 26"],
        ),
        ("F1, a double charge", "Being charged at most once", []),
        ("F1, a double charge", "F12", ["REV12 warning 24"]),
        ("concurrent-retry test", "second look", ["REV13 warning 30"]),
        (FINDING, "", ["REV14 error 5"]),
        ("revise", "sound with constraints", ["REV15 warning 5"]),
        ("revise", "insufficient evidence", ["REV16 error 32"]),
        ("medium — the", "fair — the", ["REV17 error 40"]),
        (
            EVIDENCE,
            "`src/pay/client.py:1-3`, pay/client.py#L2, db.internal:5432, https://a.example/b.py:9, "
            "/etc/a.py:1",
            [],
        ),
        *(
            (EVIDENCE, cited, ["REV18 warning 24"])
            for cited in (
                "client.py:4",
                "src/pay/client.py:0",
                "pay/client.py:3-2",
                "src/gone.py",
                "../../src/pay/client.py#L9",
            )
        ),
        ("revise", "sound | sound with constraints | revise | insufficient evidence", ["REV19 error 5"]),
        (
            "medium — the gateway's behaviour was read, not tried.",
            "high | medium | low — <reason>",
            ["REV19 error 40"],
        ),
        ("| P1 |", "| <P0-P3> |", ["REV19 error 24"]),
        (EVIDENCE, "`TODO` in List<T>,<br><https://a.example>", []),
    ],
)
def test_a_fault_is_reported_at_its_line(review, old, new, expected):
    assert found(review.replace(REVIEW, old, new)) == expected


def test_each_review_in_a_file_of_any_name_is_checked(review):
    text = review.read(REVIEW).partition("\n\n")[2]
    review.write("notes/2026 ü.markdown", (text + text.replace("| P1 |", "| P9 |")).encode("utf-16"))
    assert review.found() == ["REV7 2026 ü.markdown:61:3"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("skill.md", "Write this:\n````markdown\n{}````"),
        ("draft.md", "<!--\n{}-->"),
        ("critical.md", "## Critical review\n**Verdict:** ship it\n### Findings\n### Epistemic envelope"),
        ("meeting.md", "# Architecture review\nWe talked about the runtime path.\n## Findings\n- None"),
        (
            ".forgeplan/loose.md",
            "# Architecture review of X\n**Verdict**: PASS\n## Runtime path\n## Epistemic envelope",
        ),
    ],
)
def test_near_misses_are_left_alone(review, path, text):
    assert (
        review.write(path, text.format(review.read(REVIEW)).encode()).json("check")["summary"]["units"] == 1
    )


@pytest.mark.parametrize(
    ("verdict", "encoding"),
    [("**Verdict**: PASS", "utf-16"), ("Verdict:\xa0BLOCKER", "utf-8"), ("VErdict — CONCERNS", "utf-8-sig")],
)
def test_a_review_of_forgeplan_is_left_alone_however_it_is_saved(review, verdict, encoding):
    text = f"# Architecture review of X\n{verdict}\n## Runtime path\n## Epistemic envelope"
    assert review.write(".forgeplan/loose.md", text.encode(encoding)).json("check")["summary"]["units"] == 1


def test_evidence_is_sought_in_the_same_source(review):
    review.init().commit()
    review.replace(REVIEW, EVIDENCE, "src/pay/client.py:5").stage().append("src/pay/client.py", "d\ne\n")
    assert (found(review), found(review, "--staged")) == ([], ["REV18 warning 24"])
    review.commit()
    assert found(review.write("src/pay/client.py", "a\n"), "--base", "HEAD") == ["REV18 warning 24"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text + "\0" * 500,
        lambda text: text.replace("### Findings", "### Findings (round 1) - superseded\n\n### Findings"),
        lambda text: text.replace("Architecture review", "Critical-review notes"),
    ],
    ids=["padded after a crash", "a heading with more than a remark", "a heading like another format's"],
)
def test_what_is_no_part_of_a_review_does_not_hide_it(folder, change):
    name = "docs/reviews/card-payments.md"
    text = folder.copy_example(name).read(name)
    assert folder.write(name, change(text).encode()).subjects("--level", "error") == ["REV14 Verdict"]


THREE_FINDINGS = (
    FINDING
    + "| P2 | Old clients keep working | A rename | A deploy, then a failed parse | Keep both fields |\n"
    "| P2 | No reminder is lost | An ack | The worker acks, then the job crashes | Ack after sending |\n"
)
PROOF = "| F1, a double charge | A concurrent-retry test against the gateway's sandbox |"


def unproven(review, rows):
    review.replace(REVIEW, FINDING, THREE_FINDINGS).replace(
        REVIEW, PROOF, "\n".join(f"| {row} |" for row in rows)
    )
    return [each["line"] - 23 for each in review.findings("--select", "REV12")]


@pytest.mark.parametrize(
    ("row", "number"),
    [
        ("A double charge | A sandbox test", 1),
        ("Charging twice | A sandbox test", 1),
        ("Duplicate payment | A test that retried calls are idempotent", 1),
        ("A card is billed again on retry | A concurrent test", 1),
        ("An old app breaks | A contract test", 2),
        ("Parsing fails | A contract test with the previous release", 2),
        ("Lost reminders | Kill the process in a test", 3),
        ("A crash drops mail | An integration test", 3),
        ("Slow pages | A load test", None),
        ("The job is slow | A load test", None),
        ("Disk fills up | Monitor the worker", None),
        ("It is not the same for all of them | A test, then one more", None),
    ],
)
def test_a_proof_is_bound_to_the_finding_that_it_describes(review, row, number):
    assert unproven(review, [row]) == [each for each in (1, 2, 3) if each != number]


def test_no_id_is_asked_for_and_the_advice_can_be_followed(review):
    (finding,) = review.replace(REVIEW, PROOF, "| Slow pages | A load test |").findings()
    assert finding["message"].endswith('Add one whose Risk repeats "Charged at most once".')
    assert found(review.replace(REVIEW, "Slow pages", "Charged at most once")) == []


@pytest.mark.parametrize(("risk", "expected"), [("PAY-7", []), ("PAY-70", ["REV12 warning 24"])])
def test_a_table_may_have_ids_of_its_own(review, risk, expected):
    review.replace(REVIEW, "| Severity |", "| ID | Severity |").replace(REVIEW, "| P1 |", "| PAY-7 | P1 |")
    review.replace(REVIEW, "Required change |\n", "Required change |\n|---")
    assert found(review.replace(REVIEW, "F1, a double charge", risk)) == expected
