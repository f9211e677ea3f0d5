// The selected row: its panel, the rows near it, and its place in the address.

const detail = one(".detail");
const ADDRESS_DELAY = 120;
let selected = null;
let addressTimer = 0;

// Replacing adds nothing to the history. Browsers limit how often that may be done, as when a key is held.
function setAddress(anchor) {
  clearTimeout(addressTimer);
  const address = location.href.split("#")[0] + (anchor && `#${anchor}`);
  addressTimer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY);
}

function unmark() {
  all(".near, .selecting, .selected").forEach((each) => each.classList.remove("near", "selecting", "selected"));
  detail.hidden = true;
  selected = null;
}

function clearSelection() {
  if (!selected) return;
  if (detail.contains(document.activeElement)) one("button", selected.node).focus({ preventScroll: true });
  unmark();
  setAddress("");
}

function reveal(element, block) {
  for (let box = element.closest("details"); box; box = box.parentNode.closest("details")) box.open = true;
  // Neither the header nor the panel may cover it.
  const bar = all("header, .search").find((each) => getComputedStyle(each).position === "sticky");
  const padding = `${(bar?.offsetHeight ?? 0) + 8}px 0 ${detail.offsetHeight + 8}px`;
  document.documentElement.style.scrollPadding = padding;
  element.scrollIntoView({ block });
}

function select(row, block = "nearest") {
  unmark();
  selected = row;
  row.node.closest(".spec").classList.add("selecting");
  row.node.classList.add("near", "selected");
  for (const tie of tiesOf(row)) [tie.path, rows[tie.row]?.node].forEach((each) => each?.classList.add("near"));
  detail.replaceChildren(...detailOf(row));
  detail.hidden = false;
  detail.scrollTop = 0;
  reveal(row.node, block);
  setAddress(row.node.id);
  // Each column is one tab stop, and the arrow keys move within it.
  one('[tabindex="0"]', row.node.parentNode).tabIndex = -1;
  Object.assign(one("button", row.node), { tabIndex: 0 }).focus({ preventScroll: true });
}

// A row, a finding, a spec, or a list of findings.
function show(element) {
  if (rowOf(element)) return select(rowOf(element), "center");
  unmark();
  element.classList.add("selected");
  reveal(element, element.matches("details") ? "start" : "center");
  setAddress(element.closest("[id]").id);
  one("summary, a", element).focus({ preventScroll: true });
}

function rowToward(row, key) {
  const home = row.node.parentNode;
  const columns = all(".column", home.parentNode);
  const across = (target) => {
    if (!target || target === home) return null;
    return row.lines.map((line) => rows[line.row].node).find((node) => node.parentNode === target) ?? one(".node", target);
  };
  const column = all(".node", home).filter((node) => node === row.node || !node.matches(".unmatched"));
  const [index, side] = [column.indexOf(row.node), columns.indexOf(home)];
  const node = {
    ArrowDown: column[index + 1],
    ArrowUp: column[index - 1],
    Home: column[0],
    End: column.at(-1),
    ArrowLeft: across(columns[side - 1]),
    ArrowRight: across(columns[side + 1]),
  }[key];
  return node && rowOf(node);
}

// A program that passes a link on may escape more of it, or less.
function addressed() {
  const anchor = location.hash.slice(1);
  const decoded = (text) => {
    try {
      return decodeURIComponent(text);
    } catch {
      return text;
    }
  };
  const wanted = decoded(anchor);
  return document.getElementById(anchor) ?? all("[id]").find((each) => decoded(each.id) === wanted);
}
