"""The GitHub workflow."""

import json
import re

from specplumb.onboarding.additions import Additions
from specplumb.onboarding.origin import Origin
from specplumb.sources.working_tree import walk

FOLDER = ".github/workflows"
PATH = f"{FOLDER}/specplumb.yml"
_START = """name: specplumb
on: [pull_request, merge_group, push]
permissions:
  contents: read
jobs:
  specs:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0 # some rules read the history
          persist-credentials: false
"""


def existing(files: Additions) -> str | None:
    """The workflow that runs us already."""
    runs_us = re.compile(r"(?m)^[^#\n]*(?:uses:.*specplumb|specplumb check)")
    paths = sorted(walk(files.root, FOLDER, []))
    return next((each for each in paths if runs_us.search(files.text(each))), None)


def workflow(origin: Origin, root: str) -> str:
    """Only a repository on GitHub can be an action. `root` leads from the top level."""
    if origin.on_github:
        inputs = f"        with:\n          root: {json.dumps(root)}\n" if root else ""
        return f"{_START}      - uses: {origin.on_github}@{origin.revision}\n{inputs}"
    return f"""{_START}      - run: pipx install "$SPECPLUMB"
        env:
          SPECPLUMB: {json.dumps(origin.for_pip)}
      - run: specplumb check --root "$ROOT" --format github ${{BASE:+--base "$BASE"}}
        env:
          ROOT: {json.dumps(root or ".")}
          BASE: ${{{{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}}}
"""
