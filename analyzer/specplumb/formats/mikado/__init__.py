"""Mikado graphs: `mikado-*.md` or `*.mikado.md`, in Mermaid or rail notation."""

import re

from specplumb.errors import Unreadable
from specplumb.formats.base import Format, FoundBy
from specplumb.model.site import Site
from specplumb.sources.paths import basename, is_markdown
from specplumb.sources.source import Source
from specplumb.syntax.encoding import decode

FLOWCHART = r"(?m)^[ \t]*(?:graph|flowchart)\b"
GRAPH_SIGNS = r"(?i)\bgoal ?:|discovered:|\(\(|\[\"\[[ x]\]|\banticipated\b|no-golden-master"
RAIL_SIGNS = r"""(?xim)
      ^[ \t]* \[[ x]\] [ \t]+ (?:\{\w+\}[ \t]+)? (?:goal|root):     # [ ] Goal:
    | ^[ \t]* [│|][│| \t]* \[[ x]\] [ \t]+ \{                       # │ [ ] {N1}
"""


class Mikado(Format):
    name = "mikado"
    noun = "graph"
    usual_place = "mikado-*.md and *.mikado.md"
    folders = (".copilot-tracking",)
    inner_folders = ("mikado",)
    traits = ()
    table = "mikado"
    has_starter = True
    precedence, position = 70, 70

    def usual_unit(self, path: str) -> str | None:
        if "mikado" not in path.lower():
            return None
        name = basename(path).lower()
        return (
            path
            if name.endswith(".mikado.md") or (name.startswith("mikado-") and name.endswith(".md"))
            else None
        )

    def unusual_unit(self, path: str) -> str | None:
        return path if is_markdown(path) else None

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        has_the_name = self.usual_unit(site.path) is not None
        try:
            text = decode(source.read(site.path)).normalised()
        except Unreadable:
            return has_the_name
        # A goal node shows a graph even if the line above it is misspelt.
        has_goal_node = re.search(r"(?im)^[ \t>]*\w+\(\([\"\[\] x]*goal:", text)
        if (has_the_name and (found_by == "name" or has_goal_node)) or re.search(RAIL_SIGNS, text):
            return True
        chart = re.search(FLOWCHART, text)
        # Any page may draw a flowchart; without the name, only a goal makes it a graph.
        signs = GRAPH_SIGNS if has_the_name else r"(?i)\(\([\"\[\] x]*goal:"
        if chart is None:
            return False
        is_whole_file = not text[: chart.start()].strip()
        return (has_the_name and is_whole_file) or any(
            re.search(signs, part) for part in text[chart.start() :].split("```")[::2]
        )


FORMAT = Mikado()
