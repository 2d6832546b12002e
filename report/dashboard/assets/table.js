// Sortable tables, and the search box that filters them.
/* global h, parametersOf, setParameter */
/* exported table, filterBox */
"use strict";

/**
 * Builds a table. Each column has a `title`, a function `cell` from a row to its content, and
 * optionally a CSS `class`. A column with a `key` function can be sorted by clicking its title.
 * Until then, `rows` keep their order.
 */
function table(columns, rows) {
  const body = h("tbody", {});
  const heads = columns.map((column) => h("th", { scope: "col", class: column.class },
    column.key
      ? h("button", { type: "button", click: () => sortBy(column) }, column.title)
      : column.title));

  function draw() {
    const sort = parametersOf().parameters.get("sort") || "";
    const sign = sort.startsWith("-") ? -1 : 1;
    const chosen = columns.find(({ key, title }) => key && title === sort.replace(/^-/, ""));
    const order = (a, b) => (a > b) - (a < b);
    const sorted = chosen
      ? [...rows].sort((a, b) => sign * order(chosen.key(a), chosen.key(b)))
      : rows;
    heads.forEach((head, i) => {
      if (columns[i] !== chosen) head.removeAttribute("aria-sort");
      else head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    });
    body.replaceChildren(...sorted.map((row) => h("tr", {},
      columns.map((column) => h("td", { class: column.class }, column.cell(row))))));
  }

  function sortBy({ title }) {
    setParameter("sort", parametersOf().parameters.get("sort") === title ? `-${title}` : title);
    draw();
  }

  draw();
  return h("div", { class: "scrolls" }, h("table", {}, h("thead", {}, h("tr", {}, heads)), body));
}

/**
 * A search box. Calls `draw(matches)` at once and after each edit, where `matches(text)` tells
 * whether `text` contains every word in the box.
 */
function filterBox(draw) {
  const input = h("input", {
    type: "search",
    value: parametersOf().parameters.get("filter"),
    input: () => {
      setParameter("filter", input.value);
      apply();
    },
  });
  function apply() {
    const words = input.value.toLowerCase().split(/\s+/);
    draw((text) => words.every((word) => text.toLowerCase().includes(word)));
  }
  apply();
  return h("label", {}, "Filter ", input);
}
