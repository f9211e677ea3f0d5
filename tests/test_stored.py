"""A configuration and a baseline that the release e67bc6a wrote or accepted, on the files that it saw."""

import json
import shutil

import pytest

from support import ROOT

STORED = ROOT / "tests/stored"
# Positional ids are known by their text, so these are the wordings whose reading is most apt to change.
CRITERIA = """### Requirement 1: Café
1. WHEN `__init__.py` or `*.py` is saved THEN the app SHALL reload it quickly
2. WHEN a caf\u00e9\u00a0closes THEN the app SHALL store 2 * 3 rows of snake\\_case \u2013 at once
3. WHEN は`_x_`を and `[a](b)` come THEN the app SHALL keep them
"""
TASKS = """- [ ] 1. (P) Export `__all__` for the caf\u00e9
  - _Requirements: 9.9_
-[ ] Mend `*_test.go`
"""


def lay_out(project):
    project.copy_example(".")
    shutil.rmtree(project.path / "billing")  # which that release did not have
    for name, encoding in (("code", "utf-8"), ("legacy", "cp1252"), ("wide", "utf-16")):
        for file, text in (("requirements", CRITERIA), ("tasks", TASKS)):
            project.write(f".kiro/specs/{name}/{file}.md", text.encode(encoding, "replace"))
    project.write(
        ".kiro/specs/mixed/requirements.md", CRITERIA.replace("\xa0", " ").encode() + b"\nA stray \xe9.\n"
    )
    project.write(".kiro/specs/mixed/tasks.md", TASKS.encode())
    feature = "### ac-caf\u00e9: Open\n\n### ac-th\u00e9: Brew\n\n### t-a: A\n> **Traces:** ac-th\u00e9\n"
    project.write(".specs/accents/rapid-spec.md", feature.encode("cp1252"))
    card = "---\ngherkin_scenarios: [M\u00eame relev\u00e9]\n---\nit".encode() + b"\x92s"
    project.write(".work/03-implementation/TSK-7-relev\u00e9.md", card)
    project.write("openspec/changes/a/tasks.md", "- [ ] 1.1 Add `__main__` TBD\n")
    for folder in (
        "docs/plans/a",
        "drafts/.kiro/specs/a",
        "app/[id]/.kiro/specs/a",
        "old/deep/.kiro/specs/a",
    ):
        project.write(f"{folder}/tasks.md", TASKS)
    return project.write(".specplumb.toml", (STORED / "configuration.toml").read_bytes())


@pytest.fixture
def project(folder):
    return lay_out(folder)


def test_the_baseline_absorbs_all_that_it_did(project):
    project.write(".specplumb-baseline.json", (STORED / "baseline-1-every-format.json").read_bytes())
    report = project.json("check")
    assert report["findings"] == []
    # That release read this file's Japanese as Western letters, and so judged it as English.
    assert [(each["unit"], each["rule"]) for each in report["stale_baseline"]] == [(".kiro/mixed", "EARS4")]
    assert report["summary"]["baselined"] > 50


def test_the_same_fingerprints_are_written(project):
    project.run("baseline")
    texts = project.read(".specplumb-baseline.json"), (STORED / "baseline-1-every-format.json").read_text()
    written, stored = ({each["id"]: each["count"] for each in json.loads(text)["findings"]} for text in texts)
    assert written.items() <= stored.items() and len(written) == len(stored) - 1
