"""Real Kiro and Spec Kit projects."""

import json
import re

import pytest

from repositories import REFERENCE
from rewrites import REWRITES
from support import reference

PROJECTS = sorted(
    f"{kind}/{each.name}" for kind in ("kiro", "speckit") for each in (REFERENCE / "corpus" / kind).glob("*")
) or ["kiro"]
# An independent count: lines that plainly are a task or a criterion.
TASK = r"^ *- \[.\]\S* (?:\*\*)?T?\d|^#+ (?:Task |タスク)\d"
CRITERION = r"^(?:- )?\d+\.\d+ |^- \*\*[A-Z]+-\d+\*\*|^### User Story \d"


NUMBERED = re.compile(r"^\d+\. ", re.MULTILINE)


def lines_matching(pattern, text):
    return {text.count("\n", 0, match.start()) + 1 for match in re.finditer(pattern, text, re.MULTILINE)}


@pytest.mark.parametrize("name", PROJECTS)
def test_no_error_and_everything_is_read(folder, name):
    assert [
        each
        for each in folder.copy_corpus(name).findings()
        if each["level"] == "error" or each["rule"] == "SPEC2"
    ] == []
    units = folder.json("trace")["units"]
    kinds = "tasks", "requirements", "other_ids"
    read = {(each["path"], each["line"]) for unit in units for kind in kinds for each in unit[kind]}
    expected = set()
    for file in folder.path.rglob("*.md"):
        path, text = file.relative_to(folder.path).as_posix(), file.read_text()
        if file.name == "tasks.md":
            assert {line for each, line in read if each == path} == lines_matching(TASK, text)
        elif file.name in ("requirements.md", "bugfix.md", "spec.md") and file.parent.parent.name == "specs":
            lists = [each.span() for each in re.finditer(r"(?ms)^#### (?:Acc|受).*?(?=^#{1,3} |\Z)", text)]
            numbered = {
                text.count("\n", 0, each.start()) + 1
                for span in lists
                for each in NUMBERED.finditer(text, *span)
            }
            expected |= {(path, line) for line in lines_matching(CRITERION, text) | numbered}
    rows = map(json.loads, reference("expected/ears.jsonl").read_text().splitlines())
    assert expected | {(row["path"], row["line"]) for row in rows if row["corpus"] == name} <= read


@pytest.mark.parametrize(
    "name",
    [
        "kiro/pulse",
        "kiro/kusa",
        "speckit/oriva-platform",
        "speckit/finratioanalysis",
        "openspec/expense-tracker",
    ],
)
@pytest.mark.parametrize("rewrite", REWRITES)
def test_harmless_rewrites(folder, name, rewrite):
    def outcome():
        links = [
            (each["id"], each["done"], each["traces"], each["depends"])
            for unit in folder.json("trace")["units"]
            for each in unit["tasks"]
        ]
        return sorted(folder.subjects("--level", "note")), links

    folder.copy_corpus(name)
    before = outcome()
    for file in folder.path.rglob("*.md"):
        file.write_bytes(REWRITES[rewrite](file.read_text()))
    assert outcome() == before


def test_every_real_reference_line_is_checked(folder):
    folder.copy_corpus("kiro/pulse")
    expected = set()
    for file in [*folder.path.rglob("tasks.md"), *folder.path.rglob("design.md")]:
        text = re.sub(r"(Requirements:? )(?=\d+\.\d)", r"\g<1>1.99, ", file.read_text())
        file.write_text(text)
        lines = lines_matching(r"^[ -]*[*_]*(?:Validates: Requirements|Requirements:) 1\.99", text)
        expected |= {(file.relative_to(folder.path).as_posix(), line) for line in lines}
    assert len(expected) > 200
    assert {(each["path"], each["line"]) for each in folder.findings("--select", "P1")} == expected
