// The page's rows, each with its text, its findings and what it is tied to.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector, within = document) => within.querySelector(selector);

const { rows, texts } = JSON.parse(one('script[type="application/json"]').textContent);
const rowOf = (element) => rows[element.closest(".node")?.dataset.row];

for (const node of all(".node")) {
  const row = rowOf(node);
  const words = (selector) => one(selector, node)?.textContent ?? "";
  Object.assign(row, { node, text: texts[row.text], lines: [], findings: [] });
  Object.assign(row, { id: words("b"), title: words(".title"), remark: words(".remark") });
  row.state = one(".mark", node)?.getAttribute("aria-label") ?? words(".status");
}

// What a line is called from its start, and from its end.
const LINE_TITLES = {
  cites: ["Cites", "Tests"],
  traces: ["Traced by", "Traces"],
  waits: ["Needs", "Needed by"],
  branches: ["Needs", "Part of"],
};
for (const path of all("path")) {
  const { from, to } = path.dataset;
  const [forward, backward] = LINE_TITLES[path.parentNode.classList[0]];
  rows[from].lines.push({ title: forward, row: Number(to), path });
  rows[to].lines.push({ title: backward, row: Number(from), path });
}

for (const finding of all(".spec li[data-row]")) rows[finding.dataset.row].findings.push(finding);

function tiesOf(row) {
  const drawn = new Set(row.lines.map((line) => line.row));
  return [...row.lines, ...row.ties.filter((tie) => !drawn.has(tie.row))];
}

function tiesByTitle(row) {
  const byTitle = new Map();
  for (const tie of tiesOf(row)) (byTitle.get(tie.title) ?? byTitle.set(tie.title, []).get(tie.title)).push(tie);
  return [...byTitle];
}
