// The view that lists all findings, and the view of a single finding.
/* global h, link, load, facts, table, filterBox, textBlock, programBlock, diffBlock,
   emptyState, formatCount, formatDate */
/* exported findingsView, findingView, findingTable */
"use strict";

/** The CSS class of each status. Findings are sorted in this order, the worst first. */
const statusTones = new Map([
  ["new", "bad"], ["regressed", "bad"], ["latent", "bad"], ["contradicted", "bad"], ["flaky", "warn"],
  ["preexisting", "warn"], ["upstream", "warn"], ["fixed", "good"], ["ignored", "faint"], ["known", "faint"],
]);

function statusOf({ status }) {
  return h("span", { class: statusTones.get(status) }, status);
}

function titleOf({ blame, variant }) {
  return variant ? `${blame}, with ${variant}` : blame;
}

/** The commit that `bisect` has named; or else the label of the first run that hit the finding. */
function firstCommitOf({ introducedBy, firstLabel }) {
  return introducedBy || (firstLabel && `${firstLabel} or earlier`);
}

function findingTable(rows) {
  const plain = (title, field, format = (text) => text) => (
    { title, class: "short", key: (row) => row[field], cell: (row) => format(row[field]) });
  return table([
    { ...plain("Status", "status"), cell: statusOf },
    plain("Verdict", "verdict"),
    { title: "Blame", key: titleOf, cell: (row) => link("finding", { id: row.id }, titleOf(row)) },
    plain("Target", "target"),
    { ...plain("Hits", "hits", formatCount), class: "number" },
    { title: "First commit", key: firstCommitOf, cell: firstCommitOf },
    plain("First seen", "firstSeen", formatDate),
    plain("Last seen", "lastSeen", formatDate),
  ], rows);
}

function findingsView(data) {
  const title = h("h1", {}, "Findings");
  if (data.findings.length === 0) {
    return [title, data.fuzzRuns.length > 0
      ? h("p", {}, "No run has found anything.")
      : emptyState("Nothing has been fuzzed.", "misfold fuzz --time 10m")];
  }
  const statuses = [...statusTones.keys()];
  const sorted = [...data.findings].sort((a, b) => statuses.indexOf(a.status) - statuses.indexOf(b.status)
    || (a.firstSeen < b.firstSeen) - (a.firstSeen > b.firstSeen));
  const lists = h("div", {});
  const filter = filterBox((matches) => {
    const matching = sorted.filter((x) => matches(`${x.id} ${x.status} ${x.verdict} ${x.target} ${titleOf(x)}`));
    // A symptom is shown on the page of its bug.
    const shown = matching.filter((x) => !x.symptomOf || !matching.some(({ id }) => id === x.symptomOf));
    const aside = shown.filter(({ status }) => statusTones.get(status) === "faint");
    const rest = shown.slice(0, shown.length - aside.length);
    lists.replaceChildren(h("div", {},
      shown.length === 0 && h("p", {}, "No finding matches."),
      rest.length > 0 && findingTable(rest),
      aside.length > 0 && h("details", { open: rest.length === 0 || matching.length < sorted.length },
        h("summary", {}, `${formatCount(aside.length)} known or ignored`), findingTable(aside))));
  });
  return [title, h("div", { class: "controls" }, filter), lists];
}

async function findingView(data, parameters) {
  const finding = data.findings.find(({ id }) => id === parameters.get("id"));
  if (!finding) return [h("h1", {}, "There is no such finding here"), link("findings", {}, "All findings")];
  const details = await load(finding.details);
  const symptoms = data.findings.filter(({ symptomOf }) => symptomOf === finding.id);
  const section = (title, text, draw) => text !== "" && [h("h2", {}, title), draw(text)];
  const download = (test) => h("a", {
    download: details.fileName,
    href: `data:text/plain;charset=utf-8,${encodeURIComponent(test)}`,
  }, details.fileName);
  return [
    h("h1", {}, `${finding.verdict}: ${titleOf(finding)}`),
    h("p", {}, details.reason),
    facts([
      ["Status", statusOf(finding)],
      ["Id", finding.id],
      ["Symptom of", finding.symptomOf && link("finding", { id: finding.symptomOf }, finding.symptomOf)],
      ["Known as", details.knownAs],
      ["Ignored because", details.note],
      ["Note", details.caveat],
      ["Target", finding.target],
      ["Compiler", details.compiler],
      ["Hits", formatCount(finding.hits)],
      ["First commit", firstCommitOf(finding)],
      ["Fixed by", finding.fixedBy],
      ["First seen, UTC", formatDate(finding.firstSeen)],
      ["Last seen, UTC", formatDate(finding.lastSeen)],
      ["Test", details.test && download(details.test)],
    ]),
    symptoms.length > 0 && [h("h2", {}, "Other symptoms"), findingTable(symptoms)],
    section("Program", details.program, (text) => programBlock(text, finding.blame.split(" on ").pop())),
    section("Elements that differ", details.elements, textBlock),
    section("What the culprit did", details.before && details.after, () => diffBlock(details.before, details.after)),
    section("To run it again", details.command, textBlock),
  ];
}
