// What all views share: elements, links, data and numbers.
/* exported h, link, setParameter, parametersOf, provide, load, card, facts,
   emptyState, formatTime, formatRatio, formatDate, formatCount, counted */
"use strict";

/**
 * Makes an element. A child that is no node becomes text, and nothing on the
 * page is ever parsed as HTML. Null and false are left out.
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

/** All of a view's state is in the address, after the `#`, to be shared. */
function link(view, parameters, text) {
  return h("a", { href: `#${view}?${new URLSearchParams(parameters)}` }, text);
}

function parametersOf() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view: view || "overview", parameters: new URLSearchParams(query.join("?")) };
}

/** Changes the address without drawing the view again. */
function setParameter(name, value) {
  const { view, parameters } = parametersOf();
  if (value) parameters.set(name, value);
  else parameters.delete(name);
  history.replaceState(null, "", `#${view}?${parameters}`);
}

const provided = new Map();

/** Each file of data/ calls this. */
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

/** Those of `pairs` that have a value, as a list. */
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

/** Times are in UTC. */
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
