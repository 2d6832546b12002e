// The "Your passes" view: how well the last run has tested each of the user's passes and patterns.
/* global h, table, formatCount, formatDate */
/* exported passesView, untestedPasses */
"use strict";

function whyUntested({ changed, judged }) {
  if (changed === 0) return "it never changed a program";
  return judged === 0 ? "no program that it changed was judged" : "";
}

function rowsOf(counts) {
  return Object.entries(counts).map(([name, numbers]) => ({ name, ...numbers }));
}

/** The user's passes for which the last run has judged nothing. */
function untestedPasses({ fuzzRuns }) {
  const last = fuzzRuns[fuzzRuns.length - 1];
  return last ? rowsOf(last.exercise.passes).filter(whyUntested) : [];
}

/** A table of `rows`, the least tested first. `counts` are the [title, field] of its numbers. */
function exerciseTable(title, rows, counts) {
  return table([
    { title, key: ({ name }) => name, cell: ({ name }) => name },
    ...counts.map(([heading, field]) => (
      { title: heading, class: "number", key: (row) => row[field], cell: (row) => formatCount(row[field]) })),
    { title: "Warning", cell: (row) => h("span", { class: "warn" }, whyUntested(row)) },
  ], rows.sort((a, b) => a.judged - b.judged));
}

function passesView(data) {
  const title = h("h1", {}, "Your passes");
  const last = data.fuzzRuns[data.fuzzRuns.length - 1];
  const passes = last ? rowsOf(last.exercise.passes) : [];
  const fired = last ? rowsOf(last.exercise.patterns) : [];
  if (passes.length + fired.length === 0) {
    const hint = "The last run had no passes of yours. Name them with --corpus, --mix-passes or --passes.";
    return [title, h("p", {}, hint)];
  }
  const silent = data.usersPatterns.filter((name) => !fired.some((row) => row.name === name))
    .map((name) => ({ name, changed: 0, judged: 0 }));
  return [
    title,
    h("p", { class: "faint" }, `In the run of ${formatDate(last.started)} UTC. ` +
      "Judged counts the cases that the pass or pattern changed, and that then got a verdict."),
    exerciseTable("Pass", passes, [["Ran", "ran"], ["Changed the program", "changed"], ["Judged", "judged"]]),
    h("h2", {}, "Their patterns"),
    h("p", { class: "faint" },
      "A pattern is listed once it has fired in any run. A tool shows its patterns only through the agent."),
    exerciseTable("Pattern", [...silent, ...fired], [["Fired", "changed"], ["Judged", "judged"]]),
  ];
}
