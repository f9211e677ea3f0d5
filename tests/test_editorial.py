"""Which rewordings under finished work GIT2 takes for editorial, and so only notes."""

import pytest

from test_reading import KIRO, SPECKIT, kiro, levels, speckit

ONLY = ("--select", "GIT2", "--level", "note")
CRITERIA = (
    "WHEN the Clerk lends a packet THEN the shelf SHALL note it in `loans.csv` within 2 days",
    "WHEN the Clerk lists the packets THEN the shelf SHALL sort them by week in `loans.csv`",
    "WHEN a week ends THEN the shelf SHALL remind each member of the packets that are due",
    "WHEN a member leaves THEN the shelf SHALL forget the name and keep the totals",
)
PORTUGUESE = (
    "QUANDO um pacote for emprestado, o sistema deve anotar isso em 2 dias",
    "QUANDO os pacotes forem listados, o sistema deve ordenar por semana",
    "QUANDO uma semana acabar, o sistema deve lembrar cada membro",
    "QUANDO um membro sair, o sistema deve esquecer o nome",
)
STORY = """### User Story 1 - Borrow a packet

A member takes seeds home for the summer.

1. **Given** a full shelf, **When** a member takes a packet, **Then** a loan is stored
"""


def numbered(criteria):
    return "### Requirement 1\n" + "".join(f"{at}. {each}\n" for at, each in enumerate(criteria, 1))


@pytest.fixture
def done(repo):
    kiro(repo, numbered(CRITERIA), "- [x] 1. Lend\n  - _Requirements: 1.1, 1.2_\n").commit()
    return repo


def edited(project, old, new):
    return project.write(f"{KIRO}/requirements.md", project.read(f"{KIRO}/requirements.md").replace(old, new))


def found(project, *flags):
    return {each.split()[0] for each in levels(project, *ONLY, *(flags or ("--base", "HEAD")))}


@pytest.mark.parametrize(
    ("old", "new", "level"),
    [
        ("Clerk", "Desk Keeper", "note"),
        ("shelf", "cupboard", "note"),
        ("2 days", "2 days. See the plan and its tasks for details, and copy no criteria there.", "note"),
        ("by week", "by month", "warning"),
        ("2 days", "2 days (see the plan)", "note"),
        ("2 days", "2 days\n   - **Status:** built last spring", "note"),
        ("the shelf", "the Seed Shelf", "note"),
        ("2 days", "2 days\n   - **Known gap**: none of this is quick", "note"),
        ("SHALL note", "DEVE note", "note"),
        ("WHEN the Clerk lends a packet THEN", "QUANDO the Clerk lends a packet ENTÃO", "note"),
        ("WHEN the Clerk lends", "IF the Clerk lends", "note"),
        ("2 days", "2 days (superseded 2026-01-05)", "note"),
        ("Clerk lends", "Guest lends", "warning"),
        ("week", "month", "warning"),
        ("loans.csv", "loans.json", "warning"),
        ("2 days", "2 days (or weekends)", "warning"),
        ("2 days", "2 days (weekends too)", "note"),
    ],
)
def test_a_name_or_a_remark_is_editorial(done, old, new, level):
    assert found(edited(done, old, new)) == {level}


@pytest.mark.parametrize("count", [1, 4])
def test_a_translation_is_editorial(done, count):
    done.write(f"{KIRO}/requirements.md", numbered(PORTUGUESE[:count] + CRITERIA[count:]))
    assert found(done) == {"note"}


def test_a_later_change_of_meaning_is_a_warning_again(done):
    edited(done, "Clerk", "Keeper").commit()
    assert found(done, "--history") == {"note"}
    edited(done, "2 days", "5 days").commit()
    assert levels(done, "--select", "GIT2", "--history") == ["warning GIT2 requirements.md:2"]


@pytest.mark.parametrize(
    ("opening", "outcome", "level"),
    [("a season", "stored", "note"), ("30 days", "stored", "warning"), ("a season", "charged", "warning")],
)
def test_the_opening_of_a_story_is_editorial_while_its_scenarios_stay(repo, opening, outcome, level):
    speckit(repo, STORY, "- [x] T001 [US1] Lend\n").commit()
    repo.write(f"{SPECKIT}/spec.md", STORY.replace("the summer", opening).replace("stored", outcome))
    assert found(repo) == {level}


