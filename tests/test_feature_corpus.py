import re

import pytest

from rewrites import REWRITES
from support import reference

COVERED = "P1,P2,P3,P4,P5,P6,P7,P8,P10,P11,F1,F2,F4,F5,F6"


@pytest.fixture
def patchbay(folder):
    return folder.copy_corpus("feature-specs/patchbay")


def test_the_expected_findings(patchbay):
    expected = reference("expected/feature-specs.tsv").read_text().splitlines()[1:]
    found = [
        "\t".join(["/".join(each["path"].split("/")[1:3]), each["rule"], each["subject"]])
        for each in patchbay.findings("--select", COVERED)
    ]
    assert sorted(found) == sorted(expected)


def with_ids_as(template):
    def rewrite(text):
        def decorate(line):
            return re.sub(r"\b(?:ac|t)-[a-z0-9-]+", lambda match: template.format(match[0]), line[0])

        return re.sub(r"(?m)^### (?:ac|t)-[\w-]+|^> \*\*(?:Traces|Depends):.*", decorate, text).encode()

    return rewrite


ID_STYLES = {"backticks": "`{}`", "bold": "**{}**", "links": "[{0}](../#{0}-title)"}
ALL_REWRITES = REWRITES | {name: with_ids_as(template) for name, template in ID_STYLES.items()}


@pytest.mark.parametrize("name", ALL_REWRITES)
def test_harmless_rewrites(patchbay, name):
    def outcome():
        report = patchbay.json("check", "--level", "note")
        return sorted(each["fingerprint"] for each in report["findings"]), report["summary"]

    before = outcome()
    for file in patchbay.path.rglob("*.md"):
        file.write_bytes(ALL_REWRITES[name](file.read_text()))
    assert outcome() == before


@pytest.mark.parametrize(
    ("rule", "pattern", "replacement"),
    [
        ("P1", r"(\*\*Traces:\*\* )ac-", r"\1ac-no-"),
        ("P2", r"(\*\*Depends:\*\* )t-", r"\1t-no-"),
        ("P4", r"(### t-.*\n(?:.*\n){0,2}?)> \*\*Traces:.*\n", r"\1"),
        ("P5", r"(### t-.*\n)", r"\1\1"),
        ("P7", r'(center: ")', r"\1Not "),
    ],
)
def test_a_fault_in_each_real_task_list_is_caught_at_its_line(patchbay, rule, pattern, replacement):
    expected = []
    for file in sorted(patchbay.path.rglob("tasks.md")):
        text = file.read_text()
        if match := re.search(pattern, text):
            file.write_text(re.sub(pattern, replacement, text, count=1))
            line = text.count("\n", 0, match.start()) + 1 + (rule == "P5")
            expected.append((file.relative_to(patchbay.path).as_posix(), line))
    assert len(expected) >= 8
    assert [(each["path"], each["line"]) for each in patchbay.findings("--select", rule)] == expected
