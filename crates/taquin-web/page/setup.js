/** The fields that make a puzzle, and the mends for one that cannot be solved. */

/** @import {Puzzle} from "./types.js" */
import { swapped } from "./board/cells.js";
import { button, field, find, make } from "./dom.js";
import { catalog, read, search } from "./engine.js";
import { say } from "./language.js";
import { change, pair, readAddress, settleAddress, state, writeBoard } from "./state.js";
import { Task } from "./task.js";

/** The first board is deep enough to be a puzzle, and shallow enough for its whole tree to be read. */
const OPENING = { size: "3", depth: "12" };
const task = new Task({ run: button("scramble") });
/** @type {Puzzle | undefined} */ let shown;

const goals = catalog.goals.map((goal) =>
  say(make("button", { type: "button", value: goal, onclick: () => load({ ...pair(state.puzzle), goal }) }), goal),
);
find("#goals").append(...goals);

const sizeOf = (/** @type {Puzzle} */ { width, height }) => `${width}x${height}`;

/** @param {{board: string, goal: string, size?: string}} typed */
export const load = (typed) => task.start(async (control) => change({ puzzle: await read(typed, control) }));

export function openAddress() {
  const { view, board, goal, settings } = readAddress();
  task.start(async (control) => {
    const open = (/** @type {Puzzle} */ puzzle) => change({ view, settings, puzzle }, "replace");
    const scramble = () => search("scramble", { settings: OPENING }, control);
    try {
      open(await (board ? read({ board, goal }, control) : scramble()));
      settleAddress();
    } catch (refusal) {
      control.signal?.throwIfAborted();
      open(state.puzzle ?? (await scramble()));
      [field("board").value, field("goal").value] = [board, goal];
      throw refusal;
    }
  });
}

find("#scramble-form").onsubmit = (event) => {
  event.preventDefault();
  const [size, depth, { puzzle }] = [field("size").value, field("depth").value, state];
  const goal = size === sizeOf(puzzle) ? pair(puzzle).goal : (puzzle.goalName ?? "");
  task.start(async (control) => change({ puzzle: await search("scramble", { settings: { size, depth, goal } }, control) }));
};

find("#board-form").onsubmit = (event) => {
  event.preventDefault();
  load({ board: field("board").value, goal: field("goal").value, size: field("size").value });
};

/** Fills the fields, unless the puzzle is the same: what was typed then stays. */
export function showPuzzle() {
  const { puzzle } = state;
  if (puzzle === shown) return;
  shown = puzzle;
  field("size").value = sizeOf(puzzle);
  field("board").value = writeBoard(puzzle.tiles, puzzle.width, "\n");
  field("goal").value = pair(puzzle).goal;
  for (const goal of goals) goal.ariaPressed = String(goal.value === puzzle.goalName);
  find("#obstacle").hidden = !puzzle.obstacle;
  if (!puzzle.obstacle) return;

  const { swaps, steps, mend: [a, b], goals: reachable } = puzzle.obstacle;
  const swap = () => load(pair({ ...puzzle, tiles: swapped(puzzle.tiles, a, b) }));
  const aim = (/** @type {string} */ key) => make("button", { onclick: () => load({ ...pair(puzzle), goal: key }) });
  say(find("#why"), "why", { swaps, steps });
  find("#mends").replaceChildren(
    say(make("button", { className: "primary", onclick: swap }), "mendSwap", { a: puzzle.tiles[a], b: puzzle.tiles[b] }),
    ...reachable.map((key) => say(aim(key), "mendGoal", { goal: { key } })),
  );
}
