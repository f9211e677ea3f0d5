"""For each thing that Mermaid refuses, how to write it so that it draws."""

import re

from specplumb.messages import shorten
from specplumb.model.finding import Edit, Fix
from specplumb.model.text import Text
from specplumb.syntax.mermaid.chart import Refusal
from specplumb.syntax.mermaid.tokens import ARGUMENTS, ENTITY

_CLOSING = {"(": ")", "[": "]", "{": "}"}
_COMMAND_FORMS = {
    "style": "style A fill:#f9f,stroke:#333",
    "classDef": "classDef hot fill:#f9f,stroke:#333",
    "class": "class A,B observed",
    "linkStyle": "linkStyle 0,1 stroke:red",
    "click": 'click A "https://example.com" "a tooltip"',
}


def rewriting(place: Text, kind: str, advice: str, new: str, vertex: str = "", safe: bool = True) -> Refusal:
    title = f"Write `{shorten(new)}`" if new.strip() else "Mend the spacing"
    return Refusal(place, kind, advice, vertex, Fix(title, (Edit(place.span(), new),), safe))


def quoting(inside: Text, what: str, vertex: str = "") -> Refusal:
    """`inside` is all that stands between a label's delimiters."""
    written = inside.value.strip()
    is_quoted = re.fullmatch(r'"[^"]*+"', written) is not None
    words = written[1:-1] if is_quoted else written
    if not words.strip("` "):
        return Refusal(inside, "label", f"{what} is empty. Write some text, or leave it out.", vertex)
    # A backtick straight after the quote would open a Markdown string.
    quoted = '"' + " " * words.startswith("`") + words.replace('"', "#quot;") + '"'
    if not is_quoted:
        sign = re.search(r'[\[\](){}|"]|~~~', words) or re.search(r"[^\w\s]|\b(?:end|default|call)\b", words)
        cause = f"holds `{sign[0]}` outside quotes" if sign else "needs quotes"
    elif inside.value.startswith('"`'):
        cause = "starts with a backtick, but is not one Markdown string"
    else:
        cause = "has a space before its opening quote"
    is_sure = "\n" not in inside.value and (not words.endswith("`") if is_quoted else is_nested(words))
    advice = f"{what} {cause}. Write `{shorten(quoted, 60)}`."
    return rewriting(inside, "label", advice, quoted, vertex, is_sure)


def is_nested(words: str) -> bool:
    """No bracket closes before it opens, which would show that the label was meant to end there."""
    expected = []
    for sign in re.findall(r"[\[\](){}]", words):
        if sign in _CLOSING:
            expected.append(_CLOSING[sign])
        elif expected[-1:] == [sign]:
            expected.pop()
        else:
            return False
    return True


def renaming(name: Text, reserved: str) -> Refusal:
    advice = (
        f"`{reserved}` is a word of Mermaid's own. Give `{name.value}` another name wherever it stands, "
        f"such as `{name.value.replace(reserved, reserved.strip('_').upper(), 1)}`."
        if reserved
        else f"Mermaid cannot take `{name.value}` for a name here. Use one of plain letters and digits, "
        "with a space before the arrow."
    )
    return Refusal(name, "name", advice, name.value)


def moving_up(comment: Text, line: Text) -> Refusal:
    """`comment` has the blanks before it, and `line` starts where the line of its statement does."""
    words = comment.strip()
    indent = line.value[: len(line.value) - len(line.value.lstrip())]
    edits = (Edit(line.span(0, 0), f"{indent}{words.value}\n"), Edit(comment.span(), ""))
    # In a quote or a list, a new line would need the markers that stand before this one.
    can_move = line.span().column == 1 and words.value != "%%"
    fix = Fix("Move the comment above the statement", edits) if can_move else None
    return Refusal(words, "comment", "a comment needs a line of its own, and some text after `%%`.", fix=fix)


def command_form(command: str, arguments: Text, fault: int, ends_line: bool) -> Refusal:
    """`fault` is the offset in `arguments` up to which they are well formed."""
    joined = ",".join(part.strip() for part in arguments.value.split(","))
    if command == "class" and re.fullmatch(ARGUMENTS[command], joined.removesuffix(";")):
        advice = f"a list of ids takes no spaces. Write `class {shorten(joined, 60)}`."
        return rewriting(arguments, command, advice, joined)
    rest = arguments.slice(fault)
    if re.fullmatch(ENTITY, rest.value):
        advice = f"`{rest.value}` is taken for a character's code. End the line without `;`."
        return rewriting(rest, command, advice, rest.value[:-1], safe=ends_line)
    hint = ", with colours as names or in hexadecimal" if rest.value.startswith("(") else ""
    advice = (
        f"`{shorten(rest.value, 30)}` cannot stand here in a `{command}` line. "
        if rest.value.strip(" ;")
        else f"this `{command}` line is not complete. "
    )
    place = rest if rest.value.strip(" ;") else arguments
    return Refusal(place, command, f"{advice}Write it like `{_COMMAND_FORMS[command]}`{hint}.")
