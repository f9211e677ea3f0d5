"""Our blocks against markdown-it-py's: tree-sitter sees only a skeleton, and must not be misled by it."""

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from specplumb.syntax.encoding import decode
from specplumb.syntax.markdown import parse_markdown
from support import EXAMPLES, ROOT, reference

# Raw HTML would swallow the heading below it, which no author means.
PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")


def ours(document):
    found = set()
    for block in document.blocks:
        if block.level:
            found.add(("heading", block.line, block.level))
        elif block.kind == "fence":
            found.add(("fence", block.line, block.info))
        item = block.item
        while item:
            found.add(("item", item.marker.line, item.depth))
            item = item.parent
    return found


def theirs(text):
    found, depth = set(), 0
    for token in PARSER.parse(text):
        if token.type == "heading_open":
            found.add(("heading", token.map[0] + 1, int(token.tag[1])))
        elif token.type == "fence":
            found.add(("fence", token.map[0] + 1, token.info.strip()))
        elif token.type == "list_item_open":
            found.add(("item", token.map[0] + 1, depth))
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
    return found


def disagreement(file):
    """Front matter and comments are ours to find, so the other parser gets the text without them."""
    document = parse_markdown(decode(file.read_bytes()).normalised(), file.name)
    lines = list(document.lines)
    if document.front_matter:
        end = document.front_matter.span.end_line
        lines[:end] = [""] * end
    differing = ours(document) ^ theirs("\n".join(lines))
    # On purpose, several lines, a sentence or a field above `---` are a paragraph and a rule.
    return sorted(each for each in differing if each[0] != "heading" or "#" in lines[each[1] - 1])


def test_our_own_documents():
    files = [*EXAMPLES.rglob("*.md"), *ROOT.glob("docs/**/*.md")]
    assert len(files) > 100
    assert {file.name: found for file in files if (found := disagreement(file))} == {}


def test_real_files():
    files = [file for file in reference("corpus").rglob("*.md") if "wild" not in file.parts]
    differing = {str(file): found[0] for file in files if (found := disagreement(file))}
    assert len(files) > 700 and len(differing) <= len(files) // 100, differing


words = st.sampled_from(["word", "**Name:** value", "`code` and | a pipe", "[ ] 1.1 task", "é 😀"])
leaf = st.one_of(
    words.map(lambda text: [text]),
    st.tuples(st.integers(1, 6), words).map(lambda parts: ["#" * parts[0] + " " + parts[1]]),
    st.tuples(st.sampled_from(["```", "~~~~"]), st.sampled_from(["# no", "- no", "> no"])).map(
        lambda parts: [parts[0] + "text", parts[1], parts[0]]
    ),
)


def in_container(parts):
    marker, blocks = parts
    lines = [line for block in blocks for line in [*block, ""]][:-1]
    margin = marker if marker == "> " else " " * len(marker)
    return [marker + lines[0], *((margin + line).rstrip() for line in lines[1:])]


blocks = st.recursive(
    leaf,
    lambda inner: st.tuples(
        st.sampled_from(["- ", "* ", "1. ", "10) ", "> "]), st.lists(inner, min_size=1, max_size=3)
    ).map(in_container),
)


@given(st.lists(blocks, min_size=1, max_size=5))
def test_generated_documents(parts):
    text = "\n\n".join("\n".join(lines) for lines in parts) + "\n"
    assert ours(parse_markdown(text, "f.md")) == theirs(text)
