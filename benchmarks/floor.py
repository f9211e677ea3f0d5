"""The floor: import what any such tool must, and block-parse the Markdown files below the given paths."""

import os
import sys

import click  # noqa: F401
import tree_sitter_markdown
import yaml  # noqa: F401
from tree_sitter import Language, Parser

parser = Parser(Language(tree_sitter_markdown.language()))
for start in sys.argv[1:]:
    for folder, _, names in os.walk(start):
        for name in names:
            if name.endswith(".md"):
                with open(os.path.join(folder, name), "rb") as file:
                    parser.parse(file.read())
