/** Sliding and swapping tiles, with hints. */

/** @import {Puzzle} from "../types.js" */
import { Board } from "../board/board.js";
import { Replay, strides, swapped } from "../board/cells.js";
import { picture } from "../board/picture.js";
import { button, field, find, findAll } from "../dom.js";
import { search } from "../engine.js";
import { say, translate } from "../language.js";
import { load } from "../setup.js";
import { change, pair, state } from "../state.js";
import { Task, complain } from "../task.js";

/** The columns and rows that each key goes. @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const [board, other] = [new Board(find("#play-board")), new Board(find("#other-board"))];
const advice = new Task();

/** The game so far, with the board on show last. @type {{puzzle: Puzzle, made: number}[]} */
let game = [];
/** A way to the goal. It is kept while it is followed, so that hints never go in circles. */
/** @type {{from: Puzzle, moves: string, lowerBound: number} | undefined} */ let plan;
/** The first cell of a swap. @type {number | undefined} */ let chosen;
let cursor = 0;

const mode = () => find("[name=mode]:checked", HTMLInputElement).value;
const tilesOnShow = () => (mode() === "goal" ? state.puzzle.goal : state.puzzle.tiles);

export function show() {
  const { puzzle } = state;
  if (game.at(-1)?.puzzle !== puzzle) game = [{ puzzle, made: 0 }];
  board.show(puzzle, tilesOnShow());
  other.show(puzzle, mode() === "goal" ? puzzle.tiles : puzzle.goal);
  cursor = Math.min(cursor, puzzle.tiles.length - 1);
  board.mark("chosen", (chosen = undefined));
  board.mark("cursor", mode() === "slide" ? undefined : cursor);
  say(find("#other-title"), mode() === "goal" ? "start" : "goal");
  say(find("#play-help"), mode() === "slide" ? "slideHelp" : "swapHelp");
  say(find("#made"), "made", { n: game[game.length - 1].made });
  button("undo").disabled = game.length === 1;
  button("play-solve").disabled = puzzle.obstacle !== null;
  button("no-picture").hidden = !picture.bitmap;
  if (plan?.from !== puzzle) plan = undefined;
  showPlan();
  if (plan || puzzle.obstacle) return;
  advice.start(async (control) => {
    const { moves, lower_bound } = await search("advise", pair(puzzle), control);
    if (moves !== null) plan = { from: puzzle, moves, lowerBound: lower_bound ?? 0 };
    showPlan();
  });
}

export const hide = () => advice.cancel();

function showPlan() {
  const n = plan?.moves.length ?? 0;
  say(find("#remaining"), plan ? (n ? "moveCount" : "solved") : state.puzzle.obstacle ? "noSolution" : "…", { n });
  say(find("#remaining-note"), n === 0 ? "\u00a0" : n === plan?.lowerBound ? "remain" : "remainAbout", { n: plan?.lowerBound ?? 0 });
  button("hint").disabled = plan?.moves === "" || state.puzzle.obstacle !== null;
}

/** Slides the tiles from `cell` to the blank, if they are in line. @param {number} cell */
function slide(cell) {
  const { tiles, width } = state.puzzle;
  const blank = tiles.indexOf(0);
  const [across, down] = [(cell % width) - (blank % width), Math.floor(cell / width) - Math.floor(blank / width)];
  if ((across === 0) === (down === 0)) return;
  const moves = (across ? (across < 0 ? "L" : "R") : down < 0 ? "U" : "D").repeat(Math.abs(across + down));
  const puzzle = { ...state.puzzle, tiles: new Replay(tiles, width, moves).seek(moves.length) };
  if (plan?.moves.startsWith(moves)) {
    plan = { from: puzzle, moves: plan.moves.slice(moves.length), lowerBound: Math.max(0, plan.lowerBound - moves.length) };
  }
  game.push({ puzzle, made: game[game.length - 1].made + moves.length });
  // The numbers of an obstacle change with the board, so the engine must look again.
  if (puzzle.obstacle) load(pair(puzzle));
  else change({ puzzle }, "replace");
}

/** @param {number} cell */
function choose(cell) {
  if (chosen === undefined || chosen === cell) return board.mark("chosen", (chosen = chosen === cell ? undefined : cell));
  const tiles = swapped(tilesOnShow(), chosen, cell);
  load(pair({ ...state.puzzle, ...(mode() === "goal" ? { goal: tiles, goalName: null } : { tiles }) }));
}

/** The cell that far from `cell`, or `cell` itself at the edge. @param {number} cell @param {number[]} arrow */
function beside(cell, [across, down]) {
  const { width, height } = state.puzzle;
  const [x, y] = [(cell % width) + across, Math.floor(cell / width) + down];
  return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : cell;
}

// A tile moves as it is pressed, so that a tap and a swipe both slide it.
board.host.addEventListener("pointerdown", (event) => {
  if (event.button === 0) (mode() === "slide" ? slide : choose)(board.cellAt(event));
});

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (!state.puzzle || state.view !== "play" || isTyping || event.altKey || event.metaKey || event.ctrlKey) return;
  const [arrow, isOnBoard] = [ARROWS[event.key], event.target === board.host];
  if (mode() === "slide" && arrow) {
    slide(beside(state.puzzle.tiles.indexOf(0), arrow.map((step) => -step)));
  } else if (arrow && isOnBoard) {
    board.mark("cursor", (cursor = beside(cursor, arrow)));
    say(find("#play-help"), "atTile", { tile: tilesOnShow()[cursor] });
  } else if (mode() !== "slide" && isOnBoard && ["Enter", " "].includes(event.key)) {
    choose(cursor);
  } else return;
  event.preventDefault();
});

for (const choice of findAll("[name=mode]")) choice.onchange = show;
button("play-solve").onclick = () => change({ view: "solve" });
button("undo").onclick = () => {
  game.pop();
  change({ puzzle: game[game.length - 1].puzzle }, "replace");
};
button("hint").onclick = () => {
  if (!plan) return;
  field("mode").click();
  const cell = state.puzzle.tiles.indexOf(0) + strides(state.puzzle.width)[plan.moves[0]];
  board.mark("chosen", cell);
  say(find("#play-help"), "slideTile", { tile: state.puzzle.tiles[cell] });
};

/** @param {File} [file] */
async function usePicture(file) {
  complain("picture", "");
  try {
    picture.bitmap = file && (await createImageBitmap(file));
  } catch {
    complain("picture", translate("badPicture"));
  }
  if (!file) field("picture").value = "";
  show();
}
field("picture").onchange = () => usePicture(field("picture").files?.[0]);
button("no-picture").onclick = () => usePicture();
