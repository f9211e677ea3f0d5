// Connects the pointer, the keyboard, the address and the printer to the rest.

function followAddress() {
  clearTimeout(addressTimer);
  const element = addressed();
  const isLost = !element && location.hash.length > 1;
  one(".lost").hidden = !isLost;
  if (element?.closest("[hidden]")) endSearch();
  if (element) return show(element);
  unmark();
  if (isLost) scrollTo(0, 0);
}

let wasOnRow = false;

// A press changes nothing: if the panel opened under the pointer, the release would miss the row.
document.addEventListener("click", (event) => {
  const { target, detail: clickCount } = event;
  // Likewise, the second half of a double click may land on the panel, or on a row that has moved there.
  if (clickCount > 1 && wasOnRow && event.pointerType !== "touch") return event.preventDefault();
  const row = rowOf(target);
  wasOnRow = Boolean(row);
  const link = target.closest("a");
  if (row && !clickCount && row === selected) detail.focus();
  else if (row) select(row);
  else if (link?.href === location.href) followAddress();
  else if (link) clearTimeout(addressTimer);
  else if (target.closest(".close")) clearSelection();
  else if (!target.closest(".detail, header") && getSelection().isCollapsed) clearSelection();
});

document.addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab" && rowOf(target)) select(rowOf(target));
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.isComposing || (key !== "/" && (event.altKey || event.ctrlKey || event.metaKey))) return;
  const next = rowOf(target) && rowToward(rowOf(target), key);
  const isAtMatch = matches[matchIndex] && target === one("button, summary, a", matches[matchIndex]);
  if (next) select(next);
  else if (key === "/" && target !== queryField) queryField.focus();
  else if (key === "Enter" && (target === queryField || isAtMatch)) stepThroughMatches(event.shiftKey ? -1 : 1);
  else return void (key === "Escape" && clearSelection());
  event.preventDefault();
});

for (const field of [queryField, specField]) {
  field.addEventListener("input", () => {
    clearSelection();
    filter();
  });
}
for (const [name, step] of [["previous", -1], ["next", 1]]) {
  one(`.search .${name}`).addEventListener("click", () => stepThroughMatches(step));
}

one(".theme").addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
});

addEventListener("beforeprint", () => {
  const closed = all(".spec:not([open])");
  const printed = rows.map((row, number) => row.node.appendChild(printedDetailOf(row, number)));
  closed.forEach((spec) => (spec.open = true));
  const restore = () => {
    closed.forEach((spec) => (spec.open = false));
    printed.forEach((each) => each.remove());
  };
  addEventListener("afterprint", restore, { once: true });
});

addEventListener("hashchange", followAddress);
// By then the browser has done its own scrolling to the anchor, and has filled the fields in again.
addEventListener("pageshow", () => {
  if (queryField.value || specField.value) filter();
  followAddress();
});
