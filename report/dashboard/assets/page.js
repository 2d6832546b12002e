// Helpers for all views: building elements, URLs, loading data and formatting numbers.
/* exported h, link, setParameter, parametersOf, provide, load, card, facts,
   emptyState, formatTime, formatRatio, formatDate, formatCount, counted */
"use strict";

/**
 * Creates an element. An attribute whose value is a function becomes an event listener. Children
 * that are null or false are skipped, and other non-nodes become text, so no data is ever parsed as
 * HTML.
 */
function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== false) element.append(child);
  }
  return element;
}

/** A link to a view. All of a view's state is in the URL's fragment, so URLs can be shared. */
function link(view, parameters, text) {
  return h("a", { href: `#${view}?${new URLSearchParams(parameters)}` }, text);
}

function parametersOf() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view: view || "overview", parameters: new URLSearchParams(query.join("?")) };
}

/** Sets a parameter in the URL, or deletes it if `value` is empty, without redrawing the view. */
function setParameter(name, value) {
  const { view, parameters } = parametersOf();
  if (value) parameters.set(name, value);
  else parameters.delete(name);
  history.replaceState(null, "", `#${view}?${parameters}`);
}

const provided = new Map();

/** Each script in data/ calls this to hand its data to load(). */
function provide(name, value) {
  provided.set(name, value);
}

function load(name) {
  if (provided.has(name)) return Promise.resolve(provided.get(name));
  return new Promise((resolve, reject) => {
    const file = `data/${name}.js`;
    const done = () => provided.has(name)
      ? resolve(provided.get(name))
      : reject(new Error(`${file} is missing or damaged`));
    document.head.append(h("script", { src: file, load: done, error: done }));
  });
}

function card(value, text, tone) {
  return h("div", { class: "card" }, h("strong", { class: tone }, value), text);
}

/** A definition list of the [name, value] `pairs`, without those whose value is empty. */
function facts(pairs) {
  return h("dl", {}, pairs.filter(([, value]) => value)
    .map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));
}

function emptyState(text, command) {
  return [h("p", {}, text, " Run this, and then write the report again:"), h("pre", {}, command)];
}

function formatTime(picoseconds) {
  const units = [[1e12, "s"], [1e9, "ms"], [1e6, "\u00b5s"]];
  const [scale, unit] = units.find(([least]) => picoseconds >= least) || [1e3, "ns"];
  return `${Number((picoseconds / scale).toPrecision(3))} ${unit}`;
}

function formatRatio(ratio) {
  if (ratio >= 2) return `${ratio.toFixed(1)}\u00d7`;
  return `${ratio < 1 ? "\u2212" : "+"}${Math.abs(100 * (ratio - 1)).toFixed(1)}%`;
}

/** Shortens an ISO 8601 timestamp to "YYYY-MM-DD hh:mm", still in UTC. */
function formatDate(iso) {
  return iso.slice(0, 16).replace("T", " ");
}

const countFormat = new Intl.NumberFormat("en");

function formatCount(count) {
  return countFormat.format(count);
}

function counted(count, noun) {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
