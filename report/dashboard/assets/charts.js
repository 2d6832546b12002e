// Chart.js charts and SVG sparklines, in the colours of the current theme.
/* global Chart, h */
/* exported colour, chart, destroyCharts, sparkline */
"use strict";

const liveCharts = [];

/** The CSS variable `--name` of style.css as #rrggbbaa. `opacity` is two hex digits. */
function colour(name, opacity = "ff") {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return (hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex) + opacity;
}

/**
 * Returns an element with a chart. `summary` is its text for screen readers, and `format` turns a
 * value into text. `onPick` gets the index of a clicked point. A dataset without a label is left
 * out of the legend and the tooltips.
 */
function chart({ summary, type = "line", labels, datasets, format, y = {}, onPick }) {
  const canvas = h("canvas", { role: "img", "aria-label": summary });
  const stacked = type === "bar";
  Chart.defaults.color = colour("faint");
  Chart.defaults.borderColor = colour("line", "80");
  const options = {
    animation: false,
    maintainAspectRatio: false,
    datasets: { bar: { barPercentage: 1, categoryPercentage: labels.length > 60 ? 1 : 0.8 } },
    interaction: { mode: "index", intersect: false },
    elements: { point: { radius: labels.length > 60 ? 0 : 2.5 }, line: { borderWidth: 1.5 } },
    onClick: (event, points) => onPick && points.length > 0 && onPick(points[0].index),
    scales: {
      x: { stacked, grid: { display: false }, ticks: { maxTicksLimit: 8, maxRotation: 0 } },
      y: { stacked, ticks: { callback: format }, ...y },
    },
    plugins: {
      legend: { labels: { boxWidth: 12, filter: (item) => item.text } },
      tooltip: {
        filter: (item) => item.dataset.label && item.raw !== null,
        callbacks: { label: (item) => `${item.dataset.label}: ${format(item.raw)}` },
      },
    },
  };
  const frame = h("div", { class: "chart" }, canvas);
  liveCharts.push(new Chart(canvas, { type, data: { labels, datasets }, options }));
  return frame;
}

function destroyCharts() {
  liveCharts.splice(0).forEach((live) => live.destroy());
}

/**
 * A tiny line chart of the last 60 values. It is plain SVG, because a table with a hundred Chart.js
 * charts would take seconds to open.
 */
function sparkline(values) {
  const [width, height] = [120, 22];
  const recent = values.slice(-60);
  const least = Math.min(...recent);
  // Span at least 30% of the smallest value, so that noise of a percent does not look like a jump.
  const span = Math.max(Math.max(...recent) - least, 0.3 * least, 1);
  const points = recent.map((value, i) => [
    i * width / Math.max(recent.length - 1, 1),
    height - 2 - (value - least) / span * (height - 4),
  ].map((x) => x.toFixed(1)));
  const svg = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
    return element;
  };
  const frame = svg("svg", { class: "spark", width, height, "aria-hidden": "true" });
  frame.append(svg("polyline", { points: points.join(" ") }));
  return frame;
}