def test_the_system_may_get_a_name(repo):
    kiro(repo, numbered(["THE system SHALL lend"]), "- [x] 1. Lend\n  - _Requirements: 1.1_\n").commit()
    assert found(edited(repo, "system", "Seed Shelf System")) == {"note"}


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("send an email", "send a text message"),
        ("export CSV", "export JSON"),
        ("encrypt the list", "decrypt the list"),
        ("keep one copy of one list", "keep two copies of one list"),
        ("list the packets", "NOT list the packets"),
        ("list the packets", "list the packets and tools"),
        ("list the packets, jars and tools", "list the packets and tools"),
        ("list the packets", "list the packets by sowing month, oldest harvest first"),
        ("list the packets by sowing month, oldest harvest first", "list the packets"),
        ("list the packets", "list the packets. It SHALL be quick"),
        ("print the list to check it", "print the sheet within 5 seconds"),
        ("list the packets.", "list the packets. Only clerks may see the list."),
        ("record the loan", "refuse any further loan quickly"),
        ("list the packets", "charge a late fee for lost jars"),
    ],
)
def test_a_sign_of_another_demand_is_a_warning(repo, was, now):
    assert reworded(repo, was, now) == {"warning"}


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("store the judgements", "store the judgments"),
        ("load `@seeds/loans`", "load `@seeds/shelf-loans`"),
        ("load `@seeds/loans`", "load `@library/loans`"),
        ("load `@seeds/loans`", "load `@seeds/ledger`"),
        ("list at most 1,000 titles", "list up to 1000 titles"),
        ("show the Sprout logo", "show the Seedling logo"),
        ("apply FR-009", "apply spec 011 FR-012"),
        ("list the packets", "list the packets so that members find old harvests quickly"),
        ("list the packets", "list the packets (beans, peas, herbs, winter grains)"),
        (
            "list the packets.",
            "list the packets. The clerk asked for this last spring, after two complaints.",
        ),
        (
            "list the packets.",
            "list the packets. **Checked 2026-05-24**: all 14 shelves must have been seen.",
        ),
        ("note only the weight of packets", "limit the record to the weight of packets only"),
        ("answer within 2 seconds", "answer within 2s"),
        ("一覧を表示する", "一覧を表示しなければならない"),
    ],
)
def test_a_rewording_with_no_such_sign_is_a_note(repo, was, now):
    assert reworded(repo, was, now) == {"note"}


def reworded(project, was, now):
    was, now = (numbered([f"WHEN a member asks THEN the shelf SHALL {each}"]) for each in (was, now))
    kiro(project, was, "- [x] 1. Lend\n  - _Requirements: 1.1_\n").commit()
    return found(project.write(f"{KIRO}/requirements.md", now))


@pytest.mark.parametrize(("kept", "level"), [(3, "note"), (4, "warning")])
def test_words_from_a_criterion_that_was_merged_in_are_not_new(done, kept, level):
    merged = f"{CRITERIA[1]}, and forget the name and keep the totals when a member leaves"
    done.write(f"{KIRO}/requirements.md", numbered([CRITERIA[0], merged, *CRITERIA[2:kept]]))
    assert found(done) == {level}


def test_ticking_a_box_in_a_requirement_changes_nothing(done):
    edited(done, "2 days", "2 days\n   - [ ] on the desk\n   - Seen: [ ]").commit()
    assert found(edited(done, "[ ]", "[x]")) == set()


def with_task(project, traces):
    plan = project.read(f"{KIRO}/tasks.md")
    return project.write(
        f"{KIRO}/tasks.md", f"{plan}- [ ] 2. Allow more time\n  - _Requirements: {traces}_\n"
    )


@pytest.mark.parametrize(("traces", "level"), [("1.1", "note"), ("1.3", "warning")])
def test_a_change_that_a_new_task_takes_up_is_a_note(done, traces, level):
    assert found(with_task(edited(done, "2 days", "5 days"), traces)) == {level}


def test_one_word_in_a_new_task_takes_nothing_up(done):
    edited(done, "2 days", "3 days").append(f"{KIRO}/tasks.md", "- [ ] 2. Move to Python 3\n")
    assert found(done) == {"warning"}


def test_a_change_that_a_reopened_task_takes_up_is_a_note(done):
    plan = with_task(done, "1.1").read(f"{KIRO}/tasks.md")
    done.write(f"{KIRO}/tasks.md", plan.replace("[ ]", "[x]")).commit()
    assert found(edited(done, "2 days", "5 days").write(f"{KIRO}/tasks.md", plan)) == {"note"}


def test_a_later_task_takes_up_only_what_had_changed_by_then(done):
    edited(done, "2 days", "5 days").commit()
    assert found(done, "--history") == {"warning"}
    with_task(done, "1.1").commit()
    assert found(done, "--history") == {"note"}
    edited(done, "5 days", "9 days").commit()
    assert found(done, "--history") == {"warning"}


def test_a_change_that_comes_with_the_tick_of_another_task_is_a_note(done):
    with_task(done, "1.1").commit()
    assert found(edited(done, "2 days", "5 days")) == {"warning"}
    assert found(done.replace(f"{KIRO}/tasks.md", "[ ]", "[x]")) == {"note"}


@pytest.mark.parametrize("flags", [(), ("--history",)])
@pytest.mark.parametrize(
    ("title", "level"), [("Add a barcode scanner", "note"), ("Paint the barcode shelf green", "warning")]
)
def test_a_task_may_take_a_change_up_in_its_own_words(done, title, level, flags):
    edited(done, "2 days", "2 days, from a handheld barcode scanner")
    if flags:
        done.commit()
    done.write(f"{KIRO}/tasks.md", done.read(f"{KIRO}/tasks.md") + f"- [ ] 2. {title}\n")
    if flags:
        done.commit()
    assert found(done, *flags) == {level}
