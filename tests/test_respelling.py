"""However one element is spelt, it is read or reported. And a broken reference stays an error."""

import json
from random import Random

import pytest

from breakages import with_a_broken_reference
from support import reference

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
MARKERS = ["- ", "* ", "+ ", "7. ", "7) ", "", "-", "-- ", "• ", "\\- ", "> - ", "### ", "#### ", "###", "– "]
BOXES = ["[ ] ", "[x] ", "[] ", "[x ] ", "[~] ", "[✔️] ", "\\[ \\] ", "( ) ", "☐ ", "［ ］", "[ ]", ""]
WRAPS = ["{}", "**{}**", "_{}_", "`{}`", "[{}]", "({})", "<b>{}</b>", "【{}】", "🔥 {}", "[{}](#a)", "«{}»"]
ENDS = [" ", ": ", ". ", " - ", " — ", "：", " | ", ") ", " → "]
SENTENCE = "WHEN a seed is sown THEN the shelf SHALL note it"

FEATURES = {
    "kiro-task": (
        ".kiro/specs/a/tasks.md",
        "- [ ] 1. Sow\n- [ ] 1.1 Dig\n{line}\n- [ ] 1.3 Rake\n",
        ["1.2", "Task 1.2", "1.2a", "T1.2", "#1.2", "1-2"],
        "Water",
    ),
    "kiro-criterion": (
        ".kiro/specs/a/requirements.md",
        f"### Requirement 1\n\n1. {SENTENCE}\n\n{{line}}\n\n### Requirement 2\n\n1. {SENTENCE}\n",
        ["2", "1.2", "1a", "AC-2", "AC 1.2", "R1.2"],
        SENTENCE,
    ),
    "speckit-task": (
        "specs/001-a/tasks.md",
        "## Phase 1\n\n- [ ] T001 Sow\n{line}\n- [ ] T003 Rake\n",
        ["T002", "T-002", "t002", "T_002", "T 002", "TASK-002", "T002b", "T2"],
        "Water",
    ),
    "speckit-requirement": (
        "specs/001-a/spec.md",
        "- **FR-001**: It MUST sow.\n{line}\n- **FR-003**: It MUST rake.\n",
        ["FR-002", "FR002", "fr-002", "FR_002", "FR 002", "FR.002", "FR-002-1", "FR\\-002"],
        "It MUST water.",
    ),
    "tlc-task": (
        ".specs/features/a/tasks.md",
        "## Tasks\n\n### T1: Sow\n\nDig first.\n\n{line}\n\n### T3: Rake\n",
        ["T2", "T-2", "t2", "T02", "Task 2"],
        "Water",
    ),
    "citadel-requirement": (
        ".work/01-requirements/a.md",
        "- **FR-001**: It SHALL sow.\n{line}\n- **FR-003**: It SHALL rake.\n",
        ["FR-002", "FR002", "fr-002", "FR_002", "FR 002"],
        "It SHALL water.",
    ),
    "openspec-task": (
        "openspec/changes/a/tasks.md",
        "- [ ] 1.1 Sow\n{line}\n- [ ] 1.3 Rake\n",
        ["1.2", "1.2a"],
        "Water",
    ),
}


def respelt(random, ids, words, has_box):
    name = random.choice(ids)
    name = name.translate(WIDE) if random.random() < 0.1 and "\\" not in name else name
    box = random.choice(BOXES) if has_box else ""
    return random.choice(MARKERS) + box + random.choice(WRAPS).format(name) + random.choice(ENDS) + words


@pytest.mark.parametrize("kind", FEATURES)
def test_a_respelt_element_is_read_or_reported(folder, kind):
    path, template, ids, words = FEATURES[kind]
    number = template[: template.index("{line}")].count("\n") + 1
    random = Random(kind)
    lines = [respelt(random, ids, words, kind.endswith("task")) for _ in range(150)]
    for index, line in enumerate(lines):
        folder.write(f"{index}/{path}", template.replace("{line}", line).encode())
    units = folder.json("trace")["units"]
    told = {each["path"] for each in folder.findings("--select", "DOC1,DOC3,SPEC2")}
    read = {(each["path"], each["line"]) for unit in units for each in unit["requirements"] + unit["tasks"]}
    unread = {
        (each["path"], each["line"]) for unit in units for each in unit["unread"] if each["path"] in told
    }
    assert [
        line for index, line in enumerate(lines) if (f"{index}/{path}", number) not in read | unread
    ] == []


def test_a_respelt_trace_is_read_or_reported(folder):
    random = Random(1)
    labels = ["Requirements", "requirement", "Reqs", "REQUIREMENTS", "Requirments", "Requisitos", "対応要件"]
    lines = [
        random.choice(["  - ", "  ", "  * ", "  > ", "    - ", "  - Test it<br>"])
        + random.choice(["_{}_", "**{}**", "{}", "\\_{}\\_", "({})", "<i>{}</i>", "*{}*"]).format(
            random.choice(labels)
            + random.choice([": ", ":", " : ", "：", " ", " = ", " - ", " → "])
            + random.choice(["1.1, 9.9", "9.9", "1.1 9.9", "1.1;9.9", "１.１、９.９", "`9.9`", "1.1 and 9.9"])
        )
        for _ in range(200)
    ]
    for index, line in enumerate(lines):
        folder.write(f".kiro/specs/{index}/requirements.md", f"### Requirement 1\n1. {SENTENCE}\n")
        tasks = f"- [ ] 1. Sow\n  - _Requirements: 1.1_\n- [ ] 2. Water\n{line}\n"
        folder.write(f".kiro/specs/{index}/tasks.md", tasks.encode())
    told = {each["path"] for each in folder.findings("--select", "P1,DOC3") if each["line"] == 4}
    assert [line for index, line in enumerate(lines) if f".kiro/specs/{index}/tasks.md" not in told] == []


def test_a_reference_broken_at_random_in_each_real_feature_is_an_error(folder):
    labels = json.loads(reference("expected/wild.json").read_text())
    random, broken = Random(12), set()
    for name in (name for name, each in labels.items() if each["format"] != "openspec"):
        type(folder)(folder.path / name).copy_corpus(f"wild/{name}")
    for file in sorted(folder.path.rglob("tasks.md")):
        if change := with_a_broken_reference(file.read_text(), random):
            file.write_text(change[0])
            broken.add((file.relative_to(folder.path).as_posix(), change[1]))
    found = folder.findings("--select", "P1,P2", "--level", "error")
    assert len(broken) > 250
    assert len(broken - {(each["path"], each["line"]) for each in found}) <= len(broken) / 100
