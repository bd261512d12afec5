"use strict";

const pageSize = 100;

/** Adds search, filters and paging to the list of results. */
function enhance(list) {
  const tools = document.getElementById("tools");
  const search = tools.querySelector("input");
  const paging = document.getElementById("paging");
  const more = paging.querySelector("button");
  const rows = Array.from(list.children, (element) => ({ element, text: element.textContent.toLowerCase() }));
  const chosen = { label: null, cause: null };
  let limit = pageSize;

  function refresh(newLimit = pageSize) {
    limit = newLimit;
    const words = search.value.toLowerCase().split(/\s+/);
    const matches = rows.filter(({ element, text }) =>
      Object.entries(chosen).every(([key, value]) => value === null || element.dataset[key] === value) &&
      words.every((word) => text.includes(word)));
    list.replaceChildren(...matches.slice(0, limit).map((row) => row.element));
    list.hidden = matches.length === 0;
    if (matches.length === 1) matches[0].element.open = true;
    paging.querySelector("span").textContent = `Showing ${Math.min(limit, matches.length)} of ${matches.length}`;
    more.hidden = matches.length <= limit;
    for (const key of Object.keys(chosen)) {
      for (const button of document.querySelectorAll(`button[data-${key}]`)) {
        button.setAttribute("aria-pressed", button.dataset[key] === chosen[key]);
      }
    }
  }

  const counts = new Map();
  for (const { element } of rows) {
    counts.set(element.dataset.label, (counts.get(element.dataset.label) ?? 0) + 1);
  }
  for (const [label, count] of counts) {
    tools.appendChild(makeButton(`${label} ${count}`)).dataset.label = label;
  }
  for (const key of Object.keys(chosen)) {
    for (const button of document.querySelectorAll(`button[data-${key}]`)) {
      button.addEventListener("click", () => {
        chosen[key] = chosen[key] === button.dataset[key] ? null : button.dataset[key];
        refresh();
      });
    }
  }
  document.querySelector(".timeline")?.addEventListener("click", ({ target }) => {
    if (!target.matches("rect")) return;
    search.value = target.textContent.split("\n")[0];
    chosen.label = chosen.cause = null;
    refresh();
    tools.scrollIntoView();
  });
  search.addEventListener("input", () => refresh());
  more.addEventListener("click", () => refresh(limit + 5 * pageSize));
  tools.hidden = paging.hidden = false;
  refresh();
}

function makeButton(text) {
  const button = document.createElement("button");
  button.textContent = text;
  return button;
}

for (const code of document.querySelectorAll("code.reproduce, code.fingerprint")) {
  const button = makeButton("Copy");
  button.addEventListener("click", async () => {
    // A page served without TLS has no clipboard; the selection is still there to copy.
    getSelection().selectAllChildren(code);
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  });
  code.after(button);
}

const results = document.getElementById("results");
if (results) enhance(results);
