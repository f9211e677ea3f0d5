"""Which element is which after a change, as GIT2, GIT3, GIT4, P1 and P2 see it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lending
from lending import (
    DESIGN,
    FINE,
    LEND,
    REMIND,
    RENEW,
    REQUIREMENTS,
    RESERVE,
    TASKS,
    UNRELATED,
    USUAL,
    cited,
    write_criteria,
)
from specplumb.changes.matching import Matching
from specplumb.model.elements import Requirement
from specplumb.model.text import Span, Text

SPEC = ".specs/export/rapid-spec.md"
BASE = ("--base", "HEAD")


def judged(project, select="GIT"):
    return [
        (each["rule"], each["level"], each["line"]) for each in project.findings(*BASE, "--select", select)
    ]


def test_a_criterion_that_moves_as_it_grows_is_followed(repo):
    write_criteria(lending.start(repo), [RESERVE, LEND + " and the desk", REMIND, FINE])
    assert judged(repo) == [("GIT3", "error", line) for line in (4, 6, 8)]
    assert repo.found(*BASE, "--select", "GIT", "--fix") == []
    assert cited(repo) == ["1.2", "1.3", "1.4"]


def test_a_look_alike_gets_no_safe_fix(repo):
    email, letter = (
        f"WHEN a loan is overdue THEN the system SHALL send one {way}" for way in ("email", "letter")
    )
    write_criteria(lending.start(repo, [email, LEND]), [LEND, RESERVE, letter])
    assert repo.found(*BASE, "--select", "GIT", "--fix") == ["GIT3 tasks.md:4:20"]
    assert (cited(repo), judged(repo)) == (["1.1", "1.1"], [("GIT3", "warning", 4)])


def test_a_number_that_another_criterion_takes_is_a_warning_without_a_fix(repo):
    write_criteria(lending.start(repo), [LEND, FINE])
    gone, moved = repo.findings(*BASE, "--select", "GIT")
    assert (gone["line"], gone["level"], gone["fix"]) == (6, "warning", None)
    assert (moved["line"], moved["level"], moved["fix"]["safe"]) == (8, "error", True)


def test_the_same_words_in_two_requirements_follow_their_own(repo):
    write_criteria(repo, [LEND, FINE], [RESERVE, FINE])
    lending.write_tasks(repo, "1.2", "2.2").commit()
    write_criteria(repo, [RESERVE, FINE], [LEND, FINE]).run("check", *BASE, "--fix")
    assert cited(repo) == ["2.2", "1.2"]


@pytest.mark.parametrize(("done", "rule"), [(True, "GIT2"), (False, "GIT3")])
def test_a_wholesale_rewrite_is_one_finding(repo, done, rule):
    write_criteria(lending.start(repo, [*USUAL, RESERVE, RENEW], done), [*UNRELATED, LEND])
    (finding,) = repo.findings(*BASE, "--select", "GIT")
    assert (finding["rule"], finding["level"], finding["line"], finding["fix"]) == (rule, "warning", 3, None)
    assert "rewrites 4 of 5 requirements" in finding["message"]


@pytest.mark.parametrize(
    ("before", "after", "rules"),
    [
        ("answer within 2 seconds", "answer within 2s", []),
        ("answer within 2 seconds", "answer in no more than 2000 ms", ["GIT2"]),
        ("list at most 10 titles", "list no more than ten titles", ["GIT2"]),
        ("list at most 1,000 titles", "list up to 1000 titles", []),
        ("list at most 10 titles", "list the titles", ["GIT2", "GIT4"]),
        ("list the titles for 20s", "list the titles for a configurable time", ["GIT2"]),
        ("list the titles within 2s if few (< 10MB)", "list the titles within 2s", ["GIT2"]),
        ("list the titles at once (< 2s)", "list the titles at once", ["GIT2", "GIT4"]),
        ("list the titles", "list the titles, and MAY sort them", ["GIT2"]),
        ("list titles whose age is > 5", "list titles whose age is < 5", ["GIT2"]),
        ("list titles whose age is >= 5", "list titles whose age is > 5", ["GIT2"]),
        ("show a balance of -5", "show a balance of 5", ["GIT2"]),
        ("list the titles", "list titles ✅ Done", []),
        ("list the titles", "list the titles (Priority: P1)", []),
    ],
)
def test_what_a_rewording_means(repo, before, after, rules):
    opening = "WHEN a member searches the catalogue THEN the system SHALL "
    write_criteria(lending.start(repo, [opening + before, LEND], done=True), [opening + after, LEND])
    assert judged(repo) == [(rule, "warning", 7) for rule in rules]


def test_another_criterion_in_the_same_place_weakens_nothing(repo):
    write_criteria(lending.start(repo), [LEND, "WHEN a cover is missing THEN the system MAY draw one", FINE])
    assert judged(repo) == []


def test_a_bound_that_moves_to_a_new_criterion_is_not_lost(repo):
    search = "WHEN a member searches the catalogue THEN the system SHALL list matching titles"
    lending.start(repo, [search + " within 2 seconds", LEND])
    assert judged(write_criteria(repo, [search, LEND, "Any answer SHALL arrive within 2 seconds"])) == []
    assert judged(write_criteria(repo, [search, LEND])) == [("GIT4", "warning", 7)]


def test_a_number_that_stood_twice_is_not_followed(repo):
    write_criteria(repo, USUAL, [RESERVE]).replace(REQUIREMENTS, "Requirement 2", "Requirement 1")
    lending.write_tasks(repo, "1.1", done=True).commit()
    assert judged(write_criteria(repo, [RENEW, LEND + " and the desk", REMIND, FINE], [RESERVE])) == []


@pytest.mark.parametrize("number", [2, 7])
def test_a_list_that_is_not_numbered_in_order_is_one_warning_until_it_is(repo, number):
    lending.start(repo).replace(REQUIREMENTS, "2. ", f"{number}. {RESERVE}\n2. ")
    (finding,) = repo.findings(*BASE, "--select", "GIT", "--fix")
    assert (finding["level"], finding["line"], finding["fix"]) == ("warning", 6, None)
    assert "what is meant by 1.2, 1.3. Number them in order first" in finding["message"]
    write_criteria(repo, [LEND, RESERVE, REMIND, FINE]).run("check", *BASE, "--fix")
    assert cited(repo) == ["1.1", "1.3", "1.4"]


def test_an_item_that_goes_whole_takes_its_bound_along_in_any_script(repo):
    items = [
        "시트가 화면 높이의 70%까지 확장됨",
        "모든 닫기 방법이 정상 작동함",
        "선택 상태가 명확하게 표시됨",
    ]
    lending.start(repo, ["\n   - ".join([LEND, *items])])
    assert judged(write_criteria(repo, ["\n   - ".join([LEND, *items[1:]])])) == []


def test_a_range_that_passes_over_other_criteria_hides_no_number_beside_it(repo):
    groups = [RENEW], USUAL, [RESERVE], UNRELATED[:2]
    lending.write_tasks(write_criteria(repo, *groups), "2.1-2.3, 3.1").commit()
    write_criteria(repo, *groups[1:]).run("check", *BASE, "--fix")
    assert cited(repo) == ["1.1-1.3, 2.1"]


def test_a_range_whose_end_never_existed_gets_no_safe_fix(repo):
    lending.write_tasks(write_criteria(repo, [RENEW], [RESERVE], USUAL), "2.1-2.3").commit()
    write_criteria(repo, [RESERVE], USUAL).run("check", *BASE, "--fix")
    assert (cited(repo), judged(repo)) == (["2.1-2.3"], [("GIT3", "warning", 4)])


def test_a_range_whose_numbers_have_all_gone_to_other_text_is_a_warning(repo):
    lending.write_tasks(write_criteria(repo, [RENEW, RESERVE], USUAL), "1.1-1.2").commit()
    (finding,) = write_criteria(repo, USUAL).findings(*BASE, "--select", "GIT")
    assert (finding["level"], finding["line"], finding["fix"]) == ("warning", 4, None)


def test_a_number_that_was_written_twice_is_not_followed(repo):
    write_criteria(repo, [*USUAL, RENEW]).replace(REQUIREMENTS, "4. ", "2. ")
    lending.write_tasks(repo, "1.1", "1.2").commit()
    write_criteria(repo, [RESERVE, *USUAL, RENEW]).run("check", *BASE, "--fix")
    assert cited(repo) == ["1.2", "1.2"]


def test_a_number_that_is_written_out_of_order_is_not_surely_missing(repo):
    lending.write_tasks(write_criteria(repo, USUAL).replace(REQUIREMENTS, "2. ", "7. "), "1.7", "1.8")
    found = repo.findings("--select", "P1")
    assert [(each["level"], each["line"]) for each in found] == [("warning", 4), ("error", 6)]


def test_a_criterion_that_is_denied_as_it_moves_gets_no_safe_fix(repo):
    write_criteria(lending.start(repo), [RESERVE, LEND, REMIND.replace("SHALL", "SHALL NOT"), FINE])
    repo.run("check", *BASE, "--fix")
    assert cited(repo) == ["1.2", "1.2", "1.4"]


def test_an_author_who_adds_a_new_number_may_mean_the_old_ones_as_they_stand(repo):
    lending.write_tasks(write_criteria(repo, USUAL), "1.1, 1.2").commit()
    lending.write_tasks(write_criteria(repo, [LEND, RESERVE, REMIND, FINE]), "1.1, 1.2, 1.4")
    assert judged(repo) == [("GIT3", "warning", 4)]


def test_a_list_that_leaves_the_counting_to_markdown_is_followed(repo):
    text = write_criteria(lending.start(repo), [RESERVE, *USUAL]).read(REQUIREMENTS)
    repo.write(REQUIREMENTS, re.sub(r"(?m)^\d\. ", "1. ", text)).run("check", *BASE, "--fix")
    assert cited(repo) == ["1.2", "1.3", "1.4"]


def test_a_row_of_the_design_that_was_written_anew_means_its_number(repo):
    table = "| Requirement | Summary |\n|---|---|\n| 1.1 | {} |\n"
    lending.start(repo).write(DESIGN, table.format("Loans are recorded at the desk")).commit()
    lending.write_tasks(write_criteria(repo, [RESERVE, *USUAL]), "1.2", "1.3", "1.4")
    assert judged(repo.write(DESIGN, table.format("Members queue for a copy"))) == []
    assert judged(repo.write(DESIGN, table.format("Loans are recorded at a kiosk"))) == [("GIT3", "error", 3)]


def test_the_references_to_one_lost_criterion_are_one_finding(repo):
    lending.write_tasks(write_criteria(repo, USUAL), "1.2", "1.2", "1.1, 1.2").commit()
    assert judged(write_criteria(repo, [LEND, FINE])) == [("GIT3", "warning", 4)]


def test_a_term_that_finished_work_already_uses_is_no_drift(repo):
    lending.start(repo, [LEND.replace("loan", "MemberLoan"), REMIND, FINE], done=True)
    repo.write(REQUIREMENTS, repo.read(REQUIREMENTS).replace("member", "patron").replace("Member", "Patron"))
    repo.replace(TASKS, "Bill members", "Bill each member").stage().git("commit", "-qm", "Task", TASKS)
    drifts = (*BASE, "--select", "GIT2", "--level", "note")
    assert repo.found(*drifts) == ["GIT2 requirements.md:7:11"]
    assert repo.replace(TASKS, "each member", "each patron").found(*drifts) == []
    assert repo.replace(REQUIREMENTS, "due date", "fee").found(*drifts) == ["GIT2 requirements.md:7:11"]


def test_a_name_that_changes_throughout_is_no_drift(repo):
    old, new = ([each.replace("system", name) for each in USUAL] for name in ("TallyBook", "TallyLedger"))
    lending.start(repo, old, done=True)
    assert judged(write_criteria(repo, new)) == []
    assert judged(write_criteria(repo, [new[0], *old[1:]])) == [("GIT2", "warning", 7)]


@pytest.mark.parametrize(
    ("now", "rules"),
    [("No guest MAY borrow", []), ("A guest MAY NOT borrow", []), ("A guest SHOULD NOT borrow", ["GIT4"])],
)
def test_a_prohibition_with_may_is_as_strong(repo, now, rules):
    rest = " a rare manuscript from the reading room"
    write_criteria(lending.start(repo, ["A guest SHALL NOT borrow" + rest, LEND]), [now + rest, LEND])
    assert [each[0] for each in judged(repo)] == rules


def test_a_task_that_cites_a_whole_requirement_does_so_in_any_order(repo):
    lending.write_tasks(write_criteria(repo, USUAL), "1.1, 1.2, 1.3").commit()
    assert judged(write_criteria(repo, [RESERVE, LEND, FINE])) == []


def test_no_fix_makes_a_task_cite_one_number_twice(repo):
    lending.write_tasks(write_criteria(repo, USUAL), "1.1, 1.2").commit()
    (finding,) = write_criteria(repo, [RESERVE, LEND, FINE]).findings(*BASE, "--select", "GIT")
    assert (finding["level"], finding["column"], finding["fix"]) == ("warning", 20, None)


def with_a_requirement_inserted(repo, before, after):
    """Requirements 1, 2 and 3 become 2, 3 and 4."""
    groups = [LEND, REMIND], [FINE, RESERVE], [RENEW, UNRELATED[0]]
    lending.write_tasks(write_criteria(repo, *groups), before).commit()
    return lending.write_tasks(write_criteria(repo, UNRELATED[1:], *groups), after)


@pytest.mark.parametrize(
    ("before", "after", "levels"),
    [
        ("1.1, 2.1, 3.1", "1.1, 2.1, 3.1", ["error"] * 3),
        ("1.1, 2.1, 3.1", "1.3, 2.1, 3.1, 4.1", []),
        ("1.1, 2.1, 3.1, 3.2", "1.1, 2.1, 3.1, 4.1, 4.2", []),
        ("1.1, 3.2", "1.1, 4.2", ["warning"]),
        ("2.1, 2.2", "2.1, 2.2, 3.1", ["warning"] * 2),
        ("2.1, 3.2", "1.3, 3.1", []),
    ],
)
def test_numbers_that_the_author_has_moved_up_are_not_moved_again(repo, before, after, levels):
    with_a_requirement_inserted(repo, before, after)
    assert judged(repo) == [("GIT3", level, 4) for level in levels]
    repo.run("check", *BASE, "--fix")
    assert cited(repo) == ["2.1, 3.1, 4.1" if before == after else after]


@pytest.mark.parametrize(("after", "found"), [("1.3", [("GIT3", "warning", 4)]), ("1.1", [])])
def test_a_new_number_is_a_miscount_only_beside_the_right_one(repo, after, found):
    lending.write_tasks(write_criteria(repo, [LEND, FINE]), "1.2").commit()
    assert judged(lending.write_tasks(write_criteria(repo, [RESERVE, LEND, RENEW, FINE]), after)) == found


def test_a_range_over_a_whole_requirement_keeps_no_order(repo):
    lending.write_tasks(write_criteria(repo, USUAL), "1.1-1.3").commit()
    assert judged(write_criteria(repo, [LEND, RESERVE, FINE])) == []
    assert judged(write_criteria(repo, [LEND, RESERVE, REMIND, FINE])) == [("GIT3", "error", 4)]


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        (f"3. {FINE}", f"\n### Later wishes\n\n1. {RENEW}\n2. {FINE}", [("P1", "error", 8)]),
        (FINE, f"{FINE}\n\n### Requirement 1.3 revised\n\n1. {RENEW}", []),
    ],
)
def test_no_fix_cites_an_id_that_the_reader_made_up(repo, old, new, found):
    lending.write_tasks(write_criteria(repo, USUAL), "1.1", "1.2", "1.3").write(
        DESIGN, "| Requirement | Summary |\n|---|---|\n| 1.2-1.3 | Dates |\n" if not found else ""
    ).commit()
    assert judged(repo.replace(REQUIREMENTS, old, new), "GIT,P1") == found


@pytest.mark.parametrize(
    ("before", "after", "rules"),
    [
        ("SHALL list at most 10 titles", "SHALL list at most `PAGE_SIZE` titles", []),
        ("SHALL list at most 10 titles", "SHALL list at most limits.page titles", []),
        (
            "SHALL list at most 10 `ShelfItem` titles",
            "SHALL list the `ShelfItem` titles, e.g. books",
            ["GIT4"],
        ),
        (
            "SHALL list rare titles only if a librarian asks",
            "MAY list rare titles only if a librarian asks",
            [],
        ),
        (
            "SHALL list rare titles by shelf and year and SHALL log",
            "SHALL list rare titles by shelf and year (old ones may lack it) with a log",
            [],
        ),
        ("SHALL list rare titles read-only to guests", "MAY list rare titles read-only to guests", ["GIT4"]),
        ("SHALL keep a sum >= 0 and log negative ones", "SHALL keep a sum and log negative ones", ["GIT4"]),
        ("SHALL list rare titles only for staff", "MAY list rare titles only for staff", []),
        ("SHALL list titles with a positive count, > 0", "SHALL list titles with a positive count", []),
        ("SHALL list rare titles if a librarian asks", "MAY list rare titles if a librarian asks", ["GIT4"]),
    ],
)
def test_a_named_bound_and_a_restricted_permission_weaken_nothing(repo, before, after, rules):
    opening = "WHEN a member searches the catalogue THEN the system "
    write_criteria(lending.start(repo, [opening + before, LEND]), [opening + after, LEND])
    assert judged(repo) == [(rule, "warning", 7) for rule in rules]


@pytest.fixture
def named(repo):
    repo.write(
        SPEC,
        """
        ### ac-export: A closed month can be exported as one file
        ### ac-accents: Names keep their accents
        ### t-export: Write the rows
        > **Traces:** ac-export, ac-accents
        ### t-button: Offer a button
        > **Traces:** ac-accents
        > **Depends:** t-export
        """,
    ).commit()
    return repo


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [("ac-export", "ac-download", "P1 rapid-spec.md:4:15"), ("t-export", "t-csv", "P2 rapid-spec.md:7:16")],
)
def test_a_renamed_id_is_suggested_as_such(named, old, new, found):
    expected = named.read(SPEC).replace(old, new)
    named.replace(SPEC, f"### {old}", f"### {new}")
    flags = (*BASE, "--select", "P1,P2")
    assert named.found(*flags) == [found]
    assert f"renames to {new}" in named.findings(*flags)[0]["message"]
    assert (named.found(*flags, "--fix"), named.read(SPEC)) == ([], expected)


def test_a_task_is_never_offered_for_a_criterion(named):
    (finding,) = named.replace(SPEC, "### ac-export:", "### Once:").findings("--select", "P1")
    assert (finding["line"], finding["fix"], "Did you mean" in finding["message"]) == (4, None, False)


def test_a_task_that_traces_itself(named):
    assert named.replace(SPEC, "** ac-export", "** t-export").found("--select", "P1") == [
        "P1 rapid-spec.md:4:15"
    ]


def numbered(texts):
    return [
        Requirement(
            f"1.{at}", Span("r.md", at), Span("r.md", at), text, Text.at(text, "r.md", at), ()
        )._replace(known_by=text, group="1")
        for at, text in enumerate(texts, 1)
    ]


_SOME = st.lists(st.sampled_from([*USUAL, RESERVE, RENEW, *UNRELATED]), unique=True)


@given(_SOME, _SOME)
def test_however_criteria_come_go_and_move_a_sure_move_is_of_the_same_text(before, after):
    pairs = Matching(numbered(before), numbered(after)).pairs
    moves = [each for each in pairs if each.is_sure and each.old.id != each.new.id]
    assert all(each.old.title == each.new.title for each in moves)
    assert {each.old.title for each in pairs if each.old.title == each.new.title} == set(before) & set(after)


@pytest.mark.parametrize(
    ("item", "found"), [("", []), ("\n   - Search answers for each title", [("GIT4", "warning", 8)])]
)
def test_an_item_that_goes_whole_loses_no_bound(repo, item, found):
    whole = f"{LEND}, as follows:"
    lending.start(repo, [f"{whole}\n   - Search answers within 200 ms for each title", REMIND])
    assert judged(write_criteria(repo, [whole + item, REMIND])) == found


def test_no_fix_is_safe_where_a_new_heading_has_the_cited_number(repo):
    tasks = "- [ ] 1. Lend\n  - _Requirements: 1.1_\n"
    repo.write(TASKS, tasks).write(REQUIREMENTS, f"### Requirement 1\n1. {LEND}\n").commit()
    repo.write(REQUIREMENTS, f"### Requirement 1.1: Core\n1. {FINE}\n### Requirement 2\n1. {LEND}\n")
    (finding,) = repo.findings(*BASE, "--select", "GIT3")
    assert (finding["level"], finding["fix"]["safe"]) == ("warning", False)


def test_a_trace_that_led_nowhere_before_does_not_block_a_change_of_the_requirements(repo):
    repo.write(TASKS, "- [ ] 1. Lend\n  - _Requirements: 1.1, 1.2.6_\n")
    repo.write(REQUIREMENTS, f"### Requirement 1\n1. {LEND}\n2. {FINE}\n").commit()
    repo.write(REQUIREMENTS, f"### Requirement 1\n1. {LEND}\n")
    assert repo.findings(*BASE, "--select", "P1", "--level", "error") == []
    assert repo.found("--select", "P1", "--level", "error") != []


@pytest.mark.parametrize(("condition", "rules"), [("", ["GIT2"]), ("WHEN a loan is old, ", ["GIT2", "GIT4"])])
def test_a_bound_that_goes_with_its_whole_condition_weakens_nothing(repo, condition, rules):
    response = "THE system SHALL send the member a reminder with the title and the due date"
    lending.start(repo, [f"WHEN a loan is over 14 days old, {response}", LEND], done=True)
    assert judged(write_criteria(repo, [condition + response, LEND])) == [
        (rule, "warning", 7) for rule in rules
    ]


def test_a_line_is_fixed_whole_or_not_at_all(repo):
    email, letter = (
        f"WHEN a loan is overdue THEN the system SHALL send one {way}" for way in ("email", "letter")
    )
    write_criteria(repo, [LEND, email])
    lending.write_tasks(repo, "1.1, 1.2").commit()
    write_criteria(repo, [RESERVE, LEND, letter, RENEW])
    assert repo.found(*BASE, "--select", "GIT3", "--fix") == ["GIT3 tasks.md:4:20", "GIT3 tasks.md:4:25"]
    assert cited(repo) == ["1.1, 1.2"]
    fixes = [each["fix"] for each in repo.findings(*BASE, "--select", "GIT3")]
    assert [each["safe"] for each in fixes] == [False, False]
    assert judged(lending.write_tasks(repo, "1.2, 1.2")) == [("GIT3", "warning", 4)]


@pytest.mark.parametrize(("title", "found"), [("Build the desk", [4]), ("Build the desk for members", [])])
def test_a_task_with_a_new_title_and_other_numbers_means_the_one_that_it_kept(repo, title, found):
    write_criteria(repo, [LEND, REMIND, FINE], [RESERVE, RENEW])
    lending.write_tasks(repo, "1.2, 2.1").commit()
    lending.write_tasks(write_criteria(repo, [LEND, FINE], [RESERVE, RENEW]), "1.2, 2.2")
    repo.write(TASKS, repo.read(TASKS).replace("Build the desk", title))
    assert [line for _, _, line in judged(repo, "GIT3")] == found


@pytest.mark.parametrize(
    ("title", "level", "after"),
    [("Email a reminder", "error", "1.3"), ("Offer a place in the queue", "warning", "1.2")],
)
def test_no_fix_is_safe_where_the_task_suits_the_new_text_of_its_number(repo, title, level, after):
    lending.write_tasks(write_criteria(repo, USUAL), "1.2").replace(TASKS, "Build the desk", title).commit()
    assert judged(write_criteria(repo, [LEND, RESERVE, REMIND, FINE])) == [("GIT3", level, 4)]
    repo.run("check", *BASE, "--fix")
    assert cited(repo) == [after]


def test_no_fix_is_safe_in_a_list_that_is_out_of_order_further_down(repo):
    lending.write_tasks(write_criteria(repo, USUAL), "1.1").commit()
    write_criteria(repo, [RESERVE, *USUAL]).replace(REQUIREMENTS, "4. ", "2. ")
    (finding,) = repo.findings(*BASE, "--select", "GIT3", "--fix")
    assert (finding["line"], finding["fix"], cited(repo)) == (4, None, ["1.1"])


@pytest.mark.parametrize(
    ("before", "after", "lines"),
    [
        ("show at least 50 titles", "show all titles", []),
        ("show at least 50 titles", "show some titles", [7]),
        ("store 95% of the loans at once", "store the loans at once", []),
        ("store 95% of the loans at once", "store most of the loans at once", [7]),
        ("chart the loans (sum, 60s)", "chart the loans (mean)", []),
        ("chart the loans (60s)", "chart the loans", [7]),
    ],
)
def test_a_parameter_is_no_bound_and_all_is_no_less(repo, before, after, lines):
    opening = "WHEN a member opens the catalogue THEN the system SHALL "
    write_criteria(lending.start(repo, [opening + before]), [opening + after])
    assert [line for _, _, line in judged(repo, "GIT4")] == lines


@pytest.mark.parametrize(
    ("written", "fixed"),
    [
        ("2.1-2.2, 3.1-3.2, 4.1-4.2, 1.1", "2.1-2.2, 3.1-3.2, 4.1-4.2, 1.1"),
        ("1.1-1.2, 2.1-2.2, 3.1-3.2", "2.1-2.2, 3.1-3.2, 4.1-4.2"),
    ],
)
def test_ranges_that_the_author_has_moved_up_are_not_moved_again(repo, written, fixed):
    groups = [LEND, REMIND], [FINE, RESERVE], UNRELATED[:2]
    lending.write_tasks(write_criteria(repo, *groups), "1.1-1.2, 2.1-2.2, 3.1-3.2").commit()
    lending.write_tasks(write_criteria(repo, [RENEW], *groups), written)
    assert (repo.found(*BASE, "--select", "GIT3", "--fix"), cited(repo)) == ([], [fixed])
