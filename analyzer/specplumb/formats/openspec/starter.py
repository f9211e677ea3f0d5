"""What `new` writes: a change."""

import re

from specplumb.errors import CannotCheck
from specplumb.formats.base import Start


def files(start: Start) -> dict[str, str]:
    if not re.fullmatch("[a-z][a-z0-9-]*", start.slug) or start.slug == "archive":
        raise CannotCheck(f"OpenSpec takes no change named {start.slug}. Use a to z, digits and hyphens.")
    folder = start.require_free(f"openspec/changes/{start.slug}")
    return {
        f"{folder}/.openspec.yaml": f"schema: spec-driven\ncreated: {start.today}\n",
        f"{folder}/proposal.md": """## Why

[NEEDS CLARIFICATION: who is held up by what today, and why is that worth changing now?]

## What Changes

- [NEEDS CLARIFICATION: what will be different afterwards?]
""",
        f"{folder}/specs/{start.slug}/spec.md": f"""## ADDED Requirements

### Requirement: {start.title}

The system SHALL do TBD.

#### Scenario: TBD

- **WHEN** TBD happens
- **THEN** TBD follows
""",
        f"{folder}/tasks.md": f"## 1. {start.title}\n\n- [ ] 1.1 Build TBD\n",
    }
