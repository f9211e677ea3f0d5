import pytest
from markdown_it import MarkdownIt

from specplumb.errors import Unreadable
from specplumb.readers.fields import split_fields
from specplumb.syntax.inline import plain
from specplumb.syntax.markdown import parse_markdown
from specplumb.syntax.skeleton import leaves


def blocks(text):
    return [(each.kind, each.text.value, each.line) for each in parse_markdown(text, "f.md").blocks]


def test_blocks_keep_their_positions():
    document = parse_markdown(
        "## Café ##\n\n> - é one\n>   two\n\n| a | `b|c` |\n|---|---|\n| \\| | d |\n", "f.md"
    )
    heading, item, table = document.blocks
    assert (heading.level, heading.text.span()[1:]) == (2, (1, 4, 1, 8))
    assert (item.quoted, item.opens_item, item.text.span(2, 9)[1:]) == (True, True, (3, 7, 4, 8))
    assert [[cell.value for cell in row.cells] for row in table.rows] == [["a", "`b|c`"], ["\\|", "d"]]
    assert table.rows[1].cells[1].span()[1:] == (8, 8, 8, 9)


@pytest.mark.parametrize(
    "above",
    [
        "| a | b |\n|---|---|\n|||\n",
        "<details>\n",
        "[ref]: target\n",
        ">" * 5000 + " deep\n\n",
        "".join("\t" * depth + "- - x\n" for depth in range(300)),
        "`<!--` is a comment's start\n",
        "a <!-- b\n\n",
        "<!--\n```\n-->\n",
        "```\n<!--\n```\n",
        "```a``` is code\n",
    ],
    ids=range(10),
)
def test_nothing_swallows_the_next_heading(above):
    assert blocks(above + "# Next\n\n-->")[-2] == ("heading", "Next", above.count("\n") + 1)


@pytest.mark.parametrize(
    "hidden", ["```\n# a\n```", "~~~~\n~~~\n# a\n~~~~", "<!--\n\n    x\n# a\n-->", "- b\n  ```\n  # a\n  ```"]
)
def test_fences_and_comments_hold_no_headings(hidden):
    assert [text for kind, text, _ in blocks(hidden + "\n# b") if kind == "heading"] == ["b"]


def test_a_comment_does_not_split_or_shift_what_it_sits_in():
    assert blocks("one\n<!-- c -->\ntwo") == [("paragraph", "one\ntwo", 1)]
    (item,) = parse_markdown("- <!-- a long comment --> [ ] x", "f.md").blocks
    assert (item.kind, item.text.value, item.text.span().column) == ("paragraph", "[ ] x", 27)


def test_front_matter_keeps_spelling_and_position():
    data = parse_markdown(
        '\n---\nv: 1.10\nfold: >\n  one\n  two\nmap:\n\tk: "no"\n---\n', "f.md"
    ).front_matter.data
    assert data.text("v").value == "1.10"
    assert data.text("fold").span(4, 7)[1:] == (6, 3, 6, 6)
    assert data.get("map").text("k").span()[1:] == (8, 6, 8, 8)


def test_a_rule_at_the_top_is_no_front_matter():
    assert blocks("---\n\n# Title\nSome words.\n\n---\n") == [
        ("heading", "Title", 3),
        ("paragraph", "Some words.", 4),
    ]


def test_conflict_markers_count_outside_fences_only():
    conflict = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n"
    assert blocks(f"```\n{conflict}```")[0][0] == "fence"
    with pytest.raises(Unreadable) as raised:
        blocks("x\n\n" + conflict)
    assert raised.value.line == 3


def test_fields_wrap_and_join():
    (block,) = parse_markdown("**One:** a\nb **Two**: c `**One:**` **Note:** d\n**Other:** e", "f.md").blocks
    fields = [(each.key, each.value.value) for each in split_fields(block.text, {"one", "two"})]
    assert fields == [("one", "a\nb"), ("two", "c `**One:**` **Note:** d"), ("other", "e")]


def test_nothing_is_dropped_where_the_grammar_fails():
    # A NUL makes the whole document an ERROR node. Decoding takes them out, so this goes in below that.
    found = leaves(["# a", "a", "a", "- \0"])
    assert [(each.type, each.first, each.last) for each in found] == [
        ("atx_heading", 0, 0),
        ("paragraph", 1, 2),
        ("paragraph", 3, 3),
    ]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Export `__init__.py` and `*.py`", "Export __init__.py and *.py"),
        ("**bold** _slanted_ ~~gone~~ [text](target)", "bold slanted gone text"),
        ("`[a](b)` and ``a`b`` and **`x * y`**", "[a](b) and a`b and x * y"),
        (r"2 * 3, snake\_case, C:\dir and `\*`", r"2 * 3, snake_case, C:\dir and \*"),
        ("は`_x_`を", "は_x_を"),
    ],
)
def test_text_is_shown_as_markdown_shows_it(written, shown):
    assert plain(written) == shown
    (inline,) = MarkdownIt().enable("strikethrough").parseInline(written)
    assert "".join(token.content for token in inline.children) == shown
