const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const search = byId("search");
const detail = byId("detail");

function clearSelection() {
  all(".near, .selecting").forEach((element) => element.classList.remove("near", "selecting"));
  detail.hidden = true;
}

function relation(path, isSource) {
  const labels = { traces: ["Traced by", "Traces"], waits: ["Needs", "Needed by"], branches: ["Needs", "Part of"] };
  return labels[path.parentNode.classList[0]][isSource ? 0 : 1];
}

function neighbours(node) {
  return all(`[data-from="${node.id}"], [data-to="${node.id}"]`, node.closest(".graph")).map((path) => {
    const isSource = path.dataset.from === node.id;
    return { path, label: relation(path, isSource), other: byId(isSource ? path.dataset.to : path.dataset.from) };
  });
}

function select(node) {
  clearSelection();
  node.closest(".graph").classList.add("selecting");
  node.classList.add("near");
  // Each column is one tab stop, and the arrow keys move within it.
  all("button", node.parentNode).forEach((button) => (button.tabIndex = button.parentNode === node ? 0 : -1));
  const more = node.querySelector(".more").cloneNode(true);
  more.hidden = false;
  const lists = {};
  for (const { path, label, other } of neighbours(node)) {
    path.classList.add("near");
    other.classList.add("near");
    lists[label] ??= Object.assign(document.createElement("p"), { textContent: label });
    const textContent = other.querySelector("b").textContent;
    lists[label].append(Object.assign(document.createElement("button"), { textContent, onclick: () => focus(other) }));
  }
  detail.replaceChildren(node.querySelector("b").cloneNode(true), more, ...Object.values(lists));
  detail.hidden = false;
}

function focus(node) {
  node?.querySelector("button").focus();
}

function move(node, key) {
  const column = all(".node:not(.unmatched)", node.parentNode);
  const index = column.indexOf(node);
  const [first, last] = all(".column", node.closest(".graph"));
  const across = (target) =>
    neighbours(node).find(({ other }) => other.parentNode === target && other.parentNode !== node.parentNode)?.other ??
    (target !== node.parentNode && target?.querySelector(".node"));
  const targets = { ArrowDown: column[index + 1], ArrowUp: column[index - 1], Home: column[0], End: column.at(-1) };
  return (key === "ArrowLeft" ? across(first) : key === "ArrowRight" ? across(last) : targets[key]) || null;
}

function filter() {
  const query = search.value.trim().toLowerCase();
  const matches = (element) => element.textContent.toLowerCase().includes(query);
  let count = 0;
  clearSelection();
  for (const unit of all(".unit")) {
    const isNamed = matches(unit.querySelector("h2"));
    all(".node", unit).forEach((node) => node.classList.toggle("unmatched", !isNamed && !matches(node)));
    all(":scope > .findings li", unit).forEach((finding) => (finding.hidden = !isNamed && !matches(finding)));
    const found = all(".node:not(.unmatched), :scope > .findings li:not([hidden])", unit).length;
    unit.hidden = document.querySelector(`[data-unit="${unit.id}"]`).hidden = !isNamed && !found;
    if (query && found) unit.open = true;
    count += found;
  }
  byId("matches").textContent = query ? `${count} ${count === 1 ? "match" : "matches"}.` : "";
}

function openLinkedUnit() {
  const unit = byId(location.hash.slice(1));
  if (unit?.matches(".unit")) unit.open = true;
}

document.addEventListener("focusin", ({ target }) => target.closest(".node") && select(target.closest(".node")));
document.addEventListener("click", ({ target }) => {
  if (target.closest(".node")) select(target.closest(".node"));
  else if (target.isConnected && !target.closest("#detail")) clearSelection();
});
document.addEventListener("keydown", (event) => {
  const node = event.target.closest(".node");
  const next = node && move(node, event.key);
  if (next) focus(next);
  else if (event.key === "/" && event.target !== search) search.focus();
  else if (event.key === "Enter" && event.target === search) focus(document.querySelector(".unit[open]:not([hidden]) .node:not(.unmatched)"));
  else return void (event.key === "Escape" && clearSelection());
  event.preventDefault();
});
search.addEventListener("input", filter);
byId("theme").addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
});
addEventListener("hashchange", openLinkedUnit);
openLinkedUnit();
