"""What each agent reads: the file that registers a hook, and the answer that makes it go on."""

from collections.abc import Callable
from typing import Any, NamedTuple

Json = dict[str, Any]

_SECONDS = 60
AFTER_A_TASK = (
    "If this task changed or ticked anything in a spec, run `specplumb check --base HEAD`, "
    "and mend the errors that it reports."
)


class Agent(NamedTuple):
    title: str
    settings: str
    """The file that holds its hooks."""
    signs: tuple[str, ...]
    """Paths that show it to be in use."""
    registration: Callable[[str], Json]
    """What that file needs, given our command."""
    going_on: Callable[[str], Json]
    """The answer that hands text back to the model."""
    shows_messages: bool = False
    """It shows the user a `systemMessage`."""
    caveat: str = ""


def _nested(event: str, timeout: int = _SECONDS) -> Callable[[str], Json]:
    return lambda command: {
        "hooks": {event: [{"hooks": [{"type": "command", "command": command, "timeout": timeout}]}]}
    }


def _cursor(command: str) -> Json:
    return {"version": 1, "hooks": {"stop": [{"command": command, "loop_limit": 2}]}}


def _copilot(command: str) -> Json:
    hook = {"type": "command", "bash": command, "powershell": command, "timeoutSec": _SECONDS}
    return {"version": 1, "hooks": {"agentStop": [hook]}}


def _kiro(command: str) -> Json:
    """Its IDE drops what a command prints, so there the model is asked to run the check."""
    at_the_end = {"type": "command", "command": command}
    return {
        "version": "v1",
        "hooks": [
            {"name": "specplumb", "trigger": "Stop", "action": at_the_end, "timeout": _SECONDS},
            {
                "name": "specplumb after a task",
                "trigger": "PostTaskExec",
                "action": {"type": "agent", "prompt": AFTER_A_TASK},
            },
        ],
    }


def _block(reason: str) -> Json:
    return {"decision": "block", "reason": reason}


AGENTS = {
    "claude": Agent(
        "Claude Code", ".claude/settings.json", (".claude", "CLAUDE.md"), _nested("Stop"), _block, True
    ),
    "codex": Agent(
        "Codex",
        ".codex/hooks.json",
        (".codex",),
        _nested("Stop"),
        _block,
        True,
        "Codex runs a new hook only once you approve it in /hooks.",
    ),
    "gemini": Agent(
        "Gemini CLI",
        ".gemini/settings.json",
        (".gemini", "GEMINI.md"),
        _nested("AfterAgent", _SECONDS * 1000),
        lambda reason: {"decision": "deny", "reason": reason},
        True,
    ),
    "cursor": Agent(
        "Cursor",
        ".cursor/hooks.json",
        (".cursor", ".cursorrules"),
        _cursor,
        lambda text: {"followup_message": text},
    ),
    "copilot": Agent(
        "Copilot",
        ".github/hooks/specplumb.json",
        (".github/copilot-instructions.md", ".github/agents", ".github/hooks", ".github/prompts"),
        _copilot,
        _block,
    ),
    "kiro": Agent("Kiro", ".kiro/hooks/specplumb.json", (".kiro",), _kiro, _block),
}
