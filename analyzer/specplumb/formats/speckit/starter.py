"""What `new` writes."""

import re

from specplumb.errors import CannotCheck
from specplumb.formats.base import Start


def files(start: Start) -> dict[str, str]:
    """Under the next number, unless the name starts with its own."""
    names = {path.split("/")[1] for path in start.source.under("specs") if path.count("/") > 1}
    numbered = [match for name in sorted(names) if (match := re.fullmatch(r"([0-9]{3,4})-(.*)", name))]
    for each in numbered:
        if start.slug == each[2]:
            start.require_free(f"specs/{each[0]}")
        if start.slug.startswith(f"{each[1]}-"):
            raise CannotCheck(f"specs/{each[0]} has that number. Leave it out, and the next is taken.")
    number = max((int(each[1]) for each in numbered), default=0) + 1
    name = start.slug if re.match("[0-9]{3}-", start.slug) else f"{number:03}-{start.slug}"
    folder = start.require_free(f"specs/{name}")
    return {
        f"{folder}/spec.md": f"""# Feature Specification: {start.title}

**Created**: {start.today}
**Status**: Draft

## User Scenarios & Testing

### User Story 1 - TBD (Priority: P1)

Someone who wants TBD does TBD, and gets TBD.

## Requirements

### Functional Requirements

- **FR-001**: The system MUST do TBD.

## Success Criteria

- **SC-001**: TBD reaches the figure TBD.
""",
        f"{folder}/plan.md": f"""# Implementation Plan: {start.title}

## Summary

<!-- Which parts change, and what passes between them. -->
""",
        f"{folder}/tasks.md": f"""# Tasks: {start.title}

## Phase 1: User Story 1

- [ ] T001 [US1] Build TBD, per FR-001
- [ ] T002 [US1] Measure TBD, per SC-001 (depends on T001)
""",
    }
