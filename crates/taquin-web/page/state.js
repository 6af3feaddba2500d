/** What the page shows, which is all that its address holds. */

/** @import {Puzzle, Settings} from "./types.js" */

/** @typedef {{view: string, puzzle: Puzzle, settings: Settings}} State */

/** Set before any view is shown. */
export const state = /** @type {State} */ ({ view: "play", settings: {} });
export const changes = new EventTarget();
let pendingAddress = 0;

/** @param {Partial<State>} patch @param {"push" | "replace"} entry Whether Back should undo it. */
export function change(patch, entry = "push") {
  if (pendingAddress && entry === "push") settleAddress();
  Object.assign(state, patch);
  clearTimeout(pendingAddress);
  // Browsers ration changes of address, and a player can slide faster than that.
  if (entry === "replace") pendingAddress = setTimeout(settleAddress, 150);
  else if (address() !== location.hash) history.pushState(null, "", address());
  changes.dispatchEvent(new Event("change"));
}

export function settleAddress() {
  forgetAddress();
  history.replaceState(null, "", address());
}

function forgetAddress() {
  clearTimeout(pendingAddress);
  pendingAddress = 0;
}
addEventListener("popstate", forgetAddress);

function address() {
  const fields = Object.entries({ view: state.view, ...pair(state.puzzle), ...state.settings });
  return `#${new URLSearchParams(fields.filter(([, text]) => text))}`.replaceAll("%2F", "/").replaceAll("%2C", ",");
}

export function readAddress() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { view = "play", board = "", goal = "blank-last", ...settings } = fields;
  return { view, board, goal, settings };
}

/** @param {number[]} tiles @param {number} width */
export function writeBoard(tiles, width, between = "/") {
  return tiles.map((tile, cell) => (cell === 0 ? "" : cell % width ? " " : between) + tile).join("");
}

/** A puzzle as the engine reads it. @param {Puzzle} puzzle */
export const pair = ({ tiles, goal, goalName, width }) => ({
  board: writeBoard(tiles, width),
  goal: goalName ?? writeBoard(goal, width),
});

export const problem = (extra = {}) => ({ ...pair(state.puzzle), settings: { ...state.settings, ...extra } });

/** @param {Settings} settings */
export const changeSettings = (settings) => change({ settings: { ...state.settings, ...settings } });
