"""Small specs for the tests of `next`, `status` and `show`."""

KIRO = ".kiro/specs/loans/"
CRITERIA = """
### Requirement 1: Loans

#### Acceptance Criteria

1. WHEN a loan starts THEN the library SHALL record
   the due date
2. WHEN a loan is renewed THEN the library SHALL move the due date by 14 days
"""
DESIGN = """
### Property 1: Every loan has a due date

*For any* loan, there is one due date.

**Validates: Requirements 1.1**

### Property 2: Renewal moves the date

**Validates: Requirements 1.2**

## Traceability

| Requirement | Component |
|---|---|
| 1.1 | LoanDesk |
"""

SPECKIT = "specs/001-shelf/"
STORIES = """
# Feature Specification: Seed shelf

**Status**: Draft

### User Story 1 - Borrow a packet (Priority: P1)

A member borrows a packet of seeds.

1. **Given** a full shelf, **When** a member takes a packet, **Then** a loan is stored

### User Story 2 - Return seeds (Priority: P2)

A member brings seeds back.

## Requirements

- **FR-001**: The shelf MUST record each loan.
"""
PHASES = """
# Tasks

## Phase 1: Setup

- [ ] T001 Create the package in shelf/app.py
- [ ] T002 [P] Configure linting in ruff.toml
- [ ] T003 [P] Configure tests in pytest.ini

## Phase 2: User Story 1 - Borrow a packet

### Tests

- [ ] T004 [P] [US1] Test a loan in tests/test_loans.py

### Implementation

- [ ] T005 [P] [US1] Record loans in shelf/loans.py, per FR-001
- [ ] T006 [P] [US1] List loans in shelf/views.py
- [ ] T007 [US1] Join them in shelf/app.py (depends on T005, T006)

## Phase 3: User Story 2 - Return seeds

- [ ] T008 [US2] Record returns in shelf/returns.py
"""

WORK = ".work/03-implementation/"


def kiro(project, tasks, design=None, at=KIRO):
    project.write(at + "requirements.md", CRITERIA).write(at + "tasks.md", tasks)
    return project.write(at + "design.md", design) if design else project


def speckit(project, tasks=PHASES, at=SPECKIT):
    return project.write(at + "spec.md", STORIES).write(at + "tasks.md", tasks)


def card(project, name, phase=1, status="pending", more=""):
    """A Citadel task that scores well. Gives its path."""
    path = f"{WORK}phase-{phase}/EPIC-1/{name}.md"
    text = (
        f"---\nid: {name}\ntitle: Lend a book\nstatus: {status}\ncomplexity: S\nestimated_hours: 1\n"
        f"requirements_addressed: [FR-1]\nverification: pytest\n{more}---\n\n## Acceptance Criteria\n\n"
        f"- [{'x' if status == 'done' else ' '}] When a book is lent, the desk shall store 1 loan\n"
    )
    project.write(path, text.encode())
    if not (project.path / ".work/01-requirements").exists():
        project.write(".work/01-requirements/FR-1.md", "When a book is lent, the desk shall record the loan.")
    return path


def ready(project, *arguments):
    return [each["id"] for each in project.json("next", *arguments)["ready"]]
