// Draws the view that the address names.
/* global h, load, parametersOf, destroyCharts, overviewView, performanceView, kernelView,
   findingsView, findingView, healthView */
"use strict";

/** Each with the entry of the menu that it lies under. */
const views = new Map([
  ["overview", [overviewView, "#overview"]],
  ["performance", [performanceView, "#performance"]],
  ["kernel", [kernelView, "#performance"]],
  ["findings", [findingsView, "#findings"]],
  ["finding", [findingView, "#findings"]],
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
  // The address has changed again meanwhile.
  if (drawing !== drawings) return;
  main.replaceChildren(h("div", { "data-view": view }, content));
  document.title = `${main.querySelector("h1").textContent} \u00b7 misfold`;
  for (const item of document.querySelectorAll("nav a")) {
    if (item.getAttribute("href") === entry) item.setAttribute("aria-current", "page");
    else item.removeAttribute("aria-current");
  }
}

/** A browser may deny storage to a page from disk. */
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
  // The keyboard goes on from the top of the new view.
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
});

setTheme(rememberedTheme() || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
draw();
