"""JSON as every command prints it."""

import json


def as_json(value: object) -> str:
    """ASCII JSON. The runner obeys `##[` anywhere in a line, so it is spelt with an escape."""
    return json.dumps(value, indent=2).replace("##[", "#\\u0023[") + "\n"
