// A row in full, for the panel and for print. A spec's text only ever becomes a text node.

const MOST_QUOTED_LINES = 30;

function make(tag, properties, children = []) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(element.firstChild ? " " : "", child);
  return element;
}

const quote = (text) => text && make("pre", { textContent: text });
const aside = (text, className = "aside") => text && make("span", { className, textContent: text });
const markOf = (row) => one(".mark", row.node)?.cloneNode();
const linkTo = (row) => make("a", { href: `#${row.node.id}` }, [make("b", { textContent: row.id })]);

function tieEntry(tie, from) {
  if ("missing" in tie) return make("li", {}, [make("b", { textContent: tie.missing }), aside("missing", "badge error")]);
  if ("text" in tie) return make("li", {}, [quote(texts[tie.text]), aside(tie.place, "place")]);
  const row = rows[tie.row];
  const spec = row.node.closest(".spec");
  // A long text is one click away.
  const isQuoted = tie.quoted && row.text.split("\n").length <= MOST_QUOTED_LINES;
  return make("li", {}, [
    markOf(row),
    linkTo(row),
    one(".status", row.node)?.cloneNode(true),
    isQuoted ? quote(row.text) : aside(row.title),
    !spec.contains(from.node) && aside(one("h2", spec).textContent, "place"),
  ]);
}

function detailOf(row) {
  const remark = row.remark !== row.state && row.remark;
  const facts = [row.kind, row.node.closest(".graph") && row.scope, row.state].filter(Boolean).join(", ") + (remark ? ` (${remark})` : "");
  const findings = row.findings.map((each) => each.cloneNode(true));
  findings.forEach((each) => (each.hidden = false));
  const ties = tiesByTitle(row).flatMap(([title, ties]) => [
    make("h3", { textContent: title }),
    make("ul", {}, ties.map((tie) => tieEntry(tie, row))),
  ]);
  return [
    make("button", { className: "close", type: "button", textContent: "Close" }),
    make("p", { className: "heading" }, [markOf(row), linkTo(row), aside(facts, "facts"), aside(row.place, "place")]),
    make("div", { className: "body" }, [
      make("div", { className: "text" }, [make("ul", { className: "findings" }, findings), quote(row.text)]),
      ties.length && make("div", { className: "ties" }, ties),
    ]),
  ];
}

// Paper has no panel and no lines, so each row gets its text and the ids that it is tied to.
function printedDetailOf(row, number) {
  const named = tiesByTitle(row).map(([title, ties]) => {
    const names = ties.map((tie) => rows[tie.row]?.id ?? tie.place ?? `${tie.missing} (missing)`);
    return `${title}: ${names.join(", ")}.`;
  });
  // Whole documents are left out, and a line that defines several rows is given once.
  const isWanted = row.node.closest(".graph") || !row.text.includes("\n");
  const text = isWanted && row.text !== row.title && row.text !== rows[number - 1]?.text && row.text;
  return make("div", { className: "printed" }, [quote(text), aside(named.join(" "))]);
}
