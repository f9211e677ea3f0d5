// Finds rows, findings and specs, in all specs or in one, and steps through the matches.

const [queryField, specField, matchCount] = ["input", "select", ".count"].map((each) => one(`.search ${each}`));
const MOST_OPENED_SPECS = 8;
const specs = all(".spec");
const overviewRows = all(".overview tbody tr");
let matches = [];
let matchIndex = -1;

const folded = (text) => text.normalize().toLowerCase().replace(/\s+/g, " ");
const foldedTexts = new Map();
const foldedOnce = (text) => foldedTexts.get(text) ?? foldedTexts.set(text, folded(text)).get(text);

// Matches come in this order, and within each rank in that of the page.
const [SAME_ID, ID_IN_OTHER_CASE, START_OF_ID, PART_OF_ID, SPEC_NAME, ROW_TEXT, FINDING] = Array(7).keys();

function rankOf(row, typed, query) {
  const id = folded(row.id);
  if (id === query) return row.id === typed ? SAME_ID : ID_IN_OTHER_CASE;
  if (id.includes(query)) return id.startsWith(query) ? START_OF_ID : PART_OF_ID;
  const words = [row.text, row.title, row.scope, row.state, row.remark];
  return words.some((each) => foldedOnce(each).includes(query)) ? ROW_TEXT : null;
}

// Also dims and hides what does not match.
function matchesIn(spec, typed, query) {
  const isNamed = folded(one("h2", spec).textContent).includes(query);
  const found = isNamed ? [{ element: spec, rank: SPEC_NAME }] : [];
  for (const element of all(".findings > li", spec)) {
    element.hidden = !isNamed && !folded(element.textContent).includes(query);
    if (!isNamed && !element.hidden) found.push({ element, rank: FINDING });
  }
  for (const element of all(".node", spec)) {
    const row = rowOf(element);
    const rank = query ? rankOf(row, typed, query) : null;
    element.classList.toggle("unmatched", !isNamed && rank === null && row.findings.every((each) => each.hidden));
    if (rank !== null) found.push({ element, rank });
  }
  return found;
}

function filter() {
  const typed = queryField.value.trim();
  const query = folded(typed);
  const isNarrowed = Boolean(query || specField.value);
  const found = specs.flatMap((spec, index) => {
    const own = ["", String(index)].includes(specField.value) ? matchesIn(spec, typed, query) : [];
    spec.hidden = overviewRows[index].hidden = !own.length;
    return own;
  });
  const shown = specs.filter((spec) => !spec.hidden);
  if (isNarrowed && shown.length <= MOST_OPENED_SPECS) shown.forEach((spec) => (spec.open = true));
  all(".all-findings").forEach((list) => (list.hidden = isNarrowed));
  all(".search button").forEach((button) => (button.disabled = !query || !found.length));
  matches = query ? found.sort((first, second) => first.rank - second.rank).map((each) => each.element) : [];
  matchIndex = -1;
  matchCount.textContent = query && `${matches.length} ${matches.length === 1 ? "match" : "matches"}`;
}

function stepThroughMatches(step) {
  if (!matches.length) return;
  matchIndex = (Math.max(matchIndex, step < 0 ? 0 : -1) + step + matches.length) % matches.length;
  matchCount.textContent = `${matchIndex + 1} of ${matches.length}`;
  show(matches[matchIndex]);
}

function endSearch() {
  queryField.value = specField.value = "";
  filter();
}
