"""What `new` writes."""

from specplumb.formats.base import Start

_CENTER = '---\ncenter: "[NEEDS CLARIFICATION: the one sentence that it all serves, the same in each file]"\n'


def files(start: Start) -> dict[str, str]:
    folder = start.require_free(f".specs/features/{start.slug}")
    return {
        f"{folder}/whiteboard.md": f"""{_CENTER}center_test:
  excludes: "[NEEDS CLARIFICATION: a good idea that this center rules out, and why]"
  boundary: "[NEEDS CLARIFICATION: a case that nearly belongs here, and what it lacks]"
---

# Whiteboard: {start.title}

<!-- Who is held up by what today, and which ways out were weighed. -->
""",
        f"{folder}/requirements.md": f"""{_CENTER}---

# Requirements: {start.title}

### ac-first-outcome: TBD
> **Center:** Serves the center by TBD, in one sentence that says how

Given TBD, the user sees TBD.
""",
        f"{folder}/tasks.md": f"""{_CENTER}---

# Tasks: {start.title}

### t-first-step: TBD
> **Center:** Serves the center by TBD, in one sentence that says how
> **Traces:** ac-first-outcome
> **Depends:** (none)
> **Wave:** 1
> **Status:** pending
""",
    }
