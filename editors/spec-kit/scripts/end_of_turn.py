"""Hands the agent's payload to specplumb. Always exits 0, since anything else could hold up the turn."""

import subprocess
import sys

try:
    # Codex, Copilot and Gemini take Claude's answer too. Spec Kit blocks the turn if we outlast its timeout.
    subprocess.run(["specplumb", "agent-hook", "claude"], timeout=50)
except (OSError, subprocess.TimeoutExpired) as error:
    print(f"specplumb did not check the specs: {error}", file=sys.stderr)
