// Charts in the page's colours.
/* global Chart, h */
/* exported colour, chart, destroyCharts, sparkline */
"use strict";

const liveCharts = [];

/** A colour of style.css, with an opacity of two hex digits. */
function colour(name, opacity = "ff") {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return (hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex) + opacity;
}

/**
 * `summary` stands in for it where it cannot be seen. `format` writes a value.
 * A dataset with no label is in neither legend nor tooltip.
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

/** A hundred of Chart.js's would take seconds to open. */
function sparkline(values) {
  const [width, height] = [120, 22];
  const recent = values.slice(-60);
  const least = Math.min(...recent);
  // Noise of a percent must not look like a cliff.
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
