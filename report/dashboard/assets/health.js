// The "Fuzzing health" view: throughput, verdicts and pattern coverage of each fuzzing run.
/* global h, card, chart, colour, table, textBlock, emptyState, formatCount, formatDate */
/* exported healthView, judgedShare */
"use strict";

/**
 * A run's `verdicts` array starts with the counts of the five verdicts that judge a case: pass, and
 * the four that are findings.
 */
const judgedVerdicts = 5;
const verdictColours = ["bad", "warn", "other", "accent", "text", "faint", "line"];

function judgedShare({ verdicts, cases }) {
  return verdicts.slice(0, judgedVerdicts).reduce((a, b) => a + b) / Math.max(cases, 1);
}

function rateOf({ cases, seconds }) {
  return seconds > 0 ? Math.round(10 * cases / seconds) / 10 : 0;
}

function formatShare(share) {
  return `${Number((100 * share).toFixed(1))}%`;
}

function runTable(runs) {
  const number = (title, key, format = formatCount) => (
    { title, class: "number", key, cell: (run) => format(key(run)) });
  return table([
    { title: "Started, UTC", key: ({ started }) => started, cell: ({ started }) => formatDate(started) },
    number("Cases", ({ cases }) => cases),
    number("Cases a second", rateOf),
    number("Judged", judgedShare, formatShare),
    number("Patterns fired", ({ fired }) => fired),
    number("Never fired", ({ neverFired }) => neverFired),
  ], [...runs].reverse());
}

function healthView(data) {
  const title = h("h1", {}, "Fuzzing health");
  const runs = data.fuzzRuns;
  if (runs.length === 0) return [title, emptyState("Nothing has been fuzzed.", "misfold fuzz --time 10m")];
  const last = runs[runs.length - 1];
  const labels = runs.map(({ started }) => formatDate(started));
  const dataset = (label, value, tone) => (
    { label, data: runs.map(value), borderColor: colour(tone), backgroundColor: colour(tone) });
  const section = (summary, options) => [h("h2", {}, summary),
    chart({ summary, labels, format: formatCount, y: { beginAtZero: true }, ...options })];
  return [
    title,
    h("div", { class: "cards" },
      card(formatCount(rateOf(last)), "cases a second, in the last run"),
      card(formatShare(judgedShare(last)), "judged", judgedShare(last) < 0.85 && "bad"),
      card(formatCount(last.fired), "patterns and folds fired"),
      card(formatCount(last.neverFired), "canonicalizations never fired")),
    section("Cases a second", { datasets: [dataset("cases a second", rateOf, "accent")] }),
    // Leave out the passes, which would make the other bars too thin to see.
    section("Verdicts other than pass", {
      type: "bar",
      format: formatShare,
      datasets: data.verdicts.slice(1).map((name, i) => (
        dataset(name, (run) => run.verdicts[i + 1] / Math.max(run.cases, 1), verdictColours[i]))),
    }),
    section("Patterns", {
      datasets: [dataset("fired", (run) => run.fired, "accent"),
        dataset("never fired", (run) => run.neverFired, "warn")],
    }),
    h("details", {}, h("summary", {}, "The patterns that never fired in the last run"),
      textBlock(last.neverFiredNames.join("\n") || "None.")),
    h("details", {}, h("summary", {}, "All runs, as a table"), runTable(runs)),
  ];
}
