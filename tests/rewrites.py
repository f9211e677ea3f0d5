"""Ways of saving a Markdown file that must not change what it says."""

import re
import textwrap


def _outside_fences(change):
    """Apply a change to each line of the body that is not in a fence."""

    def rewrite(text):
        head = re.match(r"(?s)(---\n.*?\n---\n)?", text)[0]
        lines, fenced = [], False
        for line in text[len(head) :].split("\n"):
            is_marker = line.lstrip().startswith("```")
            fenced ^= is_marker
            lines.append(line if fenced or is_marker else change(line))
        return (head + "\n".join(lines)).encode()

    return rewrite


def _wrapped(line):
    lead = re.match(r"(> )?( *(?:[-*]|\d+\.) )?", line)
    if line.startswith(("#", "|", "<", "  ")) or "|" in line or len(line) < 50:
        return line
    indent = (lead[1] or "") + " " * len(lead[2] or "")
    parts = textwrap.wrap(line, 48, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
    starts_block = any(
        re.match(r"[-+*>#=]+(\s|$)|\d+[.)]|[>~<]|```|\*\*[^*]+(:\*\*|\*\*:)", part[len(indent) :])
        for part in parts[1:]
    )
    return line if starts_block else "\n".join(parts)


REWRITES = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines first": lambda text: f"\n\n{text}".encode(),
    "tabs": _outside_fences(
        lambda line: re.sub(r"^(#+|>) |(?<=:\*\*) ", lambda match: match[0][:-1] + "\t", line)
    ),
    "no-break spaces": _outside_fences(lambda line: line.replace(" ", "\xa0")),
    "list markers": _outside_fences(lambda line: re.sub(r"^([> ]*)- ", r"\1+ ", line)),
    "colon after bold": _outside_fences(lambda line: line.replace(":**", "**:")),
    "field case": _outside_fences(
        lambda line: re.sub(r"^(> )?\*\*[A-Za-z ]+:\*\*", lambda match: match[0].upper(), line)
    ),
    "re-wrapped": _outside_fences(_wrapped),
}
