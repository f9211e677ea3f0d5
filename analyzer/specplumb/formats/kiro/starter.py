"""What `new` writes."""

from specplumb.formats.base import Start


def files(start: Start) -> dict[str, str]:
    folder = start.require_free(f".kiro/specs/{start.slug}")
    return {
        f"{folder}/requirements.md": f"""# Requirements: {start.title}

## Requirements

### Requirement 1: {start.title}

**User Story:** [NEEDS CLARIFICATION: who wants what, and to what end?]

#### Acceptance Criteria

1. WHEN TBD happens THEN the system SHALL do TBD
2. IF TBD goes wrong THEN the system SHALL do TBD
""",
        f"{folder}/design.md": f"""# Design: {start.title}

## Overview

<!-- Which parts change, and what passes between them. -->
""",
        f"{folder}/tasks.md": f"""# Tasks: {start.title}

- [ ] 1. Build TBD
  - _Requirements: 1.1, 1.2_
""",
    }
