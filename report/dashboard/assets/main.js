// Routing and theme: draws the view that the URL's fragment names.
/* global h, load, parametersOf, destroyCharts, overviewView, performanceView, kernelView,
   findingsView, findingView, passesView, healthView */
"use strict";

/** For each view name, the function that draws it and the menu link to highlight. */
const views = new Map([
  ["overview", [overviewView, "#overview"]],
  ["performance", [performanceView, "#performance"]],
  ["kernel", [kernelView, "#performance"]],
  ["findings", [findingsView, "#findings"]],
  ["finding", [findingView, "#findings"]],
  ["passes", [passesView, "#passes"]],
  ["health", [healthView, "#health"]],
]);

const main = document.querySelector("main");
let drawings = 0;

async function draw() {
  const drawing = ++drawings;
  const { view, parameters } = parametersOf();
  const [make, entry] = views.get(view) || views.get("overview");
  destroyCharts();
  const content = await load("index").then((data) => make(data, parameters)).catch(
    (error) => [h("h1", { class: "bad" }, "This report cannot be shown"), h("p", {}, error.message)]);
  // The user navigated again while the data was loading, so a newer draw() takes over.
  if (drawing !== drawings) return;
  main.replaceChildren(h("div", { "data-view": view }, content));
  document.title = `${main.querySelector("h1").textContent} \u00b7 misfold`;
  for (const item of document.querySelectorAll("nav a")) {
    if (item.getAttribute("href") === entry) item.setAttribute("aria-current", "page");
    else item.removeAttribute("aria-current");
  }
}

/**
 * Saves `theme` if it is given, and returns the saved theme. Returns null if the browser denies
 * localStorage, as it may for a file:// page.
 */
function rememberedTheme(theme) {
  try {
    if (theme) localStorage.setItem("misfold-theme", theme);
    return localStorage.getItem("misfold-theme");
  } catch (denied) {
    return null;
  }
}

const themeButton = document.getElementById("theme");

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  themeButton.textContent = theme === "dark" ? "Light" : "Dark";
}

themeButton.addEventListener("click", () => {
  const theme = themeButton.textContent.toLowerCase();
  rememberedTheme(theme);
  setTheme(theme);
  draw();
});

addEventListener("hashchange", async () => {
  await draw();
  // Move the focus, so that keyboard navigation continues from the top of the new view.
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
});

setTheme(rememberedTheme() || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
draw();
