"""Seeded fuzzing of the parsers that we wrote. SPECPLUMB_EXAMPLES=5000 runs it for longer."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rewrites import REWRITES
from specplumb.lint.result import Choice, Options
from specplumb.lint.run import check
from specplumb.model.graph import cycles
from specplumb.model.text import Text
from specplumb.project.catalog import Catalog
from specplumb.project.config import Config
from specplumb.project.location import Location
from specplumb.project.opening import Project
from specplumb.readers.sentences import parse_sentence
from specplumb.sources.overlay import Overlay
from specplumb.sources.source import Source
from specplumb.syntax.markdown import parse_markdown
from support import EXAMPLES

FILES = {
    each.relative_to(EXAMPLES).as_posix(): each.read_text()
    for each in sorted(EXAMPLES.rglob("*"))
    if each.is_file() and each.name != "README.md"
}
FILES["rail.mikado.md"] = (
    "[ ] Goal: Export\n│ [ ] {N1} A\n│   requires: {N2}\n│   [discovered-by: abc1234]\n"
    "│   [parent-error: x]\n│ [x] {N2} B\n"
)
UNITS = [
    ".specs/features/month",
    ".specs/features/payment",
    ".kiro",
    "specs",
    "openspec",
    ".work",
    ".forgeplan",
    "docs/mikado",
    "docs/reviews",
    "rail",
]
MARKUP = [
    *"\n\n\n  \t#>-*_`~|[](){}:,;.\"'\\&<%@!?é😀\0",
    "```",
    "<!--",
    "-->",
    "---",
    "**",
    "- [ ] ",
    "1. ",
    "\n> ",
    "\n### ",
    "<br/>",
    "│ ",
]
WORDS = [
    "ac-a",
    "t-a",
    "1.1",
    "1.1-2.9",
    "T001",
    "FR-1",
    "US1",
    "TSK-1",
    "shall",
    "WHEN",
    "then",
    "if",
    "the",
    "REMOVED",
    "Goal:",
    "9" * 30,
]
LABELS = [
    "**Traces:** ",
    "**Files:** ",
    "_Requirements: ",
    "depends on ",
    "requires: ",
    "discovered: ",
    " -.x.-> ",
    "specplumb-ignore P1 ",
    "&a ",
    "*a ",
]
noise = st.lists(st.sampled_from(MARKUP + WORDS + LABELS), max_size=8).map("".join)


def files_of(unit):
    return {path: text for path, text in FILES.items() if path.startswith(unit)}


def report_on(files):
    catalog = Catalog(Project("/", None, Overlay(Source(()), files), Config(), Location()))
    options = Options(Choice(extend_select=("EARS4", "SPEC6")), level="note", use_cache=False)
    return check(catalog, options) if catalog.discovery.units_of(files) else None


def has_lost_its_signs(unit, text):
    """A unit of one file is known by its content, so an edit that destroys that may leave no unit."""
    lines = text.split("\n")
    if unit == "docs/reviews":
        tokens = MarkdownIt().parse(text)
        headings = {title.content for opening, title in pairwise(tokens) if opening.type == "heading_open"}
        return not {"Architecture review", "Runtime path", "Epistemic envelope"} <= {
            each.partition(":")[0] for each in headings
        }
    signs = {"docs/mikado": "  G((Goal:", "rail": "[ ] Goal:"}
    return unit in signs and not any(line.startswith(signs[unit]) for line in lines)


@pytest.mark.parametrize("unit", UNITS)
@given(data=st.data())
def test_no_crash_and_every_span_inside_its_file(unit, data):
    files = files_of(unit)
    path = data.draw(st.sampled_from(list(files)))
    for _ in range(data.draw(st.integers(1, 6))):
        # Drawn in two steps, since single integers cluster at the ends of their range.
        lines = files[path].split("\n")
        row = data.draw(st.sampled_from(range(len(lines))))
        start = sum(len(line) + 1 for line in lines[:row]) + data.draw(
            st.sampled_from(range(len(lines[row]) + 1))
        )
        files[path] = (
            files[path][:start]
            + data.draw(noise)
            + files[path][start + data.draw(st.sampled_from([0, 0, 1, 5, 40, 4000])) :]
        )
    report = report_on({name: text.encode() for name, text in files.items()})
    assert report or has_lost_its_signs(unit, files[path]), "the unit would pass in silence"
    assert not (report and report.crashes), report.crashes
    for finding in report.findings if report else ():
        edits = finding.fix.edits if finding.fix else ()
        for span in (finding.span, *(each.span for each in finding.related + edits)):
            lines = [*files[span.path].split("\n"), *[""] * bool(edits)]
            assert 1 <= span.line <= span.end_line <= len(lines) and span[1:3] <= span[3:], finding
            assert (
                1 <= span.column <= len(lines[span.line - 1]) + 1
                and span.end_column <= len(lines[span.end_line - 1]) + 1
            ), finding


@pytest.mark.parametrize("unit", UNITS)
@given(data=st.data())
def test_harmless_rewrites_change_no_finding(unit, data):
    def identities(files):
        return Counter((each.rule, each.level, each.subject) for each in report_on(files).findings)

    files = files_of(unit)
    names = [name for name in REWRITES if unit != "rail" or name != "re-wrapped"]
    rewritten = {
        path: REWRITES[data.draw(st.sampled_from(names if path.endswith(".md") else names[:7]))](text)
        for path, text in files.items()
    }
    assert identities(rewritten) == identities({path: text.encode() for path, text in files.items()})


@given(st.lists(noise, max_size=12).map(" ".join))
def test_any_sentence_parses_and_its_parts_are_where_they_say(sentence):
    parsed = parse_sentence(Text.of_file(sentence, "f"))
    for part in filter(None, [parsed.modal, *(clause.keyword for clause in parsed.clauses)]):
        span = part.span()
        assert sentence.split("\n")[span.line - 1][span.column - 1 : span.end_column - 1] == part.value


@given(
    st.lists(
        st.lists(
            st.sampled_from(["> ", "- ", "1. ", "  ", "\t", "# ", "```", "---", "===", "|", "word"]),
            max_size=5,
        ).map("".join),
        max_size=10,
    )
)
def test_no_word_is_lost_between_the_blocks(lines):
    document = parse_markdown("\n".join(lines), "f")
    covered = {number for block in document.blocks for number in range(block.line, block.end_line + 1)}
    assert {number for number, line in enumerate(lines, 1) if "word" in line} <= covered


@given(st.dictionaries(st.integers(0, 6), st.lists(st.integers(0, 7), max_size=3)))
def test_cycles_agree_with_a_topological_sort(edges):
    remaining = dict(edges)
    while leaves := [node for node in remaining if not any(each in remaining for each in remaining[node])]:
        del remaining[leaves[0]]
    found = list(cycles(edges))
    assert bool(found) == bool(remaining)
    assert all(
        following in edges[node]
        for cycle in found
        for node, following in zip(cycle, cycle[1:] + cycle[:1], strict=True)
    )
