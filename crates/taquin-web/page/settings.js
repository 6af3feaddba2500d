/** The fields that say how to search. */

import { field, find, make } from "./dom.js";
import { catalog } from "./engine.js";
import { say } from "./language.js";
import { changeSettings, state } from "./state.js";

const MAIN = { algorithm: "auto", heuristic: "manhattan" };
const MORE = {
  weight: "1", "move-order": "UDLR", "tie-break": "low-h", "goal-test": "on-expand",
  "depth-limit": "", "node-limit": "", time: "", seed: "",
};

const rows = Object.entries({ ...MAIN, ...MORE }).map(([name, usual]) => {
  const options = catalog.choices[name]?.map((value) => say(new Option("", value), value));
  const input = make(options ? "select" : "input", { name }, ...(options ?? []));
  if (!options) input.setAttribute("placeholder", usual);
  input.onchange = () => changeSettings({ [name]: field(name).value });
  const error = make("p", { className: "error", role: "alert" });
  error.dataset.error = name;
  const row = make("div", {}, make("label", {}, say(make("span"), name), input), error);
  find("#settings details")[name in MAIN ? "before" : "append"](row);
  return { name, row, usual: options ? usual : "" };
});

export function showSettings() {
  const chosen = state.settings.algorithm || MAIN.algorithm;
  // The fastest way has no tree to show, so the engine traces A* in its place.
  const algorithm = state.view === "tree" && chosen === "auto" ? "astar" : chosen;
  for (const { name, row, usual } of rows) {
    field(name).value = name === "algorithm" ? algorithm : state.settings[name] || usual;
    const applies = catalog.applies[name]?.includes(algorithm) ?? true;
    row.hidden = state.view === "compare" ? name in MAIN || name === "weight" : !applies;
  }
}
