import json

import pytest

from specplumb.model.text import Text
from specplumb.readers.sentences import parse_sentence
from specplumb.readers.vague import vague_terms
from specplumb.settings import Settings
from support import reference


def vague(sentence):
    return [each.value for each in vague_terms(Text.at(sentence, "f", 1), Settings().words.vague)]


@pytest.mark.parametrize(
    ("sentence", "pattern", "system"),
    [
        ("The app shall save when asked", "ubiquitous", "app"),
        ("WHEN x happens THEN the system SHALL y", "event", "system"),
        ("**When** a, b, or c ends, **the `init` command shall** stop.", "event", "init command"),
        ("While offline, it shall wait", "state", "it"),
        ("IF a.b fails, THEN THE My_Server SHALL stop", "unwanted", "My_Server"),
        ("WHERE albums exist THE Photo App SHALL page", "optional", "Photo App"),
        ("WHEN THE Drawer is open, the focus SHALL stay in it", "event", "focus"),
        ("When x while y, each node shall z", "complex", "node"),
        ("When x and y, the app shall z", "event", "app"),
        ('When a call where `if` is "while" fails, the app shall z', "event", "app"),
        ("When the job checks if it ran, the app shall z", "event", "app"),
        ("Import — When x, the app shall z", "event", "app"),
        ('WHEN it is 5" wide THEN the app SHALL show 3" icons', "event", "app"),
        ("For each row, the app shall z", "none", "app"),
        ("WHEN ボタンを押すTHEN システム SHALL 保存する", "event", "システム"),
    ],
)
def test_pattern_and_system(sentence, pattern, system):
    parsed = parse_sentence(Text.at(sentence, "f", 1))
    assert (parsed.pattern, parsed.system) == (pattern, system)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("When the user can edit, the app saves so that it can load", ["EARS1:13"]),
        ("When x ends, the app must save", ["EARS2:34"]),
        ("When, the app shall save", ["EARS3:13"]),
        ("When x ends, shall save", ["EARS3:26"]),
        ("The app shall.", ["EARS3:21"]),
        ("If x ends, the app shall save", ["EARS4:13"]),
        ("When x ends, while y runs, the app shall save", ["EARS4:26"]),
        ("While x runs the app shall save", ["EARS4:13"]),
        ("The app shall save and shall log", ["EARS5:36"]),
        ("The app shall link https://a.example/fast as a fast path", ["EARS6:60"]),
        ("システムは appropriate な値を保存すること", []),
        ("Cuando el usuario guarda, el sistema debe responder", []),
    ],
)
def test_rules(folder, sentence, expected):
    folder.write(".work/01-requirements/a.md", f"- **FR-1**: {sentence}")
    assert [
        f"{each['rule']}:{each['column']}"
        for each in folder.findings("--select", "EARS,EARS4", "--level", "note")
    ] == expected


def test_vague_words_are_judged_in_context():
    assert vague("It shall show a clear message as\nneeded, etc.") == ["clear", "as\nneeded", "etc"]
    assert (
        vague('It shall clear all "fast" and `easy` fail-fast Large Print files, and large (over 5 MB) ones')
        == []
    )


def test_the_model_labelled_sentences():
    rows = [json.loads(line) for line in reference("expected/ears.jsonl").read_text().splitlines()]
    parsed = [parse_sentence(Text.at(row["text"], "f", 1)) for row in rows]
    pairs = list(zip(rows, parsed, strict=True))
    assert sum(row["pattern"] == each.pattern for row, each in pairs) >= 0.99 * len(rows)
    assert sum(row["system"] == (each.system if each.shalls else None) for row, each in pairs) >= 0.95 * len(
        rows
    )
    found = [bool(vague(row["text"])) for row in rows if row["vague"]]
    assert sum(found) >= len(found) / 2
