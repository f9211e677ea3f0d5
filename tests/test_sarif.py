import json
import re
from urllib.parse import unquote

import pytest
from jsonschema import Draft4Validator

from specplumb.lint.line_hashes import line_hashes
from specplumb.sources.overlay import Overlay
from specplumb.sources.source import Source
from support import reference

PATH = "a:b é#%/.specs/größe/tasks.md"


@pytest.fixture
def log(folder):
    folder.write(PATH, "### t-a: A\n> **Traces:** (😀), ac-ñ, [x]{0}\n### t-a: B\n")
    return json.loads(folder.run("check", "--format", "sarif").stdout)


def test_it_passes_the_oasis_schema(log):
    Draft4Validator(json.loads(reference("sarif-schema-2.1.0.json").read_text())).validate(log)


def test_it_has_what_github_requires(log):
    (run,) = log["runs"]
    assert log["$schema"] and log["version"] == "2.1.0" and "automationDetails" not in run
    assert run["invocations"][0]["executionSuccessful"] is True
    rules = run["tool"]["driver"]["rules"]
    for rule in rules:
        assert rule["help"]["text"] and "security-severity" not in rule["properties"]
        assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription"))
    for result in run["results"]:
        place = result["locations"][0]["physicalLocation"]
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"] and result["level"]
        assert list(result["partialFingerprints"]) == ["specplumb/v1", "primaryLocationLineHash"]
        assert re.fullmatch(r"[\w./%-]+", place["artifactLocation"]["uri"], re.ASCII)
        assert unquote(place["artifactLocation"]["uri"]) == PATH
        assert all(place["region"][key] >= 1 for key in ("startLine", "startColumn", "endLine", "endColumn"))


def test_columns_count_utf16_and_messages_link_only_what_we_link(log):
    (run,) = log["runs"]
    broken, odd = (each for each in run["results"] if each["ruleId"] == "P1")
    region = broken["locations"][0]["physicalLocation"]["region"]
    assert (run["columnKind"], region["startColumn"], region["endColumn"]) == ("utf16CodeUnits", 21, 25)
    assert r"x\]{{0}}" in odd["message"]["text"]
    (duplicate,) = (each for each in run["results"] if each["ruleId"] == "P5")
    assert (
        "[first defined here](1)" in duplicate["message"]["text"]
        and duplicate["relatedLocations"][0]["id"] == 1
    )


@pytest.mark.parametrize(
    ("text", "hashes"),
    [
        ("", ["c129715d7a2bc9a3:1"]),
        (
            " a\nb\n  \t\tc\n d",
            ["271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"],
        ),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_line_hashes_are_those_of_githubs_upload_action(text, hashes, line_end):
    source = Overlay(Source(()), {"a.md": text.replace("\n", line_end).encode()})
    places = [("a.md", line + 1) for line in range(len(hashes))]
    assert line_hashes(source, places) == dict(zip(places, hashes, strict=True))


def test_each_result_has_the_hash_of_its_line(log, folder):
    def hashes(log):
        results = (each for each in log["runs"][0]["results"] if each["ruleId"] in ("P1", "P5"))
        return [each["partialFingerprints"]["primaryLocationLineHash"] for each in results]

    folder.write(PATH, "Moved down.\n\n" + folder.read(PATH))
    assert hashes(json.loads(folder.run("check", "--format", "sarif").stdout)) == hashes(log)
    assert len(set(hashes(log))) > 1


def test_a_report_gets_its_folder(log, folder):
    folder.run("check", "--report", "sarif=build/reports/specs.sarif")
    assert json.loads(folder.read("build/reports/specs.sarif")) == log
