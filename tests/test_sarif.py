import json
import re
from urllib.parse import unquote

import pytest
from jsonschema import Draft4Validator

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
