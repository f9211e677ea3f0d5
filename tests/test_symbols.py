"""The table of what each unit defines and names."""

import pytest

from specplumb.formats import all_formats
from specplumb.project.catalog import Catalog
from specplumb.project.location import Location
from specplumb.project.opening import open_project
from specplumb.syntax.encoding import decode
from support import EXAMPLES, reference


def units(root):
    catalog = Catalog(open_project(Location(root=str(root), no_git=True)))
    return [catalog.unit(site) for site in catalog.sites([])]


def rows(unit, *relations):
    return [
        (each.owner, each.id, each.written, each.form, each.is_sure, unit.table.target(each) is not None)
        for each in unit.links
        if each.relation in relations
    ]


def test_every_format_has_symbols():
    assert {unit.format for unit in units(EXAMPLES) if unit.symbols} == set(all_formats())


def test_the_only_broken_links_of_the_examples_are_those_meant():
    broken = [link.id for unit in units(EXAMPLES) for link in unit.links if not unit.table.target(link)]
    assert broken == ["ac-first-remnider"]


@pytest.mark.parametrize("corpus", [None, "feature-specs", "kiro", "speckit", "openspec", "forgeplan"])
def test_a_link_is_written_where_it_says_and_is_found_there(corpus):
    root = reference(f"corpus/{corpus}") if corpus else EXAMPLES
    checked = 0
    for unit in units(root):
        lines = {
            file.path: decode((root / file.path).read_bytes()).normalised().split("\n") for file in unit.files
        }
        for link in (
            each for each in unit.links if each.form != "implied" and each.span.line == each.span.end_line
        ):
            path, line, column, _, end_column = link.span
            assert lines[path][line - 1][column - 1 : end_column - 1] == link.written
            assert link.form == "range" or unit.table.at(path, line, column).span == link.span
            checked += 1
    assert checked > 10


@pytest.mark.parametrize("mark", ["-", "–", " — ", "~", "〜", "…", "..", "...", " to ", " through "])
def test_one_range_grammar_serves_every_format(folder, mark):
    criteria = "".join(f"{n}. WHEN asked THEN the app SHALL do {n}\n" for n in (1, 2, 3))
    folder.write(".kiro/specs/a/requirements.md", f"### Requirement 1\n{criteria}")
    folder.write(".kiro/specs/a/tasks.md", f"- [ ] 1. A\n  - _Requirements: 1.1{mark}1.3_\n")
    folder.write("specs/a/spec.md", "".join(f"- **FR-00{n}**: It MUST do {n}\n" for n in (1, 2, 3)))
    folder.write("specs/a/tasks.md", f"- [ ] T001 Build FR-001{mark}FR-003\n")
    folder.write(".work/03-implementation/TSK-9.md", f"---\ndepends_on: TSK-1{mark}TSK-3\n---\n")
    traces = [task["traces"] for unit in folder.json("trace")["units"] for task in unit["tasks"]]
    assert traces == [["1.1", "1.2", "1.3"], [], ["FR-001", "FR-002", "FR-003"]]
    assert folder.found("--select", "SPEC2") == ["SPEC2 TSK-9.md:2:13"]

    folder.replace(".kiro/specs/a/tasks.md", "1.3_", "1.9_").replace("specs/a/tasks.md", "FR-003", "FR-009")
    ends = [f"P1 tasks.md:2:{23 + len(mark)}", f"P1 tasks.md:1:{24 + len(mark)}"]
    assert folder.found("--select", "P1") == ends


def test_how_a_link_is_written_and_how_sure_it_is(folder):
    folder.write(
        "specs/a/spec.md", "### User Story 1 - A\n" + "".join(f"- **FR-00{n}**: x\n" for n in (1, 2, 3))
    )
    folder.write(
        "specs/a/tasks.md", "## Phase 3: User Story 1\n- [ ] T001 [FR-1] See FR-001-003 (depends on T009)\n"
    )
    (unit,) = units(folder.path)
    assert rows(unit, "traces", "depends") == [
        ("T001", "US1", "User Story 1", "implied", True, True),
        ("T001", "FR-001", "FR-1", "literal", True, True),
        ("T001", "FR-001", "FR-001", "literal", False, True),
        ("T001", "FR-002", "FR-001-003", "range", False, True),
        ("T001", "FR-003", "003", "literal", False, True),
        ("T001", "T009", "T009", "literal", True, False),
    ]
    assert unit.table.at("specs/a/spec.md", 3, 7) == unit.table.find("FR-002")
    assert unit.table.at("specs/a/spec.md", 3, 1) is None


def test_a_task_and_a_criterion_may_share_a_number():
    (unit,) = (each for each in units(EXAMPLES) if each.path.startswith(".kiro"))
    criterion, task = unit.table.find("1.1"), unit.table.find("1.1", space="task")
    assert [(each.relation, each.owner) for each in unit.table.links_to(criterion)] == [("traces", "1.1")]
    assert [(each.relation, each.owner) for each in unit.table.links_to(task)] == [("depends", "1.2")]


def test_a_formats_own_links_are_in_the_table():
    relations = {(unit.format, link.relation) for unit in units(EXAMPLES) for link in unit.links}
    assert relations >= {
        *(("citadel", each) for each in ("follows", "addressed by", "tracks", "tags")),
        ("feature-specs", "mentions"),
        ("forgeplan", "informs"),
        ("mikado", "needed by"),
        ("openspec", "MODIFIED"),
    }


@pytest.mark.parametrize(
    ("command", "shown"), [("trace", "Export __init__.py and *.py"), ("next", "__init__.py and *.py")]
)
def test_code_is_shown_as_written(folder, command, shown):
    assert (
        shown
        in folder.write("specs/a/tasks.md", "- [ ] T001 Export `__init__.py` and `*.py`").run(command).stdout
    )
