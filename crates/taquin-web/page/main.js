/** Starts the page, and keeps the view in step with the state. */

import { button, find, findAll } from "./dom.js";
import { say, switchLanguage, translatePage } from "./language.js";
import { showSettings } from "./settings.js";
import { openAddress, showPuzzle } from "./setup.js";
import { change, changes, settleAddress, state } from "./state.js";
import * as compare from "./views/compare.js";
import * as play from "./views/play.js";
import * as solve from "./views/solve.js";
import * as tree from "./views/tree.js";

const VIEWS = new Map(Object.entries({ play, solve, tree, compare }));
const root = document.documentElement;

changes.addEventListener("change", () => {
  if (!VIEWS.has(state.view)) state.view = "play";
  for (const [name, view] of VIEWS) {
    view.hide();
    find(`#${name}`).hidden = name !== state.view || (name !== "play" && state.puzzle.obstacle !== null);
    find(`[data-view="${name}"]`).ariaCurrent = String(name === state.view);
  }
  // Beside a board that is being edited, so that the tiles stay under the pointer.
  find(state.view === "play" ? "#play .stack" : "main").append(find("#obstacle"));
  showPuzzle();
  showSettings();
  if (!find(`#${state.view}`).hidden) VIEWS.get(state.view)?.show();
});

for (const tab of findAll("[data-view]")) tab.onclick = () => change({ view: tab.dataset.view });
button("language").onclick = switchLanguage;
button("share").onclick = async () => {
  settleAddress();
  await navigator.clipboard.writeText(location.href);
  say(button("share"), "copied");
  setTimeout(() => say(button("share"), "share"), 1500);
};

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
function showTheme() {
  root.dataset.theme = localStorage.getItem("theme") ?? (systemIsDark.matches ? "dark" : "light");
  changes.dispatchEvent(new Event("theme"));
}
systemIsDark.onchange = showTheme;
button("theme").onclick = () => {
  localStorage.setItem("theme", root.dataset.theme === "dark" ? "light" : "dark");
  showTheme();
};

addEventListener("popstate", openAddress);
showTheme();
translatePage();
openAddress();
