"""Mermaid's own parser, and charts to put to it."""

import json
import random
import shutil
import subprocess

import pytest

from support import ROOT

_PREFIX = ROOT / ".venv/mermaid"
_SCRIPT = """
import { readFileSync } from "node:fs";
import mermaid from "mermaid";
const complaints = [];
for (const chart of JSON.parse(readFileSync(0, "utf8")))
  complaints.push(await mermaid.parse(chart).then(() => "", (error) => error.message));
console.log(JSON.stringify(complaints));
"""


def complaints(charts):
    """For each chart, why Mermaid refuses it; empty if it does not."""
    if not (shutil.which("node") and (_PREFIX / "node_modules/mermaid").is_dir()):
        pytest.skip(f"needs node, and the npm package mermaid under {_PREFIX}, where .ci/run installs it")
    command = ["node", "--input-type=module", "--eval", _SCRIPT]
    done = subprocess.run(command, cwd=_PREFIX, input=json.dumps(charts), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


_ODD_NAMES = (
    "end End end-game ending backend a-end 1end class style-fix graph call href default v x o box 1 2a "
    "a.b a-b a_b a/b a:b a#b a! é узел éend 任务 _top interpolate subgraph"
).split()
_WORDS = ("Move", "the timer", "a.py:40", "x", "1", "узел")
_ODD_WORDS = (
    *"() (a) [x] {A} ( ) [ ] { } | ; : , . - -- --> = == & # #35; #quot;".split(),
    *"%% @ a@b / \\ ` `a` < > <br/>".split(),
    *"' ? ! * ^ ~~~ — ✅ end default".split(),
    *('"', '"a"', '<a href="u">', " ", "[ ]"),
)
_SHAPES = "[_] [_] [_] (_) ((_)) (((_))) ([_]) [[_]] [(_)] {_} {{_}} >_] [/_/] [\\_\\] [/_\\] (-_-)".split()
_ARROWS = ("-->", "-->", "--->", "==>", "-.->", "-..->", "~~~")
_TEXT_ARROWS = ("-->|_|", "--> |_|", "-.->|_|", "-- _ -->", "== _ ==>", "-. _ .->", "-._.->")
_STYLES = ("fill:#f9f", "stroke-width:2px", "stroke-dasharray: 5 5", "color:red")
_ODD_STYLES = ("fill:rgb(1,2,3)", "cursor:default", "text-anchor:end", "width:50%", "font:'a b'", "a=b", "")
_CLICKS = (
    '"https://a.b/c"',
    'href "u" _blank',
    '"u" "tip"',
    "go",
    'call go("a") "tip"',
    "https://a.b",
    "a b",
)


class Charts:
    """Charts as people write them, with a slip or an oddity here and there. Every link is an arrow."""

    def __init__(self, seed):
        self._random = random.Random(seed)

    def chart(self):
        header = self._mostly("graph TD", "flowchart", "flowchart LR;", "graph td", "graph;", "graph TD ;")
        lines = [header, *(self._line() for _ in range(self._random.randint(1, 3)))]
        if self._random.random() < 0.2:
            title = self._one("one", self._label(), f"one [{self._label()}]", f"one[{self._label()}]")
            lines[1:] = [
                f"subgraph {title}".rstrip(),
                *lines[1:],
                self._mostly("end", "", "end;", "end\nend"),
            ]
        return "\n".join(lines)

    def _one(self, *choices):
        return self._random.choice(choices)

    def _mostly(self, usual, *odd):
        return self._one(*odd) if self._random.random() < 0.12 else usual

    def _line(self):
        statement = self._chain() if self._random.random() < 0.75 else self._command()
        ending = self._mostly("", ";", " ;", " %% why", "; %% why", "; A", "\n  %% a (note)")
        return (self._one("", "  ") + statement + ending).rstrip()

    def _command(self):
        styles = ",".join(self._mostly(self._one(*_STYLES), *_ODD_STYLES) for _ in range(self._one(1, 2)))
        return self._one(
            f"style {self._name()} {styles}",
            f"classDef {self._name()} {styles}",
            f"linkStyle {self._one('default', '0', '0,1')} {self._mostly(styles, 'interpolate basis')}",
            f"class {self._name()}{self._mostly(',', ', ')}{self._name()} {self._name()}",
            f"click A {self._one(*_CLICKS)}",
            f"direction {self._mostly('LR', 'lr')}",
            f"accTitle: A {self._label()}",
        )

    def _chain(self):
        return self._group() + "".join(self._link() + self._group() for _ in range(self._one(0, 1, 1, 2)))

    def _link(self):
        arrow = self._one(*_ARROWS, self._one(*_TEXT_ARROWS), self._one(*_TEXT_ARROWS))
        arrow = self._mostly("", " e1@") + arrow.replace("_", self._label())
        return self._mostly(" ", "") + arrow + self._mostly(" ", "", "", "\n")

    def _group(self):
        return self._node() + self._mostly("", self._mostly(" & ", "&", " &", "& ") + self._node())

    def _node(self):
        properties = self._one("shape: rect", f"label: {self._label()}", f"\n label: {self._label()}\n")
        shape = self._mostly("", "", "", " ") + self._one(*_SHAPES).replace("_", self._label())
        body = self._mostly(self._one("", shape), f"@{{ {properties} }}".replace(" \n", "\n"))
        return self._name() + body + self._mostly("", ":::hot", f":::{self._name()}", ":::a:::b")

    def _name(self):
        return self._mostly(self._one("A", "B", "n1"), *_ODD_NAMES)

    def _label(self):
        words = [self._mostly(self._one(*_WORDS), *_ODD_WORDS) for _ in range(self._one(1, 2, 3))]
        return self._mostly(self._one("_", '"_"'), '"`_`"', ' "_"', '""').replace("_", " ".join(words))
