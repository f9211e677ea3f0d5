"""What an agent says on standard input about the turn that ends.

One reading serves all, since an agent may also run the hooks that were written for another.
"""

import io
import json
import os
import threading
from typing import Any, NamedTuple

_PATIENCE_SECONDS = 1.0
_ENDINGS = ("stop", "agentstop", "afteragent", "subagentstop")


class Turn(NamedTuple):
    session: str
    folders: list[str]
    may_go_on: bool
    """False if a hook has prolonged it already, if it was cancelled, or if this is some other event."""


def read_turn(stream: io.BufferedIOBase | None) -> Turn:
    """Input that is empty or no JSON object says nothing, and the current folder is checked."""
    payload = _payload(stream) if stream and not stream.isatty() else {}

    def text(*keys: str) -> str:
        return next((payload[key] for key in keys if isinstance(payload.get(key), str) and payload[key]), "")

    roots = payload.get("workspace_roots")
    given = [*(roots if isinstance(roots, list) else ()), text("cwd")]
    folders = [each for each in given if isinstance(each, str) and os.path.isdir(each)]
    return Turn(
        text("session_id", "sessionId", "conversation_id"),
        folders or [os.getcwd()],
        not (payload.get("stop_hook_active") or payload.get("loop_count"))
        and text("status") in ("", "completed")
        and (text("hook_event_name") or "stop").lower() in _ENDINGS,
    )


def _payload(stream: io.BufferedIOBase) -> dict[str, Any]:
    """Some agents never close the pipe, whether or not they write to it."""
    payload: dict[str, Any] = {}

    def read() -> None:
        data = b""
        while chunk := _some(stream):
            data += chunk
            try:
                value = json.loads(data)
            except (ValueError, RecursionError):
                continue
            payload.update(value if isinstance(value, dict) else {})
            return

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(_PATIENCE_SECONDS)
    return dict(payload)


def _some(stream: io.BufferedIOBase) -> bytes:
    """Past the buffer, whose lock a thread that still waits would hold when the program ends."""
    return getattr(stream, "raw", stream).read(1 << 20) or b""
