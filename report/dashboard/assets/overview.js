// The overview: new findings, slowdowns and anything else that needs attention.
/* global h, link, card, emptyState, counted, formatCount, formatDate, findingTable,
   slowdownTable, untestedPasses, judgedShare, statusTones */
/* exported overviewView */
"use strict";

/**
 * The start time of the second-to-last run. Findings fixed since then are shown as newly fixed.
 */
function newsSince({ fuzzRuns, benchRuns }) {
  const runs = fuzzRuns.length > 0 ? fuzzRuns : benchRuns;
  return runs.length > 1 ? runs[runs.length - 2].started : "";
}

/**
 * The series timed within a week of the latest run. The latest run alone is not enough, since it
 * may have timed only some kernels.
 */
function currentSeries({ series, benchRuns }) {
  const startOf = (position) => Date.parse(benchRuns[position].started);
  const week = 7 * 24 * 3600 * 1000;
  return series.filter(({ lastRun }) => startOf(benchRuns.length - 1) - startOf(lastRun) < week);
}

function lastRuns({ fuzzRuns, benchRuns }) {
  const fuzz = fuzzRuns[fuzzRuns.length - 1];
  const bench = benchRuns[benchRuns.length - 1];
  return h("p", { class: "faint" },
    fuzz
      ? `Last fuzzed ${formatDate(fuzz.started)} UTC, with ${counted(fuzz.cases, "case")}. `
      : "Nothing has been fuzzed. ",
    bench
      ? `Last timed ${formatDate(bench.started)} UTC, as ${bench.title}.`
      : "Nothing has been timed.");
}

function overviewView(data) {
  if (data.fuzzRuns.length + data.benchRuns.length + data.findings.length === 0) {
    return [h("h1", {}, "Nothing has been run yet"),
      emptyState("This workdir has no findings and no timings.", "misfold fuzz --time 10m\nmisfold bench")];
  }
  const since = newsSince(data);
  const open = data.findings.filter(({ status, symptomOf }) => statusTones.get(status) === "bad" && !symptomOf);
  const fresh = open.filter((x) => x.isInLastRun && (x.firstSeen === x.lastSeen || x.status === "regressed"));
  const older = open.filter((finding) => !fresh.includes(finding));
  const fixed = data.findings.filter((x) => x.status === "fixed" && x.statusSet >= since);
  const current = currentSeries(data);
  const slower = data.series.filter(({ slowdown }) => slowdown);
  const untested = untestedPasses(data);
  const unsure = current.filter((x) => x.verdict !== "pass" || x.change === "inconclusive");
  const fuzz = data.fuzzRuns[data.fuzzRuns.length - 1];

  const troubles = [
    open.length > 0 && `${counted(open.length, "finding")} to triage`,
    slower.length > 0 && counted(slower.length, "slowdown"),
    fuzz && judgedShare(fuzz) === 0 && "the last fuzzing run judged nothing",
    current.length > 0 && unsure.length === current.length && "the last timings show nothing",
  ].filter(Boolean);
  const warning = untested.length > 0
    && `${formatCount(untested.length)} of your passes ${untested.length === 1 ? "was" : "were"} not tested`;
  const calm = warning ? "warn" : "good";
  const section = (title, rows, draw) => rows.length > 0 && [h("h2", {}, title), draw(rows, data)];
  const count = (rows, text, tone) => card(formatCount(rows.length), text, rows.length > 0 && tone);
  return [
    h("h1", { class: troubles.length > 0 ? "bad" : calm },
      troubles.join(", ").replace(/^t/, "T") || warning || "Nothing is wrong"),
    lastRuns(data),
    warning && h("p", { class: "warn" }, "Not tested: ",
      link("passes", {}, untested.map(({ name }) => name).join(", "))),
    h("div", { class: "cards" },
      count(fresh, "new in the last run", "bad"),
      count(older, "older, and not triaged", "warn"),
      count(fixed, "fixed since the run before", "good"),
      count(slower, "slower than in the last good run", "bad")),
    section("Slowdowns", slower, slowdownTable),
    section("New findings", fresh, findingTable),
    section("Fixed findings", fixed, findingTable),
    older.length > 0 && h("p", {}, link("findings", {}, `${counted(older.length, "older finding")} to triage`)),
    unsure.length > 0 && h("p", {},
      link("performance", {}, `${counted(unsure.length, "timing")} could not be taken or compared`)),
  ];
}
