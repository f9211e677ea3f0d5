"""A small Kiro feature whose criteria and tasks a test can rearrange."""

FEATURE = ".kiro/specs/loans"
REQUIREMENTS, TASKS, DESIGN = (f"{FEATURE}/{name}.md" for name in ("requirements", "tasks", "design"))

LEND = "WHEN a member scans a book THEN the system SHALL record the loan with its due date"
REMIND = "WHEN a loan is 3 days from its end THEN the system SHALL email a reminder"
FINE = "WHEN a return is late THEN the system SHALL charge a fee for each day"
RESERVE = "WHEN every copy is out THEN the system SHALL offer a place in the queue"
RENEW = "WHEN nobody waits for a title THEN the system SHALL allow one renewal"
USUAL = (LEND, REMIND, FINE)
UNRELATED = (
    "WHEN a librarian uploads a catalogue THEN the system SHALL import its shelf marks",
    "WHEN two records share an ISBN THEN the system SHALL merge them",
    "WHEN a cover image is missing THEN the system SHALL draw a placeholder",
    "WHEN stocktaking closes THEN the system SHALL print what has vanished",
)


def write_criteria(project, *groups):
    """The first criterion is on line 7."""
    text = "# Requirements\n"
    for number, criteria in enumerate(groups, 1):
        text += f"\n### Requirement {number}\n\n#### Acceptance Criteria\n\n"
        text += "".join(f"{at}. {each}\n" for at, each in enumerate(criteria, 1))
    return project.write(REQUIREMENTS, text)


def write_tasks(project, *traces, done=False):
    """Task n is on line 2n + 1, and its references start at column 20 of the next."""
    titles = ("Build the desk", "Send mail", "Bill members", "Keep a queue", "Extend loans")
    text = "# Plan\n\n" + "".join(
        f"- [{'x' if done else ' '}] {at}. {title}\n  - _Requirements: {cited}_\n"
        for at, (title, cited) in enumerate(zip(titles, traces, strict=False), 1)
    )
    return project.write(TASKS, text)


def start(project, criteria=USUAL, done=False):
    """Commits the criteria, with one task for each."""
    write_criteria(project, criteria)
    write_tasks(project, *(f"1.{at + 1}" for at in range(len(criteria))), done=done).commit("Start")
    return project


def cited(project):
    return [line.split(": ")[1].rstrip("_") for line in project.read(TASKS).splitlines() if ": " in line]
