import re

from browsing import HOSTILE
from specplumb.model.text import Text
from specplumb.syntax.mermaid import parse_flowchart


def test_mermaid(folder):
    folder.copy_example(".specs/features/month-export").replace(
        ".specs/features/month-export/tasks.md", "Write entries as CSV", HOSTILE
    )
    output = folder.run("trace", "--format", "mermaid").stdout
    chart = parse_flowchart(Text.of_file(output, "out"))
    assert (chart.errors, len(chart.links), "<img" in output or "`" in output) == ([], 4, False)
    assert ("u1t1", "ready") in chart.classes


def test_mermaid_gives_each_state_a_class_and_words(folder):
    folder.copy_example(".kiro", "docs/mikado").append(
        ".kiro/specs/receipt-photos/tasks.md", "- [ ] ~~4. Print photos~~ (cancelled)\n"
    )
    output = folder.run("trace", "--format", "mermaid").stdout
    classes = {name for _, name in parse_flowchart(Text.of_file(output, "out")).classes}
    assert classes == {"done", "ready", "caveat", "waiting", "optional", "cancelled", "gap"}
    assert all(f"classDef {name} " in output for name in classes)
    assert "4 (cancelled)" in output and "D (anticipated" in output


def test_the_page_grows_in_step_with_its_specs(folder):
    """Every task of a change delivers all its requirements, and one row of a design may cite all criteria."""

    def size(count):
        numbers = range(1, count + 1)
        folder.write("openspec/changes/c/tasks.md", "".join(f"- [ ] 1.{at} Do it\n" for at in numbers))
        statements = "".join(f"### Requirement: R{at}\nIt SHALL hold.\n\n" for at in numbers)
        folder.write("openspec/changes/c/specs/a/spec.md", f"## ADDED Requirements\n\n{statements}")
        criteria = "".join(f"{at}. WHEN {at} occurs THEN the system SHALL log it\n" for at in numbers)
        folder.write(
            ".kiro/specs/k/requirements.md", f"### Requirement 1\n\n#### Acceptance Criteria\n\n{criteria}"
        )
        cited = ", ".join(f"1.{at}" for at in numbers)
        folder.write(
            ".kiro/specs/k/design.md", f"| Requirement | Component |\n|---|---|\n| {cited} | Log |\n"
        )
        return len(folder.run("trace", "--format", "html").stdout)

    small, middle, large = size(100), size(200), size(400)
    assert large - middle < 2.1 * (middle - small)


def test_the_page_is_the_same_in_every_run(folder):
    """Python orders a set differently in each process."""
    spec, names = ".kiro/specs/k", [f"P{at}" for at in range(1, 12)]
    criterion = "1. WHEN it occurs THEN the system SHALL log it\n"
    folder.write(f"{spec}/requirements.md", f"### Requirement 1\n\n#### Acceptance Criteria\n\n{criterion}")
    defined = "".join(f"- **{name}:** Every entry is kept\n" for name in names)
    folder.write(f"{spec}/design.md", f"**Validates: Requirements 1.1**\n\n## Invariants\n\n{defined}")
    first, second = (
        folder.process("specplumb", "trace", "--format", "html", env={"PYTHONHASHSEED": seed}).stdout
        for seed in "12"
    )
    assert re.findall(f'id="{spec}:element:(P[0-9]+)"', first) == names
    assert first == second
